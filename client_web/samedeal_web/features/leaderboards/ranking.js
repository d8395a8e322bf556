// What the day's board, the site's table and the ladder share: tabs, the table, and its paging.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, name } from "../../ui/dom.js";
import { CHALLENGE_NAMES, CHALLENGES, rowsToldApart, shifted } from "../../ui/format.js";
import { numeral, t, tAs } from "../../ui/language.js";
import { go, relink } from "../../ui/navigation.js";
import { segments, showPage } from "../../ui/page.js";
import { here } from "../../ui/site.js";

/**
 * @import { Child } from "../../ui/dom.js"
 * @import { Player, Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

export const PAGE = 25;
const KINDS = { board: t("Day"), week: t("Week"), month: t("Month"), ladder: t("Ratings") };

const STEPS = {
  day: [t("The day before"), t("The day after")],
  week: [t("The week before"), t("The week after")],
  month: [t("The month before"), t("The month after")],
};

export const today = () => shifted(server.day.date, Number(server.now() >= server.day.ends_at));

/** Opens the screen again when the site's date changes. @param {Scope} scope */
export function turnOverAtMidnight(scope) {
  const shown = today();
  scope.every(1000, () => today() > shown && go(here() + location.search, { replace: true }));
}

/** @param {string} text @param {keyof typeof STEPS} unit @param {string | (() => void)} back @param {string | (() => void) | false} on */
export const stepper = (text, unit, back, on) =>
  h(
    "div",
    "days",
    button(STEPS[unit][0], back, { kind: "bare", icon: "back" }),
    h("p", {}, text),
    on ? button(STEPS[unit][1], on, { kind: "bare", icon: "next" }) : h("span"),
  );

/**
 * @param {Scope} scope
 * @param {{kind: keyof typeof KINDS, path?: string, challenge?: Today["challenge"], date?: string, when?: Child, results: Child, aside: Child}} parts
 *   `path` is the first part of its links, where that is not its kind.
 */
export async function showBoard(scope, { kind, path = kind, challenge, date, when, results, aside }) {
  const rated = (await scope.ask("ladders", {})).challenges;
  const [dated, ladder] = [date ? `/${date}` : "", challenge && rated.includes(challenge) ? challenge : rated[0]];
  const links = {
    board: `/board/${challenge ?? CHALLENGE_NAMES[0]}${dated}`,
    week: `/week${dated}`,
    month: `/month${dated}`,
    ladder: kind === "ladder" ? here() : ladder && `/ladder/${ladder}`,
  };
  const kinds = Object.entries(links).map(
    ([to, href]) =>
      href && h("a", { href, "aria-current": to === kind && "page" }, KINDS[/** @type {typeof kind} */ (to)]),
  );
  const games = CHALLENGE_NAMES.filter((key) => kind !== "ladder" || key === challenge || rated.includes(key));
  const title = kind === "ladder" ? t("Ratings") : t("Leaderboard");
  showPage(
    title,
    h(
      "div",
      "hero with-tabs",
      h("h1", {}, title),
      h("nav", { class: "tabs", "aria-label": t("Kind of board") }, kinds),
    ),
    h(
      "div",
      "board-controls",
      challenge &&
        segments(
          t("Game"),
          games.map((key) => [CHALLENGES[key].short, `/${path}/${key}${dated}`, key === challenge]),
        ),
      when,
    ),
    h("div", "columns wide-first", results, aside),
  );
}

/**
 * A page of entries, with my own below it if it lies elsewhere.
 * @template {{rank: number | null, player: Player}} Entry
 * @param {{entries: Entry[], me: Entry | null}} page
 * @param {{kind: string, columns: string[], cells: (entry: Entry) => Child[], link?: (entry: Entry) => string, below?: (entry: Entry) => Child}} shape
 */
export function ranking(
  { entries, me },
  { kind, columns, cells, below, link = (entry) => `/player/${entry.player.id}` },
) {
  const isMine = (/** @type {Entry} */ entry) => entry.player.id === me?.player.id;
  const rows = rowsToldApart([...entries, ...(me && !entries.some(isMine) ? [me] : [])]).map((entry) => {
    const { rank, player } = entry;
    const who = h(
      "a",
      { href: link(entry) },
      avatar(player),
      name(player.name),
      isMine(entry) && h("span", "you", t("you")),
    );
    const all = [h("span", `rank rank-${rank}`, rank ? numeral(rank) : "–"), [who, below?.(entry)], ...cells(entry)];
    return h(
      "tr",
      isMine(entry) ? "mine" : "",
      all.map((cell) => h("td", {}, cell)),
    );
  });
  const head = [tAs("place on a leaderboard", "Rank"), t("Player"), ...columns].map((title) =>
    h("th", { scope: "col" }, title),
  );
  return h("table", `ranking ${kind}`, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

/**
 * @param {{offset: number, total: number, shown?: number}} page
 * @param {(offset: number) => unknown} turnTo
 * @param {Child} [extra]
 */
export const pageButtons = ({ offset, total, shown = PAGE }, turnTo, extra) =>
  h(
    "div",
    "row",
    offset > 0 && button(tAs("to the first page", "Top"), () => turnTo(0), { kind: "small" }),
    offset > 0 && button(t("Previous"), () => turnTo(Math.max(0, offset - PAGE)), { kind: "small" }),
    extra,
    offset + shown < total && button(t("Next"), () => turnTo(offset + shown), { kind: "small" }),
  );

/**
 * A panel that shows one page of a ranking at a time. The page is in the link, so that Back returns to it.
 * @template {{offset: number, total: number}} Page
 * @param {Scope} scope
 * @param {(offset: number) => Promise<Page>} ask
 * @param {(page: Page, buttons: (extra?: Child) => HTMLElement) => Child[] | Child} draw
 */
export async function pagedPanel(scope, ask, draw) {
  const element = h("div", "panel results");
  const from = Number(/^\d{1,6}$/.exec(new URLSearchParams(location.search).get("from") ?? "") ?? 1);
  const paged = { element, page: await ask(Math.max(0, from - 1)), refresh, turn };
  if (paged.page.offset > 0 && paged.page.offset >= paged.page.total) paged.page = await ask(0);
  const turnTo = async (/** @type {number} */ offset) => turn(await ask(offset));

  async function refresh() {
    const page = await ask(paged.page.offset);
    if (page.offset === paged.page.offset) show(page);
  }

  /** @param {Page} page */
  function turn(page) {
    show(page);
    relink(here() + (page.offset ? `?from=${page.offset + 1}` : ""));
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  /** @param {Page} page */
  function show(page) {
    paged.page = page;
    fill(
      element,
      draw(page, (extra) => pageButtons(page, turnTo, extra)),
    );
  }

  show(paged.page);
  scope.listen(server, "identity", refresh);
  return paged;
}
