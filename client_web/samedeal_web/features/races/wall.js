// All the tables of a running race, side by side.

import { server } from "../../net/connection.js";
import { showTableFrame, tool, watcherCount } from "../../table/frame.js";
import { watchedTable } from "../../table/watched.js";
import { fill, h, icon, meter } from "../../ui/dom.js";
import { clock, gameTitle, ordinal, outcome, outOfGoal, percent } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { confirmed } from "../../ui/notices.js";
import { stat } from "../../ui/page.js";
import { copy, publicLink } from "../../ui/share.js";
import { CLOSING, CLOSING_MS, commentator, goesByCards, inLiveOrder } from "../spectating/commentary.js";
import { isMe, racerName, reactSheet } from "./racers.js";

/** @import { Game } from "../../protocol" */

const NARROWEST_PX = 220;
const PHONE_PX = 600;
const TOO_SMALL_FOR_CARDS_PX = 150;
const BARS_IN_A_COLUMN = 14;
const TILE_SHAPE = 1.1; // the width to height at which a table's cards are largest

/** Picks the columns that give the largest tables. Only a phone scrolls. @param {HTMLElement} grid */
function arrange(grid) {
  const { clientWidth, clientHeight, childElementCount: tiles } = grid;
  const scrolls = Math.min(clientWidth, 1.5 * clientHeight) < PHONE_PX;
  const size = (/** @type {number} */ columns) =>
    Math.min(clientWidth / columns, (TILE_SHAPE * clientHeight) / Math.ceil(tiles / columns));
  const most = scrolls ? Math.max(1, Math.min(tiles, Math.floor(clientWidth / NARROWEST_PX))) : tiles;
  const [best] = Array.from({ length: most }, (_, index) => index + 1).sort((one, other) => size(other) - size(one));
  const isCrowded = !scrolls && size(best) < TOO_SMALL_FOR_CARDS_PX;
  grid.classList.toggle("scrolls", scrolls);
  grid.classList.toggle("crowded", isCrowded);
  grid.style.setProperty("--columns", String(isCrowded ? Math.ceil(tiles / BARS_IN_A_COLUMN) : best));
}

/** @import { Part } from "./race.js" */

/** @type {Part} */
export function wall(scope, followed) {
  const first = followed.race;
  const subject = { race: first.race };
  const figures = h("dl", "stats");
  const tiles = first.players.map((racer) => {
    const caption = h("a", { class: "caption", href: racer.game && `/game/${racer.game}` });
    const element = h("section", { class: "tile", "data-player": racer.id }, caption);
    if (!racer.game) element.append(h("p", "closed", t("This player keeps their games private.")));
    else
      scope
        .ask("watch", { game: racer.game })
        .then((game) => element.append(watchedTable(scope, /** @type {Game} */ (game))))
        .catch((refusal) => element.append(h("p", "closed", refusal.message)));
    return { caption, element, id: racer.id };
  });
  const grid = h(
    "div",
    "wall",
    tiles.map((tile) => tile.element),
  );

  async function end() {
    const sure = await confirmed(
      t("End the race for everyone?"),
      t("Places are fixed as they stand now."),
      t("End the race"),
      t("Let it run"),
    );
    if (sure) followed.accept(await scope.ask("race_end", subject));
  }

  function update() {
    const { race } = followed;
    const leftMs = followed.timeLeft(race.ends_in_ms);
    const [order, isClosing] = [inLiveOrder(race.players, leftMs), leftMs <= CLOSING_MS];
    const byCards = goesByCards(race.players, leftMs);
    const said = [...comment(race.players, leftMs), ...(isClosing ? [CLOSING] : [])].slice(-2);
    fill(
      commentary,
      said.map((line) => h("p", {}, line)),
    );
    for (const { caption, element, id } of tiles) {
      const racer = race.players.find((player) => player.id === id);
      if (!racer?.place || !racer.result) continue;
      element.style.order = String(order.indexOf(racer));
      element.dataset.status = racer.status;
      const mark = racer.status !== "playing" && icon(racer.status === "won" ? "check" : "flag");
      const figure = byCards ? outOfGoal(racer.result) : percent(racer.progress);
      const away = !mark && !racer.connected && ` · ${t("Away")}`;
      fill(
        caption,
        h("span", "place", ordinal(byCards ? racer.place : order.indexOf(racer) + 1)),
        racer.head_start ? h("span", "name", racerName(racer), ` · ${t("Head start")}`) : racerName(racer),
        h("strong", {}, mark, racer.status === "won" ? outcome(racer.result) : figure, away),
        meter(byCards ? (100 * racer.result.home) / race.goal : racer.progress),
      );
    }
    const mine = race.players.find(isMe)?.status;
    const isWaiting = mine && mine !== "playing";
    fill(
      situation,
      isWaiting
        ? t("Waiting for the others")
        : t("Race of {count, plural, one {# player} other {# players}}", { count: tiles.length }),
    );
    myTable.hidden = mine !== "playing";
    nextRace.hidden = !(isWaiting && race.ladder);
    endTool.hidden = race.host !== server.player.id;
    arrange(grid);
    fill(figures, stat(t("Time left"), clock(leftMs + 999)));
  }

  const [situation, commentary, comment] = [
    h("span"),
    h("div", { class: "commentary", role: "log" }),
    commentator(first.goal),
  ];
  const myTable = tool(t("My table"), "cards", `/race/${first.race}`);
  const nextRace = tool(t("Next race"), "bolt", `/match/${first.ladder}`);
  const endTool = tool(t("End race"), "flag", end);
  showTableFrame({
    title: gameTitle(first.rules),
    subtitle: h("span", {}, h("span", "live-mark", t("Live")), situation, watcherCount(scope, subject)),
    stats: figures,
    strip: h(
      "div",
      {},
      followed.cameLate &&
        h("p", "race-strip late", t("This race began before you came. Stay, and you can take a seat in its rematch.")),
      commentary,
    ),
    body: grid,
    tools: [
      endTool,
      myTable,
      nextRace,
      first.players.some(isMe) && tool(t("React"), "smile", () => reactSheet(first.race)),
      tool(t("Link"), "copy", () => copy(publicLink(`/race/${first.race}/watch`))),
    ],
  });
  scope.every(500, update);
  return update;
}
