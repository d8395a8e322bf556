// A daily's leaderboard, kept up to date while it is open.

import { button, fill, h } from "../../ui/dom.js";
import { counted, day, exactTime, HOW_RANKED, moment, playLink, shifted } from "../../ui/format.js";
import { rich, t } from "../../ui/language.js";
import { emptyState, segments } from "../../ui/page.js";
import { PAGE, pagedPanel, ranking, showBoard, stepper, today, turnOverAtMidnight } from "./ranking.js";
import { histogram, standing } from "./standing.js";

/**
 * @import { Leaderboard, Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Leaderboard} board */
const dayTable = (board) =>
  ranking(board, {
    kind: "day",
    columns: [t("Cards"), t("Time")],
    cells: (entry) => [
      entry.status === "won" ? h("strong", "won", t("Won")) : entry.home,
      entry.elapsed_ms ? exactTime(entry, board.entries) : "–",
    ],
    link: ({ game }) => `/game/${game}`,
  });

/** @param {Leaderboard} board */
const movesTable = (board) =>
  ranking(board, {
    kind: "day moves",
    columns: [t("Moves"), t("Time")],
    cells: (entry) => [h("strong", {}, entry.moves), exactTime(entry)],
    link: ({ game }) => `/game/${game}`,
  });

/** @param {Scope} scope @param {Today["challenge"]} challenge @param {string | undefined} chosenDate */
export const movesBoardScreen = (scope, challenge, chosenDate) => boardScreen(scope, challenge, chosenDate, true);

/** @param {Scope} scope @param {Today["challenge"]} challenge @param {string | undefined} chosenDate */
export async function boardScreen(scope, challenge, chosenDate, byMoves = false) {
  const aside = h("div", "aside");
  const subject = { challenge, date: chosenDate };
  const kind = byMoves ? "moves" : "board";
  let par = 0;
  const parLine = () =>
    par > 0 &&
    h(
      "p",
      "centred",
      rich("The shortest win that the computer found has {moves} moves.", { moves: h("strong", {}, par) }),
    );

  const sorted = (/** @type {string} */ path) => `/${path}/${challenge}${chosenDate ? `/${chosenDate}` : ""}`;
  const order = () =>
    segments(t("Sort by"), [
      [t("Fastest"), sorted("board"), !byMoves],
      [t("Fewest moves"), sorted("moves"), byMoves],
    ]);

  /** @param {{offset?: number, around_me?: boolean}} place */
  const ask = (place) =>
    scope.ask("leaderboard", {
      ...subject,
      ...place,
      limit: PAGE,
      order: byMoves ? "moves" : "time",
      wait_for_deal: false,
    });
  /** @type {() => Promise<void>} */
  const findMe = async () => paged.turn(await ask({ around_me: true }));
  const paged = await pagedPanel(
    scope,
    (offset) => ask({ offset }),
    (board, buttons) => {
      const { entries, total, me, off_board } = board;
      const isElsewhere = me && !entries.some((entry) => entry.game === me.game);
      const around = isElsewhere && button(t("Around me"), findMe, { kind: "small" });
      fill(
        aside,
        total > 0 &&
          h(
            "section",
            "panel",
            h(
              "h2",
              {},
              byMoves
                ? t("{count, plural, one {# winner} other {# winners}}", { count: total })
                : counted.players(total),
            ),
            me && standing(board),
            !byMoves && histogram(board),
          ),
        dealPanel(board),
      );
      if (byMoves) {
        const how = h(
          "p",
          "quiet small centred",
          t("Wins only, by fewest moves and then by time. An undone move is free."),
        );
        const none = emptyState("?? AS ??", h("h2", {}, t("No win yet")), t("This board ranks wins by fewest moves."));
        return [order(), parLine(), total ? movesTable(board) : none, buttons(around), total > 0 && how];
      }
      const rows = total
        ? [order(), dayTable(board), buttons(around), h("p", "quiet small centred", HOW_RANKED)]
        : [nobody(board)];
      return [playButton(board), off_board && standing(board), ...rows];
    },
  );
  const { date } = paged.page;
  subject.date = date;

  const link = (/** @type {number} */ days) => `/${kind}/${challenge}/${shifted(date, days)}`;
  const when = stepper(day(date), "day", link(-1), date < today() && link(1));
  await showBoard(scope, {
    kind: "board",
    path: kind,
    challenge,
    date: chosenDate,
    when,
    results: paged.element,
    aside,
  });

  const watch = () => scope.ask("watch", subject);
  scope.onPush(
    "board_changed",
    (pushed) => pushed.challenge === challenge && pushed.total !== paged.page.total && paged.refresh(),
  );
  scope.onReconnect(watch);
  scope.unwatchAtEnd(subject);
  turnOverAtMidnight(scope);
  await watch();
  const mine = byMoves ? (await scope.ask("leaderboard", { ...subject, limit: 1, wait_for_deal: false })).me : null;
  const found = mine && (await scope.ask("par", { game: mine.game }).catch(() => null)); // its replay may be gone
  par = found?.par ?? 0;
  if (par) await paged.refresh();
}

/** @param {Leaderboard} board */
function nobody({ date, challenge, seed_sha256, off_board }) {
  if (!seed_sha256) return emptyState("?? ?? ??", h("h2", {}, t("No deal")), t("This server dealt none on that day."));
  if (date < today())
    return emptyState("?? ?? ??", h("h2", {}, t("Nobody played this one")), t("There are no results for this day."));
  const play = !off_board && button(t("Play today’s deal"), `/daily/${challenge}`, { kind: "primary" });
  return emptyState("?? AS ??", h("h2", {}, t("First place is free")), t("No result is on this board yet."), play);
}

/** @param {Leaderboard} board */
function playButton({ seed, rules, challenge, date, me, off_board, total, entries }) {
  if (seed) {
    const shortest = entries.length > 0 && button(t("Shortest win"), `/game/${entries[0].game}?shortest`);
    return h("div", "row", button(t("Play this deal"), playLink(rules, { seed }), { kind: "primary" }), shortest);
  }
  const mayPlay = !me && !off_board && total > 0 && date === today();
  return mayPlay && button(t("Play today’s deal"), `/daily/${challenge}`, { kind: "primary" });
}

/** @param {Leaderboard} board */
function dealPanel({ seed, seed_sha256, closes_at }) {
  if (!seed_sha256) return null;
  const text = seed
    ? t("This daily has closed, and anyone can play it.")
    : t(
        "The deal is shuffled from a seed, a word that stays secret until {time}. Its fingerprint shows that it never changed.",
        { time: moment(closes_at) },
      );
  const proof = [seed && [t("Seed"), seed], [t("Fingerprint (SHA-256)"), seed_sha256]].flatMap((pair) =>
    pair ? [h("dt", {}, pair[0]), h("dd", {}, h("code", {}, pair[1]))] : [],
  );
  return h(
    "details",
    "fine-print",
    h("summary", {}, t("Is the deal fair?")),
    h("p", "quiet", text),
    h("dl", "proof", proof),
  );
}
