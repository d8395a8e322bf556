// /admin/GAME: the evidence on one result. It shows the game beside an earlier one, its pace and its player.

import { Table } from "../../table/table.js";
import { avatar, button, fill, h, icon, name } from "../../ui/dom.js";
import { CHALLENGES, clock, fullOutcome, hoursAndMinutes, refundNote, shortDay } from "../../ui/format.js";
import { numeral, rich, t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { toast } from "../../ui/notices.js";
import { listOr, listRow, panel, showPage } from "../../ui/page.js";
import { extend } from "../spectating/replay.js";
import { flagDetail, verdictButtons, whyFlagged } from "./flags.js";

/**
 * @import { AskAdminAct, Case, Frame, Game, Source } from "../../protocol"
 * @import { Child } from "../../ui/dom.js"
 * @import { Scope } from "../../ui/scope.js"
 */

const TALLEST_WAIT_MS = 5000;
/** @type {Record<string, string>} */
const DECIDED = { approve: t("Approved"), hide: t("Hidden"), dismiss: t("Dismissed") };

/** @param {Scope} scope @param {string} game */
export async function caseScreen(scope, game) {
  const found = await scope.ask("admin_case", { game });
  const { flag } = found;

  /** @param {AskAdminAct["verb"]} verb @param {string} subject @param {string} news */
  async function act(verb, subject, news) {
    await scope.ask("admin_act", { verb, subject });
    go("/admin", { replace: true });
    toast(news);
  }

  const head = h(
    "div",
    "hero",
    h("p", "eyebrow", h("a", { href: "/admin" }, t("Moderation")), whyFlagged(flag) && ` · ${whyFlagged(flag)}`),
    h("h1", {}, name(flag.player.name)),
    h("p", "quiet", flagDetail(flag)),
    found.decided && h("p", "note", DECIDED[found.decided]),
    h("div", "choices", verdictButtons(flag, act)),
  );
  const sides = h("div", "columns", h("div", "stack", pace(found), network(found)), past(found));
  showPage(t("Moderation"), h("div", "stack moderation", head, games(scope, found), sides));
}

/** @param {Source} source */
function sourceName({ kind, player }) {
  if (!player) return [kind === "hints" ? t("The site’s hints") : t("The site’s solver")];
  const who = name(player.name);
  return kind === "retry" ? rich("A retry by {name}", { name: who }) : rich("The attempt of {name}", { name: who });
}

/** @param {Source} source */
function whyBeside(source) {
  if (source.shared_percent === null)
    return t("This player was made that day, has no name or club, and began first. That may only be a guest.");
  return t("{share} of the choices are the same.", {
    share: numeral(source.shared_percent / 100, { style: "percent" }),
  });
}

/** @param {Scope} scope @param {Case} found */
function games(scope, { flag, game, frames, source }) {
  const likeness = source && h("p", {}, h("strong", {}, sourceName(source)), ": ", whyBeside(source));
  if (!game) return panel(t("The moves"), h("p", "quiet", t("The replay is no longer kept.")));
  if (!frames.length)
    return panel(t("The moves"), likeness, h("p", "quiet", t("The cards show once your own attempt has ended.")));
  const sides = [side(scope, game, name(flag.player.name), frames)];
  if (source?.frames.length)
    sides.push(
      side(scope, game, source.kind === "scout" ? name(source.player?.name ?? "") : sourceName(source), source.frames),
    );
  const last = Math.max(frames.length, source?.frames.length ?? 0) - 1;
  const slider = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": t("Move number") });

  /** @param {number} index */
  function seek(index) {
    slider.value = String(index);
    for (const one of sides) one.show(slider.valueAsNumber);
  }

  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  seek(0);
  const transport = h(
    "div",
    "transport",
    button(t("Step back"), () => seek(slider.valueAsNumber - 1), { kind: "bare", icon: "back" }),
    slider,
    button(t("Step forward"), () => seek(slider.valueAsNumber + 1), { kind: "bare", icon: "next" }),
  );
  const tables = h(
    "div",
    "side-by-side",
    sides.map((one) => one.element),
  );
  return panel(t("The moves"), likeness, h("div", "evidence", tables, transport));
}

/** @param {Scope} scope @param {Game} game @param {Child | Child[]} title @param {Frame[]} changes */
function side(scope, game, title, changes) {
  const [frames, table, where] = [extend([], changes), new Table(scope, game), h("span")];
  /** @param {number} index */
  function show(index) {
    const { seq, piles, stock_pass, moves } = frames[Math.min(index, frames.length - 1)];
    table.show({ seq, piles, stock_pass, status: "playing", legal: [] });
    fill(where, t("After move {number} of {total}", { number: moves, total: frames.length - 1 }));
  }
  const caption = h("figcaption", {}, h("strong", {}, title), where);
  return { show, element: h("figure", {}, caption, h("div", "watched", table.element)) };
}

/** @param {Case} found */
function pace({ waits_ms: waits, game }) {
  if (waits.length < 2) return null;
  const [first, ...later] = waits;
  const sorted = later.sort((one, other) => one - other);
  const seconds = (/** @type {number} */ ms) => numeral(ms / 1000, { maximumFractionDigits: 2 });
  const words = t("The first move came after {first}. Then half took under {median} s, and the longest {longest} s.", {
    first: clock(first),
    median: seconds(sorted[sorted.length >> 1]),
    longest: seconds(sorted[sorted.length - 1]),
  });
  const bars = waits.map((wait) => h("span", { "--share": Math.min(1, wait / TALLEST_WAIT_MS) }));
  return panel(
    t("Time between moves"),
    h("div", { class: "waits", "aria-hidden": "true" }, bars),
    h("p", {}, words),
    game && game.refunded_ms > 0 && h("p", {}, refundNote(game)),
  );
}

/** @param {Case} found */
function network({ neighbours }) {
  const rows = neighbours.map(({ player, earlier_ms }) =>
    listRow(
      `/player/${player.id}`,
      avatar(player),
      name(player.name),
      t("Opened this deal {duration} earlier", { duration: hoursAndMinutes(Math.ceil(earlier_ms / 60_000)) }),
    ),
  );
  return panel(
    t("On the same network"),
    listOr(rows, t("Nobody there is known to have opened this deal first.")),
    rows.length > 0 &&
      h("p", "quiet small", t("A family or an office shares a network, so this alone proves nothing.")),
  );
}

/** @param {Case} found */
function past({ past }) {
  const rows = past.map(({ date, challenge, result, off_board }) =>
    listRow(
      `/board/${challenge}/${date}`,
      icon("cards"),
      fullOutcome(result),
      [CHALLENGES[challenge].short, shortDay(date), off_board && t("Not on the board")].filter(Boolean).join(" · "),
    ),
  );
  return panel(t("Their earlier dailies"), listOr(rows, t("None in the last two months.")));
}
