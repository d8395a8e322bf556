// /event/CODE/screen: the event for a room. It only watches, and shows no card until its round is over.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, name } from "../../ui/dom.js";
import { counted, rowsToldApart } from "../../ui/format.js";
import { t, tAs } from "../../ui/language.js";
import { nameTab, relink, show } from "../../ui/navigation.js";
import { publicLink } from "../../ui/share.js";
import { holdScreen } from "../seats/holds.js";
import { viewEvent } from "../seats/seats.js";
import { CLOSING, commentator } from "../spectating/commentary.js";
import { awardItems, shownRunners, shownStandings } from "./party.js";
import { roundShow } from "./show.js";
import { bars, isByCards, isClosing, podium, runnersOf } from "./standings.js";
import { AFTER_OUTAGE, countdown, nameOf, PROVISIONAL, stage, startTime, terms, timeLeft } from "./words.js";

/**
 * @import { Child } from "../../ui/dom.js"
 * @import { EventPage, EventStanding, Round } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LONG_NAME = 24;
const MOST_ROWS = 12;
const PODIUM_STAYS_MS = 6 * 3_600_000;
const GATHERING_MS = 15 * 60_000;

/** @param {Scope} scope @param {string} typedCode */
export async function bigScreen(scope, typedCode) {
  const subject = { event: typedCode.toUpperCase() };
  const watch = async () => /** @type {EventPage} */ (await scope.ask("watch", { ...subject, screen: true }));
  let event = await watch();
  /** The edition before, of one that repeats. @type {EventPage | undefined} */
  let last;
  scope.onEnd(holdScreen("bigScreen", () => true));
  const [title, status, body, foot] = [h("div"), h("div", "status"), h("div", "body"), h("p", "foot")];
  const showOf = roundShow(scope);
  let comment = commentator(event.goal);
  const link = publicLink(`/event/${subject.event}`);
  const join = h(
    "aside",
    {},
    h("img", { src: `/event/${subject.event}/qr.svg`, alt: t("The event’s link as a QR code") }),
    h("strong", {}, t("Scan to join")),
    h("p", {}, link.replace(/^https?:\/\//, "").replace(/\/event\/.*/, "/event/"), h("b", {}, subject.event)),
  );
  const fullScreen = () => void document.documentElement.requestFullscreen?.();
  const enlarge = button(t("Full screen"), fullScreen, { kind: "small" });
  const screen = h("main", "big-screen", h("header", {}, title, status), body, join, h("footer", {}, foot, enlarge));

  /** @param {EventPage} pushed */
  async function accept(pushed) {
    if (pushed.event !== subject.event) return;
    event = pushed;
    const [previous] = event.past;
    if (previous && event.status === "scheduled" && last?.edition !== previous.edition)
      last = await scope.ask("event", { ...subject, edition: previous.edition });
    draw();
  }

  function draw() {
    const isFresh = server.now() - (last?.ended_at ?? -Infinity) < PODIUM_STAYS_MS;
    const isFarOff = event.status === "scheduled" && (timeLeft(event) ?? 0) > GATHERING_MS;
    const shown = last && isFresh && isFarOff ? last : event;
    const isGathering = !shown.round && !shown.ended_at;
    screen.dataset.stage = isGathering ? "gathering" : shown.live ? "round" : shown.ended_at ? "ended" : "break";
    nameTab({ title: event.name });
    fill(
      title,
      h("h1", event.name.length > LONG_NAME ? "long" : "", name(event.name)),
      h("p", {}, terms(event).join(" · ")),
    );
    fill(status, h("h2", {}, stage(shown, true)), h("p", "clock", timeLeft(shown) !== 0 && countdown(shown)));
    const tables = !event.party ? showOf(event) : null; // A party's short break is for those who are climbing.
    tables?.setAttribute("data-key", "tables");
    join.hidden = !event.open || Boolean(tables);
    enlarge.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
    if (!shown.live) comment = commentator(shown.goal);
    const [content, note] = isGathering
      ? gathering(shown)
      : shown.live
        ? round(shown, shown.live, comment)
        : shown.party
          ? partyStandings(shown)
          : standings(shown);
    if (!tables) fill(body, content);
    else if (!tables.isConnected) body.replaceChildren(tables);
    const start = event.status === "scheduled" && event.starts_at && startTime(event.starts_at);
    fill(
      foot,
      [
        shown.provisional && PROVISIONAL,
        tables ? t("The best two games of round {round}", { round: event.round }) : note,
        event.after_outage && AFTER_OUTAGE[event.after_outage],
        start && (shown === event ? start : t("Next: {time}", { time: start })),
      ]
        .filter(Boolean)
        .join(" · "),
    );
  }

  relink(`/event/${subject.event}/screen`);
  draw();
  show(event.name, screen);
  scope.onPush("event", accept);
  scope.onReconnect(async () => accept(await watch()));
  viewEvent(scope, subject.event);
  scope.every(250, draw);
  keepAwake(scope);
  await accept(event);
}

/** Only secure origins can, and a browser may refuse. @param {Scope} scope */
function keepAwake(scope) {
  const ask = () =>
    navigator.wakeLock?.request().then(
      (lock) => scope.onEnd(() => lock.release()),
      () => {},
    );
  scope.listen(document, "visibilitychange", ask);
  ask();
}

/** Columns that fill the room, with type to suit. @param {string} kind @param {HTMLElement[]} items */
function fitted(kind, items, mostColumns = 3) {
  const shown = items.slice(0, mostColumns * MOST_ROWS);
  const columns = Math.min(mostColumns, shown.length <= 8 ? 1 : shown.length <= 24 ? 2 : 3);
  const rows = Math.max(6, Math.ceil(shown.length / columns));
  return h("ol", { class: `fitted ${kind}`, "--columns": columns, "--rows": rows }, shown);
}

/** @param {HTMLElement} list @param {number} total */
const outOf = ({ childElementCount: shown }, total) =>
  shown < total
    ? t("Showing {shown} of {total, plural, one {# player} other {# players}}", { shown, total })
    : counted.players(total);

/** @param {EventPage} event @returns {[Child[], string]} */
function gathering({ standings, total }) {
  const names = rowsToldApart(standings).map((row) =>
    h("li", { "data-player": row.player.id }, avatar(row.player), name(nameOf(row))),
  );
  const list = fitted("names", names, 2);
  return total ? [[list], outOf(list, total)] : [[h("p", "nobody", t("Who’s first?"))], ""];
}

/** @param {EventPage} event @param {Round} live @param {ReturnType<typeof commentator>} comment @returns {[Child[], string]} */
function round(event, live, comment) {
  const runners = shownRunners(event, runnersOf(live));
  if (!runners.length) return [[h("p", "nobody", tAs("the end of a countdown", "Go"))], ""];
  const list = fitted("bars", bars(runners, isByCards(live), event.goal, undefined, event.party));
  const playing = t("{count, plural, other {# still playing}}", { count: live.playing });
  const named = rowsToldApart(runners).map((runner) => ({ ...runner, ...runner.player }));
  const latest = comment(named, live.ends_at - server.now()).at(-1);
  return [
    [list],
    [isClosing(live) ? CLOSING : latest, !event.party && outOf(list, live.dealt), playing].filter(Boolean).join(" · "),
  ];
}

/** @param {EventPage} event @returns {[Child[], string]} */
function standings(event) {
  const steps = event.status === "finished" && podium(event);
  const row = (/** @type {EventStanding} */ one) =>
    h(
      "li",
      { "data-player": one.player.id },
      h("span", "number", one.rank),
      name(nameOf(one)),
      h("strong", {}, one.points),
    );
  const rows = rowsToldApart(event.standings).map(row);
  const list = steps ? fitted("points", rows.slice(0, 10), 1) : fitted("points", rows);
  const played = event.standings[0]?.places.length ?? 0;
  return [
    [steps, list],
    `${outOf(list, event.total)} · ${t("Points after {count, plural, one {# round} other {# rounds}}", { count: played })}`,
  ];
}

/** @param {EventPage} event @returns {[Child[], string]} */
function partyStandings(event) {
  if (event.awards.length) return [[podium(event), fitted("awards", awardItems(event), 2)], ""];
  const item = (/** @type {EventStanding["player"]} */ player, /** @type {Child} */ figure) =>
    h("li", { "data-player": player.id }, avatar(player), name(player.name), h("strong", {}, figure));
  const leaders = rowsToldApart(shownStandings(event)).map(({ player, points }) => item(player, points));
  const climbers = rowsToldApart(event.climbing.map((player) => ({ player }))).map(({ player }) => item(player, "▲"));
  const column = (/** @type {string} */ title, /** @type {HTMLElement[]} */ items) =>
    items.length > 0 && h("section", "titled", h("h3", {}, title), fitted("points", items));
  const winner = event.standings.find((row) => row.places.at(-1) === 1)?.player.name;
  const note = winner ? t("{name} won round {round}.", { name: winner, round: event.round }) : "";
  return [[column(t("Leaders"), leaders), column(t("Climbing"), climbers)], note];
}
