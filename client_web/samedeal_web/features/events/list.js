// Events as rows, on the home screen and on a club's page.

import { h, icon, name } from "../../ui/dom.js";
import { counted, moment, ordinal, shortDay } from "../../ui/format.js";
import { listed, rich, t } from "../../ui/language.js";
import { listRow } from "../../ui/page.js";

/** @import { EventSummary } from "../../protocol" */

/** @param {EventSummary} summary */
function detail({ status, at, total, winners, me, party }) {
  const players = counted.players(total);
  if (status === "cancelled") return t("Cancelled");
  if (status === "running") return `${t("Being played")} · ${players}`;
  if (status === "scheduled") return `${at ? moment(at) : t("Starts when its owner says")} · ${players}`;
  const names = name(listed(winners.map((winner) => winner.name)));
  const who = winners.length > 0 && [" · ", ...rich("won by {names}", { names })];
  const mine = Boolean(me?.points) && !party && [" · ", t("you were {place}", { place: ordinal(me?.rank ?? 0) })];
  return h("span", {}, shortDay(at ?? 0), who, mine);
}

/** @param {EventSummary} summary */
export function eventRow(summary) {
  const { event, edition, status, me, repeat } = summary;
  const isAhead = status === "scheduled" || status === "running";
  const link = `/event/${event}${!isAhead && (repeat || edition > 1) ? `?edition=${edition}` : ""}`;
  const end = isAhead && me && !me.left ? h("span", "badge", t("You’re in")) : undefined;
  return listRow(link, icon("trophy"), name(summary.name), detail(summary), end);
}
