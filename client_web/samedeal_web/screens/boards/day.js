// A daily's leaderboard, kept up to date while it is open.

import { server } from "../../connection.js";
import { button, fill, h } from "../../lib/dom.js";
import { count, day, exactClock, playLink, shifted } from "../../lib/format.js";
import { go } from "../../navigation.js";
import { histogram, standing } from "../../sheets/result.js";
import { emptyState } from "../page.js";
import { PAGE, paging, ranking, showBoard, stepper, today } from "./frame.js";

/**
 * @import { Leaderboard, Today } from "../../protocol"
 * @import { Scope } from "../../scope.js"
 */

/** @param {Leaderboard} board */
export const dayTable = (board) =>
  ranking(board, {
    kind: "day",
    columns: ["Cards", "Time"],
    cells: ({ home, elapsed_ms }) => [home === 52 ? h("strong", "won", "Won") : home, exactClock(elapsed_ms)],
    link: ({ game }) => `/game/${game}`,
  });

/** @param {Scope} scope @param {Today["challenge"]} challenge @param {string | undefined} chosenDate */
export async function boardScreen(scope, challenge, chosenDate) {
  let board = await scope.ask("leaderboard", { challenge, date: chosenDate, limit: PAGE });
  const { date } = board;
  const subject = { challenge, date };
  const [results, aside] = [h("div", "panel results"), h("div", "aside")];
  let place = { offset: 0, around_me: false };

  async function load(to = place) {
    place = to;
    board = await scope.ask("leaderboard", { ...subject, ...place, limit: PAGE });
    draw();
  }

  function draw() {
    const { entries, total, me, off_board } = board;
    const isElsewhere = me && !entries.some((entry) => entry.game === me.game);
    const around = isElsewhere && button("Around me", () => load({ offset: 0, around_me: true }), { kind: "small" });
    const pages = paging(board, (move) => load({ offset: move(board.offset), around_me: false }), around);
    fill(results, off_board && standing(board), total ? [dayTable(board), pages] : nobody(board));
    fill(
      aside,
      total > 0 && h("section", "panel", h("h2", {}, count(total, "player")), me && standing(board), histogram(board)),
      dealPanel(board),
    );
  }

  const link = (/** @type {number} */ days) => `/board/${challenge}/${shifted(date, days)}`;
  const when = stepper(day(date), "day", link(-1), date < today() && link(1));
  showBoard({ title: "Leaderboard", kind: "board", challenge, date: chosenDate, when, results, aside });
  draw();

  const watch = () => scope.ask("watch", subject);
  scope.onPush("board_changed", (pushed) => pushed.challenge === challenge && pushed.total !== board.total && load());
  scope.onReconnect(watch);
  scope.unwatchAtEnd(subject);
  scope.listen(server, "identity", () => load());
  scope.every(1000, () => !chosenDate && today() > date && go(location.pathname, { replace: true }));
  await watch();
}

/** @param {Leaderboard} board */
function nobody({ date, challenge, seed_sha256, off_board }) {
  if (!seed_sha256) return emptyState("?? ?? ??", h("h2", {}, "No deal"), "This server dealt none on that day.");
  if (date < today())
    return emptyState("?? ?? ??", h("h2", {}, "Nobody played this one"), "There are no results for this day.");
  const play = !off_board && button("Play today’s deal", `/daily/${challenge}`, { kind: "primary" });
  return emptyState("?? AS ??", h("h2", {}, "First place is free"), "No result is on this board yet.", play);
}

/** @param {Leaderboard} board */
function dealPanel({ seed, seed_sha256, rules, challenge, date, me, off_board, total }) {
  if (!seed_sha256) return null;
  const text = seed
    ? "This daily has closed, and anyone can practise it."
    : "The seed stays secret until 01:00 UTC the next day. Its hash shows that it never changed.";
  const action = seed
    ? button("Play this deal", playLink(rules, { seed }), { kind: "primary" })
    : !me &&
      !off_board &&
      total > 0 &&
      date === today() &&
      button("Play today’s deal", `/daily/${challenge}`, { kind: "primary" });
  const proof = [seed && ["Seed", seed], ["SHA-256 of the seed", seed_sha256]].flatMap((pair) =>
    pair ? [h("dt", {}, pair[0]), h("dd", {}, h("code", {}, pair[1]))] : [],
  );
  return h("section", "panel", h("h2", {}, "The deal"), h("p", "quiet", text), action, h("dl", "proof", proof));
}
