// The moves that have been sent and not yet answered, and how the table looks once they are.

import { Refusal, server } from "../net/connection.js";
import { FACE_DOWN } from "../ui/faces.js";
import { isMove, preview } from "./moves.js";

/**
 * @import { Game } from "../protocol"
 * @import { Piles } from "./moves.js"
 * @typedef {{seq: number, event: string, offlineMs: number, isHeld?: boolean}} Sent
 *   One that is held was refused only because one ahead of it has to be sent again.
 * @typedef {{onAnswer: (game: Game, event: string) => void, onRefusal: (refusal: Refusal, behind: number) => void}} Listeners
 */

/** @param {Game} game @returns {Piles} */
const withSeenStock = ({ piles, seen_stock }) => ({ ...piles, ...(seen_stock && { s: seen_stock }) });

export class Flight {
  /** Since when an answer has been due, or 0. */
  waitingSince = 0;
  /** @type {Sent[]} */
  #sent = [];
  /** The table after each number of moves, for showing an undo. @type {Piles[]} */
  #earlier = [];
  #game;
  #listeners;

  /** @param {Game} game @param {Listeners} listeners */
  constructor(game, listeners) {
    this.#game = game;
    this.#listeners = listeners;
    this.follow(game);
  }

  get nextSeq() {
    return Math.max(this.#game.seq, (this.#sent.at(-1)?.seq ?? -1) + 1);
  }

  /** The moves that are sure to be legal after those in flight, if their cards are still there. */
  get followUps() {
    return this.#game.follow_ups?.[String(this.#sent.at(-1)?.event)] ?? [];
  }

  /** Takes each snapshot, whether it was an answer or a push. @param {Game} game */
  follow(game) {
    if (game.seq < this.#game.seq || game.seq > this.#game.seq + 1) this.#earlier = [];
    this.#game = game;
    this.#earlier[game.moves] = withSeenStock(game);
  }

  /** The piles and the count of moves to expect. They are not certain behind an event that has no preview. */
  foresee() {
    let [piles, moves, isCertain] = [withSeenStock(this.#game), this.#game.moves, true];
    const { effects, rules } = this.#game;
    for (const { event } of this.#sent.filter(({ seq }) => seq >= this.#game.seq)) {
      if (isMove(event)) {
        for (const step of effects?.[event] ?? [event]) piles = preview(piles, step, Number(rules.draw ?? 1));
        moves += 1;
      } else if (event === "undo" && this.#game.can_undo && this.#earlier[moves - 1]) piles = this.#earlier[--moves];
      else isCertain = false;
      // Where moves do more than they say, the server has said so only for those that are legal now.
      isCertain &&= !effects;
    }
    const shown = this.#game.piles?.s ?? [];
    const stock = piles.s?.map((card, index) => (shown[index] === card ? card : FACE_DOWN));
    return { piles: stock ? { ...piles, s: stock } : piles, moves, isCertain };
  }

  /** @param {string} event A move, or an action such as "undo". */
  send(event, offlineMs = 0) {
    const sent = { seq: this.nextSeq, event, offlineMs };
    this.#sent.push(sent);
    this.waitingSince ||= performance.now();
    this.#ask(sent);
  }

  /** @param {Sent} sent */
  async #ask(sent) {
    const { seq, event, offlineMs } = sent;
    const subject = { game: this.#game.game, seq, ...(offlineMs > 0 && { offline_ms: Math.round(offlineMs) }) };
    sent.isHeld = false;
    try {
      const game = await (isMove(event)
        ? server.ask("move", { ...subject, move: event })
        : server.ask(/** @type {"undo"} */ (event), subject));
      this.#sent = this.#sent.filter((other) => other !== sent);
      this.waitingSince = this.#sent.length && performance.now();
      for (const behind of this.#sent.filter((other) => other.isHeld)) this.#ask(behind);
      this.#listeners.onAnswer(game, event);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      sent.isHeld = true;
      if (sent !== this.#sent[0]) return;
      this.waitingSince = 0;
      this.#listeners.onRefusal(error, this.#sent.splice(0).length - 1);
    }
  }
}
