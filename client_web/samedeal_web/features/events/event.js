// /event/CODE: follows one event, and shows my table during a round, and its page otherwise.

import { server } from "../../net/connection.js";
import { go, relink } from "../../ui/navigation.js";
import { closeSheets } from "../../ui/notices.js";
import { viewEvent } from "../seats/seats.js";
import { eventPage } from "./page.js";
import { roundTable } from "./round.js";
import { isEntered } from "./words.js";

/**
 * @import { EventPage, Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @typedef {{event: EventPage, isPast: boolean, accept: (event: EventPage) => void}} Followed
 */

/** @param {Scope} scope @param {string} typedCode */
export async function eventScreen(scope, typedCode) {
  const subject = { event: typedCode.toUpperCase() };
  const edition = Number(/^\d{1,9}$/.exec(new URLSearchParams(location.search).get("edition") ?? "")) || undefined;

  /** An entrant follows it anyway, with fewer leaders in each push. */
  async function follow() {
    const event = await scope.ask("event", { ...subject, edition });
    if (isEntered(event) || event.ended_at) return event;
    return /** @type {EventPage} */ (await scope.ask("watch", subject));
  }

  const first = await follow();
  /** @type {Followed} */
  const followed = { event: first, isPast: Boolean(edition && first.ended_at), accept };
  /** @type {{scope: Scope, update: () => void} | undefined} */
  let shown;
  let lastGame = "";

  /** @param {(scope: Scope) => () => void} part Shows itself, and returns how to bring it up to date. */
  function show(part) {
    if (shown) closeSheets();
    shown?.scope.end();
    const partScope = scope.child();
    shown = { scope: partScope, update: part(partScope) };
    shown.update();
  }

  const showPage = () => show((partScope) => eventPage(partScope, followed));

  /** @param {Game} game */
  function sitDown(game) {
    if (game.event !== subject.event || game.owner !== server.player.id || game.game === lastGame) return;
    if (game.status !== "playing") return;
    lastGame = game.game;
    show((partScope) => roundTable(partScope, followed, game, showPage));
  }

  /** @param {EventPage} event */
  function accept(event) {
    if (event.event !== subject.event || followed.isPast) return;
    const before = followed.event;
    // The link now leads to the next one, but they were looking at the result.
    if (event.edition > before.edition && before.total > 0 && !event.party)
      return go(`/event/${event.event}?edition=${before.edition}`, { replace: true });
    followed.event = event;
    shown?.update();
    const game = event.me?.game;
    if (game && game !== lastGame && (event.me?.live?.status ?? "playing") === "playing")
      scope.ask("resume", { game }).then(sitDown);
  }

  relink(`/event/${subject.event}${followed.isPast ? `?edition=${edition}` : ""}`);
  showPage();
  if (followed.isPast) return;
  scope.onPush("event", accept);
  scope.onPush("game", sitDown);
  scope.onReconnect(async () => accept(await follow()));
  viewEvent(scope, subject.event);
  accept(first);
}
