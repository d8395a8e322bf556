// Turns what the player means into moves. One move is in flight at a time; input made meanwhile
// waits for the next list of legal moves. Only input aimed at a card not yet seen is dropped, if the wait is long.

import { Refusal, server } from "../net/connection.js";
import { FACE_DOWN } from "../ui/faces.js";
import { listed, t } from "../ui/language.js";
import { announce, toast } from "../ui/notices.js";
import { sound } from "../ui/sound.js";
import { movesOf, notation, parse, preview, relocate } from "./moves.js";
import { dropTarget } from "./targets.js";
import { cardName, changes, pileName } from "./words.js";

/**
 * @import { Game } from "../protocol"
 * @import { Scope } from "../ui/scope.js"
 * @import { Box } from "./geometry.js"
 * @import { Grip } from "./moves.js"
 * @import { Table } from "./table.js"
 */

const BLIND_INPUT_MS = 1000;

/** Fires "change" when the game, or the wait for it, changes. */
export class TableController extends EventTarget {
  /** When the move in flight was made, or 0. */
  waitingSince = 0;
  /** Narrows the legal moves, as a lesson does. @type {{moves: string[], otherwise: string} | null} */
  only = null;
  /** A move that is pointed out, so that a tap on its card or its target plays it. @type {string | null} */
  suggested = null;
  /** Whether the last action was an undo, or brought a card down from a foundation. */
  tookBack = false;
  /** The last move or other action that was sent. */
  lastMove = "";
  /** @type {{intent: () => void, expiresAt: number}[]} */
  #queue = [];
  /** A card that waits to be told where to go. `loose` lets the target decide how many go. @type {(Grip & {loose?: boolean}) | null} */
  #picked = null;
  #scope;

  /** @param {Scope} scope @param {Table} table @param {Game} game */
  constructor(scope, table, game) {
    super();
    this.#scope = scope;
    this.table = table;
    this.game = game;
    table.show(game);
    const resume = async () => this.accept(await scope.ask("resume", { game: game.game }));
    scope.onPush("game", (pushed) => pushed.game === game.game && this.accept(pushed));
    scope.onReconnect(resume);
  }

  /** Whether the game is on, and the player is in the middle of nothing. */
  get isIdle() {
    const isHolding = Object.values(this.table.cards).some((pile) => pile.some((card) => card.held));
    return this.game.status === "playing" && !(this.waitingSince || this.#picked || this.only || isHolding);
  }

  get #piles() {
    return this.game.piles ?? {};
  }

