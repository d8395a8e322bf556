// Today's challenges, the games that wait for me, the ways to start another, and what is live.

import { server } from "../connection.js";
import { avatar, button, fill, h, icon, meter, name } from "../lib/dom.js";
import { CHALLENGES, count, DIFFICULTIES, day, gameTitle, ordinal, outcome, playLink } from "../lib/format.js";
import { go } from "../navigation.js";
import { practiceSheet, raceSheet } from "../sheets/options.js";
import { fan } from "../table/faces.js";
import { kindOf, titleOf } from "./felt.js";
import { panel, showPage } from "./page.js";
import { createRace } from "./race.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Home, Live, Today } from "../protocol"
 * @import { Scope } from "../scope.js"
 */

export const ORNAMENTS = { "klondike-1": "?? KS QH", "klondike-3": "JD 3C AH", calculation: "3H 6S 9D" };
const LIVE_EVERY_MS = 4000;

/** @param {Scope} scope */
export async function homeScreen(scope) {
  let home = await scope.ask("home", {});
  let refreshing = false;
  const [date, next, dailies, unfinished, live] = [
    h("p", "eyebrow"),
    h("p", "quiet"),
    h("ul", "dailies"),
    h("div"),
    h("div"),
  ];

  function draw() {
    fill(date, day(home.date));
    fill(dailies, home.dailies.map(dailyCard));
    fill(unfinished, unfinishedPanel(home));
    tick();
  }

  function tick() {
    const minutes = Math.ceil((home.next_at - server.now()) / 60_000);
    if (minutes <= 0) return refresh();
    const local = new Date(home.next_at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    const left = minutes >= 60 ? `${Math.floor(minutes / 60)} h ${minutes % 60} min` : `${minutes} min`;
    fill(next, icon("clock"), `New deals in ${left}, at ${local}`);
  }

  async function refresh() {
    if (refreshing) return;
    refreshing = true;
    home = await scope.ask("home", {}).finally(() => {
      refreshing = false;
    });
    if (home.next_at > server.now()) draw();
  }

  async function refreshLive() {
    if (server.online && !document.hidden) fill(live, liveList(await scope.ask("live", {})));
  }

  showPage(
    "",
    h("div", "hero", date, h("h1", {}, "One deal. Everyone plays it."), next),
    dailies,
    unfinished,
    h("div", "columns", racePanel(), practicePanel()),
    h("div", "columns", panel("Live now", live), learnPanel()),
  );
  draw();
  refreshLive();
  scope.every(1000, tick);
  scope.every(LIVE_EVERY_MS, refreshLive);
  scope.onReconnect(refresh);
  scope.listen(document, "visibilitychange", () => document.hidden || refresh());
}

/** @param {Today} today */
function dailyCard({ challenge, game, rank, total, difficulty }) {
  const { game: title, variant } = CHALLENGES[challenge];
  const state = !game ? "new" : game.status;
  const text = !game
    ? [variant, difficulty && DIFFICULTIES[difficulty - 1]].filter(Boolean).join(" · ")
    : game.result
      ? outcome(game.result)
      : `${count(game.home, "card")} home so far`;
  const standing = rank
    ? `${ordinal(rank)} of ${total.toLocaleString("en")}`
    : total
      ? count(total, "player")
      : "Leaderboard";
  return h(
    "li",
    `daily ${state}`,
    h(
      "a",
      { class: "daily-main", href: `/daily/${challenge}` },
      fan(ORNAMENTS[challenge]),
      h(
        "span",
        "daily-text",
        h("strong", {}, game ? CHALLENGES[challenge].title : title),
        h("span", {}, state === "won" && icon("check"), text),
      ),
      h("span", `button ${game?.result ? "" : "gold"}`, { new: "Play", playing: "Go on" }[String(state)] ?? "Result"),
    ),
    h(
      "a",
      { class: "daily-board", href: `/board/${challenge}` },
      icon("trophy"),
      standing,
      h("span", "unseen", `: ${CHALLENGES[challenge].title}`),
      icon("next"),
    ),
  );
}

/** @param {string} href @param {Child} picture @param {Child} title @param {string} detail @param {Child} [end] */
const listRow = (href, picture, title, detail, end = icon("next")) =>
  h("li", {}, h("a", { href }, picture, h("span", "grow", h("strong", {}, title), h("span", "quiet", detail)), end));

/** @param {Home} home */
function unfinishedPanel({ games, races }) {
  const rows = [
    ...races.map((race) => {
      const detail = `${race.status === "lobby" ? "In the lobby" : "Racing now"} · ${count(race.players.length, "player")}`;
      return listRow(`/race/${race.race}`, icon("people"), gameTitle(race.rules), detail);
    }),
    ...games
      .filter((game) => game.seq > 0 || game.ranked)
      .map((game) =>
        listRow(
          `/game/${game.game}`,
          icon("cards"),
          titleOf(game),
          `${kindOf(game)} · ${count(game.moves, "move")}`,
          meter(game.home),
        ),
      ),
  ];
  return rows.length > 0 && panel("Go on with", h("ul", "list", rows));
}

function racePanel() {
  const code = h("input", {
    "aria-label": "Race code",
    placeholder: "Have a code?",
    autocapitalize: "characters",
    autocomplete: "off",
    required: true,
  });
  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    // A whole invite link may be pasted too.
    go(`/race/${code.value.split("/race/").at(-1)?.split(/[/?]/)[0].replace(/\W/g, "").toUpperCase()}`);
  }
  const quickRace = () => createRace({ rules: { game: "klondike" }, open_table: true });
  return panel(
    "Race",
    h("p", "quiet", "The same cards at the same moment, for up to 50. Just send a link."),
    h(
      "div",
      "row",
      button("Race a friend", quickRace, { kind: "primary", icon: "people" }),
      button("Custom race", raceSheet),
    ),
    h("form", { class: "row", onsubmit: join }, code, h("button", "button fixed", "Join")),
  );
}

