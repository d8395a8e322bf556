// Today's table as a few lines for the family's own chat.

import { server } from "../../net/connection.js";
import { localName } from "../../ui/dom.js";
import { CHALLENGES, day, outcome, toldApart } from "../../ui/format.js";
import { isolated, t } from "../../ui/language.js";
import { publicLink, share } from "../../ui/share.js";

/** @import { Club, ClubDay } from "../../protocol" */

const MOST_LINES = 8;

/** Its link is the read-only one, since a chat gets forwarded. @param {Club} club @param {ClubDay} shown */
export async function shareDay(club, { date, players, results }) {
  const names = new Map(toldApart(players).map(({ id, name }) => [id, isolated(localName(name))]));
  const best = results.filter((result, at) => results.findIndex(({ player }) => player === result.player) === at);
  const lines = best.slice(0, MOST_LINES).map(({ player, challenge, result, came_back, points }) => {
    const place = best.findIndex((other) => other.points === points);
    const how = came_back ? t("Won on a retry") : outcome(result);
    return `${["🥇", "🥈", "🥉"][place] ?? "•"} ${names.get(player)} +${points} · ${CHALLENGES[challenge].short} · ${how}`;
  });
  const more = best.length > MOST_LINES && t("and {count} more", { count: best.length - MOST_LINES });
  // With the link at hand nothing is awaited, so the browser still counts this as part of the tap.
  const link = club.read_only_link ?? (await server.ask("club_share", { club: club.club })).read_only_link;
  await share(
    [`${isolated(club.name)} · ${day(date)}`, ...lines, more, publicLink(`/club/${link}`)].filter(Boolean).join("\n"),
  );
}