  get #legal() {
    return this.game.legal.filter((move) => this.only?.moves.includes(move) ?? true);
  }

  /** @param {Game} game */
  accept(game) {
    const before = this.game;
    this.game = game;
    if (game.seq < before.seq) {
      // A socket's snapshots never come out of order, so the server's store has failed over.
      this.#queue = [];
      toast(t("The server lost the last moves of this game. Play goes on from here."));
    }
    if (game.seq !== before.seq) {
      this.#pick(null);
      announce(changes(before.piles ?? {}, this.#piles, this.table.layout));
    }
    if (game.seq !== before.seq || !this.waitingSince) this.table.show(game);
    this.dispatchEvent(new Event("change"));
  }

  /** Plays a card's best move, or asks where, or answers that question. @param {Grip} touched @param {{asTargetOnly?: boolean}} [options] */
  tap(touched, { asTargetOnly = false } = {}) {
    this.whenReady(
      () => {
        if (this.#putDown(touched.pile)) return;
        if (touched.pile === "s") return this.#draw();
        const grip = relocate(this.#piles, touched);
        if (this.#takeSuggestion(grip?.pile ?? touched.pile, asTargetOnly)) return;
        if (this.#picked && touched.pile[0] === "f")
          return this.#explain(this.#picked, notation(this.#piles, this.#picked, touched.pile));
        if (asTargetOnly || !grip?.card) return this.#pick(null);
        const moves = movesOf(this.#legal, this.#piles, grip);
        if (moves.length > 1 && this.table.layout.asksWhere) return this.#pick(grip);
        if (moves.length > 0) return this.#move(moves[0]);
        const meant = this.#columnThatWouldTake(grip);
        if (meant) return this.#explain(grip, notation(this.#piles, grip, meant));
        this.#refuse(
          grip,
          grip.card === FACE_DOWN
            ? t("Move the cards on top of it first.")
            : t("The {card} has nowhere to go.", { card: cardName(grip.card) }),
        );
      },
      touched.card === FACE_DOWN || touched.pile === "s",
    );
  }

  /** @param {string} move */
  play(move) {
    this.whenReady(() => this.#legal.includes(move) && this.#move(move));
  }

  /** For keys: picks a pile's card up, or puts the picked one down there. @param {string} pile @param {number} [index] */
  pickOrPut(pile, index) {
    this.whenReady(() => {
      const picked = this.#picked;
      if (pile === "s") return this.#draw();
      if (this.#putDown(pile)) return;
      if (picked && picked.pile !== pile) return this.#explain(picked, notation(this.#piles, picked, pile));
      const [best] = picked ? this.#movesOfPicked() : [];
      if (best) return this.#move(best);
      const at = index ?? this.#piles[pile].length - 1;
      const grip = { pile, index: at, card: this.#piles[pile][at], loose: index === undefined };
      this.#pick(grip.card && !picked ? grip : null);
    }, true);
  }

  /** Sends the picked card to a foundation, or else any card that can go. */
  sendHome() {
    this.whenReady(() => {
      const move = (this.#picked ? this.#movesOfPicked() : this.#legal).find((move) => parse(move).target[0] === "f");
      if (move) this.#move(move);
      else
        this.#refuse(
          this.#picked,
          this.#picked ? t("That card cannot go to a foundation yet.") : t("No card can go to a foundation yet."),
        );
    }, true);
  }

  sendToCell() {
    this.whenReady(() => {
      const move = this.#movesOfPicked().find((move) => parse(move).target[0] === "c");
      if (move) this.#move(move);
      else this.#refuse(this.#picked, this.#picked ? t("That card cannot go to a cell.") : t("Pick a card up first."));
    });
  }

  letGo() {
    this.whenReady(() => this.#pick(null));
  }

  /** The piles that a card may go to, as far as is known yet. @param {Grip} touched */
  targetsOf(touched) {
    const grip = !this.waitingSince && relocate(this.#piles, touched);
    return grip ? movesOf(this.#legal, this.#piles, grip).map((move) => parse(move).target) : [];
  }

  /** @param {Grip} touched @param {Box} where @param {() => void} release Gives the cards back to the table. */
  drop(touched, where, release) {
    this.whenReady(() => {
      release();
      this.#pick(null);
      const grip = relocate(this.#piles, touched);
      const allowed = this.targetsOf(touched);
      const target = grip && this.table.geometry && dropTarget(this.table.geometry, where, grip.pile, allowed);
      if (grip && target && allowed.includes(target)) return this.#move(notation(this.#piles, grip, target));
      this.table.redraw();
      if (grip && target) this.#explain(grip, notation(this.#piles, grip, target));
    });
  }

  /** @param {"undo" | "finish" | "resign" | "pause"} action */
  act(action) {
    this.whenReady(() => {
      this.tookBack ||= action === "undo";
      this.lastMove = action;
      this.#await(server.ask(action, { game: this.game.game, seq: this.game.seq }));
    });
  }

  /** Runs `intent` once no move is in flight. @param {() => void} intent @param {boolean} [isBlind] It may play or pass an unseen card. */
  whenReady(intent, isBlind = false) {
    this.#queue.push({ intent, expiresAt: isBlind ? performance.now() + BLIND_INPUT_MS : Infinity });
    this.#drain();
  }

  #drain() {
    if (this.waitingSince) return;
    const fresh = this.#queue.filter(({ expiresAt }) => performance.now() < expiresAt);
    if (fresh.length < this.#queue.length) toast(t("Taps made while waiting for a card were not played."));
    this.#queue = fresh;
    while (!this.waitingSince && this.#queue.length > 0) {
      const waiting = this.#queue.shift();
      if (this.game.status === "playing") waiting?.intent();
    }
  }

  /** @param {string} pile @param {boolean} asTargetOnly */
  #takeSuggestion(pile, asTargetOnly) {
    const move = this.suggested;
    if (!move || !this.#legal.includes(move)) return false;
    const { source, target, count } = parse(move);
    const isItsCard = pile === source && !asTargetOnly;
    if (source === "s" || target === "s" || !(isItsCard || pile === target)) return false;
    const index = this.#piles[source].length - count;
    const grip = { pile: source, index, card: this.#piles[source][index] };
    // A lesson teaches the two taps that a real game will need.
    const hasChoice = this.table.layout.asksWhere && movesOf(this.game.legal, this.#piles, grip).length > 1;
    if (this.only && isItsCard && hasChoice) this.#pick(grip);
    else this.#move(move);
    return true;
  }

  /** For a run that cannot move, so that the player hears why. @param {Grip} grip */
  #columnThatWouldTake({ pile, card = "" }) {
    const { goesOn } = this.table.layout;
    const columns = goesOn && pile[0] === "t" ? Object.keys(this.#piles).filter((name) => name[0] === "t") : [];
    const top = (/** @type {string} */ name) => this.#piles[name].at(-1);
    return columns.find((name) => name !== pile && (!top(name) || goesOn?.(card, String(top(name)))));
  }

  #draw() {
    const move = this.#piles.s.length > 0 ? "s-w" : "w-s";
    if (this.#legal.includes(move)) this.#move(move);
    else this.#explain({ pile: "s", index: this.#piles.s.length - 1 }, move);
  }

  #movesOfPicked() {
    const picked = this.#picked;
    if (!picked) return [];
    if (!picked.loose) return movesOf(this.#legal, this.#piles, picked);
    const moves = this.#legal.filter((move) => parse(move).source === picked.pile && parse(move).target !== "s");
    // Where part of a run could go to an empty column too, the whole of it is meant.
    const isLongest = (/** @type {string} */ move) =>
      !moves.some((other) => parse(other).target === parse(move).target && parse(other).count > parse(move).count);
    // A cell is the last resort.
    return moves.filter(isLongest).sort((one, other) => Number(one.includes("-c")) - Number(other.includes("-c")));
  }

  /** @param {string} pile */
  #putDown(pile) {
    const move = this.#movesOfPicked().find((move) => parse(move).target === pile);
    if (move) this.#move(move);
    return Boolean(move);
  }

  /** @param {Grip | null} grip */
  #pick(grip) {
    if (!grip && !this.#picked) return;
    this.#picked = grip;
    const targets = this.#movesOfPicked().map((move) => parse(move).target);
    this.table.highlight(grip, targets);
    if (!grip?.card) return;
    const places = targets.map((pile) => pileName(pile, this.table.layout));
    const card = cardName(grip.card);
    announce(
      places.length
        ? t("Picked up {card}. It can go to {places}.", { card, places: listed(places, { type: "disjunction" }) })
        : t("Picked up {card}. It can go nowhere.", { card }),
    );
  }

  /** @param {string} move */
  #move(move) {
    this.#pick(null);
    this.tookBack = move[0] === "f";
    this.lastMove = move;
    this.table.showPiles(preview(this.#piles, move, this.table.draw));
    sound(parse(move).target[0] === "f" ? "home" : "move");
    this.#await(server.ask("move", { game: this.game.game, seq: this.game.seq, move }));
  }

  /** @param {Promise<Game>} answer */
  async #await(answer) {
    this.waitingSince = performance.now();
    try {
      const game = await answer;
      this.waitingSince = 0;
      if (!this.#scope.ended) this.accept(game);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.waitingSince = 0;
      if (!this.#scope.ended)
        this.#refuse(null, error.code === "stale" ? t("The game had moved on elsewhere.") : error.message);
    }
    if (this.#scope.ended) return;
    this.table.show(this.game);
    this.#drain();
    this.dispatchEvent(new Event("change"));
  }

  /** Only the server knows the rules, so it is asked for the reason. @param {Grip} grip @param {string} move */
  #explain(grip, move) {
    if (this.#legal.includes(move)) return this.#move(move); // such as the waste dragged onto the empty stock
    this.#refuse(grip, "");
    if (this.only || !server.online) return;
    this.#scope
      .ask("move", { game: this.game.game, seq: this.game.seq, move })
      .catch((refusal) => toast(refusal.message));
  }

  /** @param {Grip | null} grip @param {string} reason */
  #refuse(grip, reason) {
    this.#pick(null);
    for (const card of grip ? this.table.gripped(grip) : []) card.shake();
    sound("refuse");
    const said = this.only?.otherwise ?? reason;
    if (said) toast(said);
  }
}