function practicePanel() {
  return panel(
    "Practice",
    h("p", "quiet", "Hints, and all the undo you like. Nothing is ranked."),
    h(
      "div",
      "row",
      button("Draw 1", playLink({ game: "klondike" })),
      button("Draw 3", playLink({ game: "klondike", draw: 3 })),
      button("Calculation", playLink({ game: "calculation" })),
    ),
    h("div", "row", button("Winnable deals and options", practiceSheet, { icon: "settings" })),
  );
}

const learnPanel = () =>
  panel(
    "Learn",
    h(
      "ul",
      "list",
      listRow("/learn/klondike", icon("play"), "Klondike in a minute", "The solitaire that everyone knows"),
      listRow("/learn/calculation", icon("play"), "Calculation in a minute", "Nearly all skill"),
      listRow("/rules/klondike", icon("help"), "Rules and tips", "For both games"),
      listRow("/mat", icon("print"), "A mat to print", "Calculation with real cards"),
    ),
  );

/** @param {Live} live */
function liveList({ games, races }) {
  const rows = [
    ...races.slice(0, 3).map((race) => {
      const others = race.seats > race.players.length ? ` and ${race.seats - race.players.length} more` : "";
      const who = h(
        "span",
        {},
        race.players.flatMap((player, index) => [index > 0 && ", ", name(player.name)]),
        others,
      );
      return listRow(`/race/${race.race}/watch`, icon("people"), who, `Race · ${gameTitle(race.rules)}`);
    }),
    ...games
      .filter((game) => game.player.id !== server.player.id)
      .slice(0, 5)
      .map((game) =>
        listRow(
          `/game/${game.game}`,
          avatar(game.player),
          name(game.player.name),
          gameTitle(game.rules),
          meter(game.home),
        ),
      ),
  ];
  const tv = h("div", "row", button("Watch TV", "/tv", { icon: "tv" }));
  return [
    rows.length
      ? h("ul", "list", rows)
      : h("p", "quiet", "Nobody else is playing just now. Their games will show here."),
    tv,
  ];
}
