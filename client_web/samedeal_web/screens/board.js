// A daily's leaderboard, kept up to date while it is open.

import { server } from "../connection.js";
import { avatar, button, fill, h, name } from "../lib/dom.js";
import { CHALLENGES, count, day, exactClock, playLink } from "../lib/format.js";
import { go } from "../navigation.js";
import { histogram, standing } from "../sheets/result.js";
import { emptyState, showPage } from "./page.js";

/**
 * @import { Entry, Leaderboard, Today } from "../protocol"
 * @import { Scope } from "../scope.js"
 */

const PAGE = 25;

/** @param {string} date @param {number} days */
const shifted = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
const today = () => new Date(server.now()).toISOString().slice(0, 10);

/** @param {Scope} scope @param {Today["challenge"]} challenge @param {string | undefined} chosenDate */
export async function boardScreen(scope, challenge, chosenDate) {
  const first = await scope.ask("leaderboard", { challenge, date: chosenDate, limit: PAGE });
  const subject = { challenge, date: first.date };
  const [results, aside] = [h("div", "panel results"), h("div", "aside")];
  let board = first;
  let place = { offset: 0, around_me: false };

  async function load(to = place) {
    place = to;
    board = await scope.ask("leaderboard", { ...subject, ...place, limit: PAGE });
    draw();
  }

  function draw() {
    const { entries, offset, total, me } = board;
    const isMine = (/** @type {Entry} */ entry) => entry.player.id === me?.player.id;
    const meElsewhere = me && !entries.some(isMine) ? me : null;
    const head = h(
      "tr",
      {},
      ["Rank", "Player", "Cards", "Time"].map((title) => h("th", { scope: "col" }, title)),
    );
    const rows = [...entries, ...(meElsewhere ? [meElsewhere] : [])].map((entry) => entryRow(entry, isMine(entry)));
    const turn = (/** @type {number} */ by) => load({ offset: Math.max(0, board.offset + by), around_me: false });
    const paging = [
      offset > 0 && button("Top", () => turn(-board.offset), { kind: "small" }),
      offset > 0 && button("Previous", () => turn(-PAGE), { kind: "small" }),
      meElsewhere && button("Around me", () => load({ offset: 0, around_me: true }), { kind: "small" }),
      offset + entries.length < total && button("Next", () => turn(PAGE), { kind: "small" }),
    ];
    fill(
      results,
      total
        ? [h("table", "ranking", h("thead", {}, head), h("tbody", {}, rows)), h("div", "row", paging)]
        : nobody(board),
    );
    fill(
      aside,
      total > 0 && h("section", "panel", h("h2", {}, count(total, "player")), standing(board), histogram(board)),
      dealPanel(board),
    );
  }

  const tabs = Object.entries(CHALLENGES).map(([key, { game, variant }]) =>
    h(
      "a",
      { href: `/board/${key}${chosenDate ? `/${chosenDate}` : ""}`, "aria-current": key === challenge && "page" },
      game === "Klondike" ? variant : game,
    ),
  );
  const step = (/** @type {string} */ label, /** @type {number} */ days, /** @type {string} */ picture) =>
    button(label, `/board/${challenge}/${shifted(first.date, days)}`, { kind: "bare", icon: picture });
  const days = h(
    "div",
    "days",
    step("The day before", -1, "back"),
    h("p", {}, day(first.date)),
    first.date < today() ? step("The day after", 1, "next") : h("span"),
  );
  showPage(
    "Leaderboard",
    h("div", "hero", h("h1", {}, "Leaderboard")),
    h("div", "board-controls", h("nav", { class: "segments", "aria-label": "Challenge" }, tabs), days),
    h("div", "columns wide-first", results, aside),
  );
  draw();

  const watch = () => scope.ask("watch", subject);
  scope.onPush("board_changed", (pushed) => pushed.challenge === challenge && pushed.total !== board.total && load());
  scope.onReconnect(watch);
  scope.unwatchAtEnd(subject);
  scope.listen(server, "identity", () => load());
  scope.every(1000, () => !chosenDate && today() > first.date && go(location.pathname, { replace: true }));
  await watch();
}

/** @param {Entry} entry @param {boolean} mine */
function entryRow({ rank, player, home, elapsed_ms, game }, mine) {
  const link = h(
    "a",
    { href: `/game/${game}`, title: "Watch the replay" },
    avatar(player),
    name(player.name),
    mine && h("span", "you", "you"),
  );
  const cells = [
    h("span", `rank rank-${rank}`, rank.toLocaleString("en")),
    link,
    home === 52 ? h("strong", "won", "Won") : home,
    exactClock(elapsed_ms),
  ];
  return h(
    "tr",
    mine ? "mine" : "",
    cells.map((cell) => h("td", {}, cell)),
  );
}

/** @param {Leaderboard} board */
function nobody({ date, challenge }) {
  if (date < today())
    return emptyState("?? ?? ??", h("h2", {}, "Nobody played this one"), "There are no results for this day.");
  const play = button("Play today’s deal", `/daily/${challenge}`, { kind: "primary" });
  return emptyState("?? AS ??", h("h2", {}, "First place is free"), "Nobody has finished this deal yet.", play);
}

/** @param {Leaderboard} board */
function dealPanel({ seed, seed_sha256, rules, challenge, date, me, total }) {
  if (!seed_sha256) return null;
  const text = seed
    ? "This daily has closed, and anyone can practise it."
    : "The seed stays secret until 01:00 UTC the next day. Its hash shows that it never changed.";
  const action = seed
    ? button("Play this deal", playLink(rules, { seed }), { kind: "primary" })
    : !me && total > 0 && date === today() && button("Play today’s deal", `/daily/${challenge}`, { kind: "primary" });
  const proof = [seed && ["Seed", seed], ["SHA-256 of the seed", seed_sha256]].flatMap((pair) =>
    pair ? [h("dt", {}, pair[0]), h("dd", {}, h("code", {}, pair[1]))] : [],
  );
  return h("section", "panel", h("h2", {}, "The deal"), h("p", "quiet", text), action, h("dl", "proof", proof));
}
