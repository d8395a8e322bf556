// A club's board for a day and its standings for that week, a page at a time.

import { button, fill, h } from "../../ui/dom.js";
import { CHALLENGE_NAMES, day, shifted, weekFrom } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { relink } from "../../ui/navigation.js";
import { downloadLink } from "../../ui/share.js";
import { here } from "../../ui/site.js";
import { dayTable } from "../leaderboards/day.js";
import { challengeTabs, PAGE, pageButtons, stepper, today } from "../leaderboards/ranking.js";
import { weekTable } from "../leaderboards/week.js";

/**
 * @import { Club, Leaderboard, Standings } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {() => Club} club Its link can change. */
export function clubBoards(scope, club) {
  const query = new URLSearchParams(location.search);
  const challenge = CHALLENGE_NAMES.find((key) => key === query.get("challenge")) ?? CHALLENGE_NAMES[0];
  const [tabs, dayPanel, weekPanel] = [h("div"), h("section", "panel"), h("section", "panel")];
  /** No date is today, whichever day that is by now. */
  let view = { date: query.get("date") ?? undefined, day: 0, week: 0 };

  let readerCode = "";

  /** @param {string} key */
  const search = (key) => `?challenge=${key}${view.date ? `&date=${view.date}` : ""}`;

  /** @param {Partial<typeof view>} changes */
  function turn(changes) {
    view = { ...view, ...changes };
    relink(here() + search(challenge));
    return load();
  }

  /** @param {string} date */
  const goTo = (date) => turn({ date: date < today() ? date : undefined, day: 0, week: 0 });

  async function load() {
    const [asked, subject] = [view, { club: club().club, challenge, date: view.date, limit: PAGE }];
    const [board, week] = await Promise.all([
      scope.ask("leaderboard", { ...subject, offset: view.day, wait_for_deal: false }),
      scope.ask("standings", { ...subject, offset: view.week }),
    ]);
    // A link to a file gets passed around, so it carries the code that lets nobody join.
    const { club: code, read_only, read_only_link } = club();
    if (read_only || read_only_link || !week.total) readerCode = read_only_link ?? code;
    else readerCode = String((await scope.ask("club_share", { club: code })).read_only_link);
    if (asked !== view) return;
    fill(
      tabs,
      challengeTabs(challenge, (key) => here() + search(key)),
    );
    fill(dayPanel, dayPart(board));
    fill(weekPanel, weekPart(week, board.date));
  }

  /** @param {Leaderboard} board */
  function dayPart(board) {
    const isToday = board.date >= today();
    const step = (/** @type {number} */ days) => () => goTo(shifted(board.date, days));
    const mayPlay = isToday && !board.me && !board.off_board && !club().read_only;
    return [
      h("h2", {}, isToday ? t("Today") : t("The day")),
      stepper(day(board.date), "day", step(-1), !isToday && step(1)),
      board.total
        ? dayTable(board)
        : h("p", "quiet", isToday ? t("No member has finished today’s deal yet.") : t("No member played that day.")),
      pageButtons(board, (offset) => turn({ day: offset })),
      mayPlay && button(t("Play today’s deal"), `/daily/${challenge}`, { kind: "primary" }),
    ];
  }

  /** @param {Standings} week @param {string} date */
  function weekPart(week, date) {
    const isOver = shifted(week.monday, 7) <= today();
    const step = (/** @type {number} */ days) => () => goTo(shifted(date, days));
    return [
      h("h2", {}, isOver ? t("The week") : t("This week")),
      stepper(weekFrom(week.monday), "week", step(-7), isOver && step(7)),
      week.total
        ? weekTable(week)
        : h("p", "quiet", t("Each day’s place in the club earns points. The best six days count.")),
      pageButtons(week, (offset) => turn({ week: offset })),
      week.total > 0 &&
        downloadLink(t("Spreadsheet (CSV)"), `/club/${readerCode}/${challenge}/${week.monday}/week.csv`),
    ];
  }

  return { elements: [tabs, h("div", "columns start", dayPanel, weekPanel)], load };
}
