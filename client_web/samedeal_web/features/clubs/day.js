// Who in the club has played what on a day, with everyone's reactions.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, icon, name } from "../../ui/dom.js";
import { CHALLENGES, clock, counted, day, isWin, outcome, outOfGoal, shifted, toldApart } from "../../ui/format.js";
import { t, tAs } from "../../ui/language.js";
import { go, relink } from "../../ui/navigation.js";
import { sheet } from "../../ui/notices.js";
import { listRow } from "../../ui/page.js";
import { here } from "../../ui/site.js";
import { PAGE, pageButtons, stepper, today } from "../leaderboards/ranking.js";
import { EMOJI } from "../races/racers.js";
import { shareDay } from "./share.js";

/**
 * @import { Club, ClubDay, ClubResult, Player } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {() => Club} club Its link can change. */
export function clubDay(scope, club) {
  const element = h("section", "panel");
  /** No date is today, whichever day that is by now. */
  let view = { date: new URLSearchParams(location.search).get("date") ?? undefined, offset: 0 };

  /** @param {typeof view} next */
  async function turn(next) {
    view = next;
    relink(here() + (view.date ? `?date=${view.date}` : ""));
    await load();
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  async function load() {
    const asked = view;
    const answer = await scope.ask("club_day", { club: club().club, date: view.date });
    if (asked === view) draw(answer);
  }

  /** @param {ClubDay} shown */
  function draw(shown) {
    const { date, players, results } = shown;
    const isToday = date >= today();
    const step = (/** @type {number} */ days) => () =>
      turn({ date: shifted(date, days) < today() ? shifted(date, days) : undefined, offset: 0 });
    const best = [...new Set(results.map((result) => result.player))];
    const place = (/** @type {Player} */ player) => (best.includes(player.id) ? best.indexOf(player.id) : best.length);
    const members = toldApart(players).sort((one, other) => place(one) - place(other));
    const rows = members.slice(view.offset, view.offset + PAGE).map((member) => memberRow(member, shown, isToday));
    fill(
      element,
      h("h2", "unseen", t("Who has played what")),
      stepper(isToday ? t("Today") : day(date), "day", step(-1), !isToday && step(1)),
      h("ul", "list club-day", rows),
      pageButtons({ offset: view.offset, total: members.length }, (offset) => turn({ ...view, offset })),
      isToday &&
        !club().read_only &&
        !best.includes(server.player.id) &&
        button(t("Play today’s deal"), playToday, { kind: "primary" }),
      isToday &&
        !club().read_only &&
        results.length > 0 &&
        button(t("Share today’s table"), () => shareDay(club(), shown), { icon: "share" }),
    );
  }

  async function playToday() {
    const { featured } = await scope.ask("home", {});
    go(featured ? `/daily/${featured}` : "/");
  }

  /** @param {Player} member @param {ClubDay} shown @param {boolean} isToday */
  function memberRow(member, shown, isToday) {
    const results = shown.results.filter((result) => result.player === member.id);
    const chips = results.map((result) => {
      const [isWon, time] = [isWin(result.result), clock(result.result.elapsed_ms)];
      const emoji = shown.reactions.filter((one) => one.game === result.game).map((one) => one.emoji);
      const forLoss = result.came_back ? t("Won on a retry") : outOfGoal(result.result);
      const figure = !isWon ? forLoss : shown.time_counts ? time : counted.moves(result.moves);
      return h(
        "button",
        { type: "button", class: isWon ? "won" : "", onclick: () => resultSheet(member, result, shown) },
        isWon && [icon("check"), h("span", "unseen", t("Won"), " ")],
        `${CHALLENGES[result.challenge].short} · ${figure}`,
        emoji.length > 0 && ` ${[...new Set(emoji)].join("")}${emoji.length > 1 ? emoji.length : ""}`,
      );
    });
    const idle = h("span", "quiet", isToday ? tAs("has not played today", "Not yet") : t("Not played"));
    return h(
      "li",
      { class: "member", "data-player": member.id },
      avatar(member),
      h(
        "span",
        "grow",
        h("a", { href: `/player/${member.id}` }, name(member.name)),
        chips.length ? h("span", "results-of", chips) : idle,
      ),
      results.length > 0 && h("strong", {}, `+${results[0].points}`),
    );
  }

  /** @param {Player} member @param {ClubResult} result @param {ClubDay} shown */
  function resultSheet(member, { game, challenge, result, moves }, shown) {
    const reactions = shown.reactions.filter((one) => one.game === game);
    const mine = reactions.find((one) => one.player.id === server.player.id)?.emoji;
    /** @param {(typeof EMOJI)[number]} emoji */
    async function react(emoji) {
      dialog.close();
      await scope.ask("react", { game, emoji: emoji === mine ? null : emoji });
      await load();
    }
    const buttons = EMOJI.map((emoji) =>
      h("button", { type: "button", "aria-pressed": String(emoji === mine), onclick: () => react(emoji) }, emoji),
    );
    const others = shown.results.filter((other) => other.challenge === challenge && other.game !== game);
    const beside = toldApart(shown.players).flatMap((player) =>
      others
        .filter((other) => other.player === player.id)
        .map((other) =>
          listRow(`/compare/${game}/${other.game}`, avatar(player), name(player.name), outcome(other.result)),
        ),
    );
    const mayReact = !club().read_only && member.id !== server.player.id;
    const dialog = sheet(
      member.name,
      h("p", {}, [CHALLENGES[challenge].title, outcome(result), counted.moves(moves)].join(" · ")),
      reactions.length > 0 &&
        h(
          "ul",
          "tags",
          reactions.map(({ emoji, player }) => h("li", {}, emoji, " ", name(player.name))),
        ),
      mayReact && h("div", { class: "reactions", role: "group", "aria-label": t("React") }, buttons),
      h("div", "row", button(t("Replay"), `/game/${game}?replay`, { icon: "play" })),
      beside.length > 0 && [h("h3", {}, t("Side by side with")), h("ul", "list", beside)],
    );
  }

  return { element, load };
}
