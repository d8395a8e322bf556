// /daily/CHALLENGE/DATE, once that day is over: its deal, to make the day up or just to play it.

import { button, h } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { CHALLENGES, day, playLink } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { showPage } from "../../ui/page.js";
import { playAlone } from "../play/alone.js";

/**
 * @import { Home, Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {Today["challenge"]} challenge @param {string} date @param {Home} home */
export async function earlierDay(scope, challenge, date, home) {
  const { title, cards } = CHALLENGES[challenge];
  const board = await scope.ask("leaderboard", { challenge, date, limit: 1, wait_for_deal: false });
  const month = date >= home.month.first ? home.month : (await scope.ask("profile", { date })).month;
  const mayMakeUp = month.is_open;
  const makeUp = async () => playAlone(scope, await scope.ask("make_up", { challenge, date }));
  if (mayMakeUp && location.search === "?play") return makeUp();
  const isWon = month.won.includes(Number(date.slice(8)));
  const isLost = mayMakeUp && board.me?.status === "lost";
  const action = mayMakeUp ? makeUp : board.seed && playLink(board.rules, { seed: board.seed });
  showPage(
    title,
    h(
      "div",
      "empty",
      fan(cards),
      h("p", "eyebrow", `${t("Daily")} · ${day(date)}`),
      h("h1", {}, title),
      h(
        "p",
        {},
        action ? t("That day is over, so this game is not ranked.") : t("This server dealt none on that day."),
      ),
      mayMakeUp && !isWon && h("p", "quiet", t("Win it, without hints, and the day is marked in your month.")),
      h(
        "div",
        "stack",
        isLost && button(t("Go back and play on"), `/game/${board.me?.game}?back`, { kind: "primary large" }),
        action && button(t("Play this deal"), action, { kind: isLost ? "" : "primary large" }),
        button(t("Play today’s deal"), `/daily/${challenge}`),
      ),
      board.total > 0 && h("p", {}, h("a", { href: `/board/${challenge}/${date}` }, t("Leaderboard"))),
    ),
  );
}
