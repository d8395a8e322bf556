// /ghost/ID: an ended game as a challenge. Its player passes it on, and everyone sees who won.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, name } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { fullOutcome, gameTitle, optionNames, rowsToldApart } from "../../ui/format.js";
import { invite } from "../../ui/invite.js";
import { rich, t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { listOr, listRow, showPage, tags } from "../../ui/page.js";
import { here } from "../../ui/site.js";
import { nameOffer } from "../accounts/name-offer.js";
import { badge, verdict } from "./outcomes.js";

/**
 * @import { Duel, Ghost, Result } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LOOK_EVERY_MS = 5000;
/** @param {Scope} scope @param {string} id */
export async function duelScreen(scope, id) {
  const first = await scope.ask("duel", { game: id });
  const { ghost, rules, mine } = first;
  const isOwn = ghost.player.id === server.player.id;
  const takers = h("section", "panel");

  async function start() {
    const game = await scope.ask("duel_start", { game: id });
    go(game.status === "playing" ? `/game/${game.game}` : here(), { replace: game.status !== "playing" });
  }

  /** @param {Duel} duel */
  function draw(duel) {
    const compared = [ghost.result, ...duel.takers.map((taker) => taker.result)];
    const rows = rowsToldApart(duel.takers).map(({ player, game, result, outcome }) =>
      listRow(`/game/${game}`, avatar(player), name(player.name), fullOutcome(result, compared), badge(outcome)),
    );
    const title = duel.total
      ? t("{count, plural, one {# challenger} other {# challengers}}", { count: duel.total })
      : t("Challengers");
    fill(takers, h("h2", {}, title), listOr(rows, t("Nobody yet. Each result will show here.")));
  }

  const title = isOwn
    ? [t("Challenge a friend")]
    : mine?.result
      ? verdict(mine.result, ghost)
      : rich("Can you beat {name}?", { name: name(ghost.player.name) });
  const lead = h(
    "div",
    "empty",
    fan("?? KH ??"),
    h("p", "eyebrow", `${t("Race against a recording")} · ${gameTitle(rules)}`),
    h("h1", {}, title),
    !mine?.result &&
      tags([
        fullOutcome(ghost.result),
        ghost.too_fast && t("Faster than people play"),
        !ghost.unaided && t("With hints, or on a known deal"),
        ...optionNames(rules),
      ]),
    isOwn
      ? [...forItsPlayer(first, start), !first.daily && mine?.result && afterwards(ghost, mine.game, mine.result)]
      : mine?.result
        ? afterwards(ghost, mine.game, mine.result)
        : beforehand(first, start, nameOffer(scope)),
  );
  showPage(t("Race against a recording"), h("div", "columns finish", lead, takers));
  draw(first);
  scope.every(
    LOOK_EVERY_MS,
    async () => server.online && !document.hidden && draw(await scope.ask("duel", { game: id })),
  );
}

/** @param {Duel} duel @param {() => void} start */
const forItsPlayer = ({ ghost, daily, mine }, start) => [
  h("p", {}, t("They play this deal when they like, against your progress. You both see who won.")),
  h(
    "div",
    "stack",
    invite(`/ghost/${ghost.game}`, { label: t("Challenge link"), pitch: t("Beat my game of solitaire"), qr: false }),
    !daily && !mine?.result && button(t("Race my own recording"), start, { icon: "ghost" }),
  ),
];

/** @param {Duel} duel @param {() => void} start @param {HTMLElement | null} offer */
const beforehand = ({ daily, from_deal, mine }, start, offer) => [
  h(
    "p",
    {},
    t(
      "You get the same deal and one try, while their progress replays beside yours. Whoever clears more cards wins, and then whoever does so sooner.",
    ),
  ),
  from_deal &&
    h(
      "p",
      {},
      daily && [h("strong", {}, t("This is the daily, so your ranked attempt counts.")), " "],
      t("The clock starts when the cards are dealt."),
    ),
  h(
    "div",
    "stack",
    offer,
    button(mine ? t("Go on") : t("Race the recording"), start, { kind: "primary large", icon: "ghost" }),
  ),
];

/** @param {Ghost} ghost @param {string} game @param {Result} result */
function afterwards(ghost, game, result) {
  const replay = () => h("span", "link", t("Replay"));
  const sides = [
    listRow(`/game/${game}?replay`, avatar(server.player), t("You"), fullOutcome(result, [ghost.result]), replay()),
    listRow(
      `/game/${ghost.game}`,
      avatar(ghost.player),
      name(ghost.player.name),
      fullOutcome(ghost.result, [result]),
      replay(),
    ),
  ];
  return h("div", "stack", h("ul", "list", sides), button(t("Today’s deals"), "/", { kind: "primary" }));
}
