// Events as rows, on the home screen and on a club's page.

import { h, icon, name } from "../../ui/dom.js";
import { count, moment, ordinal, shortDay } from "../../ui/format.js";
import { listRow } from "../../ui/page.js";

/** @import { EventSummary } from "../../protocol" */

/** @param {EventSummary} summary */
function detail({ status, at, total, winners, me }) {
  const players = count(total, "player");
  if (status === "cancelled") return "Cancelled";
  if (status === "running") return `Being played · ${players}`;
  if (status === "scheduled") return `${at ? moment(at) : "Starts when its owner says"} · ${players}`;
  const who = winners.length > 0 && [" · won by ", name(winners.map((winner) => winner.name).join(", "))];
  return h("span", {}, shortDay(at ?? 0), who, Boolean(me?.points) && ` · you were ${ordinal(me?.rank ?? 0)}`);
}

/** @param {EventSummary} summary */
export function eventRow(summary) {
  const { event, edition, status, me, repeat } = summary;
  const isAhead = status === "scheduled" || status === "running";
  const link = `/event/${event}${!isAhead && (repeat || edition > 1) ? `?edition=${edition}` : ""}`;
  const end = isAhead && me && !me.left ? h("span", "badge", "You’re in") : undefined;
  return listRow(link, icon("trophy"), name(summary.name), detail(summary), end);
}
