// Turns what the player means into moves. Draws and plain drags go out as they are made. Input that needs the
// list of legal moves waits for it, and keeps its place in the order.

import { server } from "../net/connection.js";
import { FACE_DOWN } from "../ui/faces.js";
import { feel } from "../ui/feel.js";
import { listed, t } from "../ui/language.js";
import { announce, toast } from "../ui/notices.js";
import { Flight } from "./flight.js";
import { isDraw, movesOf, notation, parse, relocate } from "./moves.js";
import { dropTarget, plainTarget } from "./targets.js";
import { cardName, changes, pileName } from "./words.js";

/**
 * @import { Game } from "../protocol"
 * @import { Scope } from "../ui/scope.js"
 * @import { Box } from "./geometry.js"
 * @import { Grip } from "./moves.js"
 * @import { Table } from "./table.js"
 */

/** After so long without an answer, input that would play or pass an unseen card is dropped. */
const STALLED_MS = 2000;

/**
 * Fires "move" with one as it is made, "change" when the game or the wait for it changes, and "resume" before
 * anything that needs the cards in sight.
 */
export class TableController extends EventTarget {
  /** When the last move was made. */
  movedAt = 0;
  /** How many moves one press of Undo takes back. */
  undoDepth = () => 1;
  /** Narrows the legal moves, as a lesson does. @type {{moves: string[], otherwise: string} | null} */
  only = null;
  /** A move that is pointed out, so that a tap on its card or its target plays it. @type {string | null} */
  suggested = null;
  /** The last move or other action that was answered. */
  lastMove = "";
  /** @type {{intent: () => void, isBlind?: boolean, mayGoAhead?: () => boolean}[]} */
  #queue = [];
  /** A card that waits to be told where to go. `loose` lets the target decide how many go. @type {(Grip & {loose?: boolean}) | null} */
  #picked = null;
  #scope;
  #flight;

  /** @param {Scope} scope @param {Table} table @param {Game} game */
  constructor(scope, table, game) {
    super();
    this.#scope = scope;
    this.table = table;
    this.game = game;
    this.#flight = new Flight(game, {
      onAnswer: (answer, event) => {
        this.lastMove = event;
        if (!scope.ended) this.accept(answer);
      },
      onRefusal: (refusal, behind) => scope.ended || this.#takeBack(refusal, behind),
    });
    table.show(game);
    const resume = async () => this.accept(await scope.ask("resume", { game: game.game }));
    scope.onPush("game", (pushed) => pushed.game === game.game && this.accept(pushed));
    scope.onReconnect(resume);
  }

  /** Since when an answer has been due, or 0. */
  get waitingSince() {
    return this.#flight.waitingSince;
  }

  get nextSeq() {
    return this.#flight.nextSeq;
  }

  /** As it will be once every move that has been made is answered. */
  get moves() {
    return this.#flight.foresee().moves;
  }

  /** Whether the game is on, and the player is in the middle of nothing. */
  get isAtRest() {
    const isHolding = Object.values(this.table.cards).some((pile) => pile.some((card) => card.held));
    return this.game.status === "playing" && !(this.#queue.length || this.#picked || this.only || isHolding);
  }

  get #piles() {
    return this.#flight.foresee().piles;
  }

  get #legal() {
    return this.game.legal.filter((move) => this.only?.moves.includes(move) ?? true);
  }

  /** @param {Game} game */
  accept(game) {
    const before = this.game;
    this.game = game;
    this.#flight.follow(game);
    if (game.seq < before.seq) {
      // A socket's snapshots never come out of order, so the server's store has failed over.
      this.#queue = [];
      toast(t("The server lost the last moves of this game. Play goes on from here."));
    }
    if (game.seq !== before.seq) {
      this.#pick(null);
      announce(changes(before.piles ?? {}, game.piles ?? {}, this.table.layout));
    }
    this.#goOn();
  }

  /** Plays a card's best move, or asks where, or answers that question. @param {Grip} touched @param {{asTargetOnly?: boolean}} [options] */
  tap(touched, { asTargetOnly = false } = {}) {
    if (this.#isDraw(touched)) return this.draw();
    const followUp = () =>
      this.#flight.followUps.find((move) => parse(move).source === touched.pile && this.#piles[touched.pile].length);
    const intent = () => (this.waitingSince ? this.#move(String(followUp())) : this.#tap(touched, asTargetOnly));
    this.#queue.push({ intent, isBlind: touched.card === FACE_DOWN, mayGoAhead: () => Boolean(followUp()) });
    this.#drain();
  }

  draw() {
    const turnsOver = () => "passes" in this.game.rules && this.#piles.w.length > 0;
    const mayGoAhead = () => "w" in this.#piles && (this.#piles.s.length > 0 || turnsOver());
    this.#queue.push({ intent: () => this.#draw(), isBlind: true, mayGoAhead });
    this.#drain();
  }

  /** @param {string} move */
  play(move) {
    this.whenReady(() => this.#legal.includes(move) && this.#move(move));
  }

  /** Plays a move that the server has said will be legal after those in flight. @param {string} move */
  playAhead(move) {
    this.#move(move);
  }

  /** For keys: picks a pile's card up, or puts the picked one down there. @param {string} pile @param {number} [index] */
  pickOrPut(pile, index) {
    if (this.#isDraw({ pile, index: 0, card: this.#piles[pile].at(-1) })) return this.draw();
    this.whenReady(() => {
      const picked = this.#picked;
      if (this.#putDown(pile)) return;
      if (picked && picked.pile !== pile) return this.#explain(picked, this.#moveMeant(picked, pile));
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
    return grip ? movesOf(this.#legal, this.#piles, grip).map((move) => parse(move, grip.pile).target) : [];
  }

  /** @param {Grip} touched @param {Box} where @param {() => void} release Gives the cards back to the table. */
  drop(touched, where, release) {
    const aim = () => {
      const [piles, { geometry, layout }] = [this.#piles, this.table];
      const grip = relocate(piles, touched);
      return grip && geometry && plainTarget(geometry, layout, piles, grip, where);
    };
    const intent = () => {
      release();
      this.#pick(null);
      const grip = relocate(this.#piles, touched);
      if (grip && this.waitingSince) return this.#move(notation(this.#piles, grip, String(aim())));
      const allowed = this.targetsOf(touched);
      const target = grip && this.table.geometry && dropTarget(this.table.geometry, where, grip.pile, allowed);
      const move = grip && movesOf(this.#legal, this.#piles, grip)[allowed.indexOf(String(target))];
      if (move) return this.#move(move);
      this.table.redraw();
      if (grip && target) this.#explain(grip, this.#moveMeant(grip, target));
    };
    this.#queue.push({ intent, mayGoAhead: () => Boolean(aim()) });
    this.#drain();
  }

  undo() {
    this.dispatchEvent(new Event("resume"));
    this.whenReady(() => {
      for (let left = Math.min(this.undoDepth(), this.game.undoable ?? 1); left > 0; left--) this.#flight.send("undo");
      if (this.game.can_undo) feel("move");
      this.#show();
    });
  }

  /** @param {"finish" | "resign"} action */
  act(action) {
    this.whenReady(() => this.#flight.send(action));
  }

  /** It goes out behind any moves in flight, even as the screen ends. @param {number} [offlineMs] */
  pause(offlineMs) {
    const { status, paused, from_deal } = this.game;
    const isRunning = (this.nextSeq > 0 || from_deal) && (!paused || this.waitingSince);
    if (status === "playing" && isRunning && this.#flight.foresee().isCertain) this.#flight.send("pause", offlineMs);
  }

  /** Runs `intent` once no move is in flight. @param {() => void} intent @param {boolean} [isBlind] It may play or pass an unseen card. */
  whenReady(intent, isBlind = false) {
    this.#queue.push({ intent, isBlind });
    this.#drain();
  }

  /** @param {Grip} touched */
  #isDraw({ pile, card }) {
    const mayPlay = card && this.table.layout.playsFromStock && !isDraw(this.suggested ?? "");
    return pile === "s" && !this.#moveOfPickedTo("s") && !mayPlay;
  }

  /** @param {Grip} touched @param {boolean} asTargetOnly */
  #tap(touched, asTargetOnly) {
    if (this.#putDown(touched.pile)) return;
    const grip = relocate(this.#piles, touched);
    if (this.#takeSuggestion(grip ?? touched, asTargetOnly)) return;
    if (this.#picked && touched.pile[0] === "f")
      return this.#explain(this.#picked, notation(this.#piles, this.#picked, touched.pile));
    if (asTargetOnly || !grip?.card) return this.#pick(null);
    const { asksWhere, whyNot } = this.table.layout;
    const moves = movesOf(this.#legal, this.#piles, grip).filter((move) => !isDraw(move));
    if (moves.length > 1 && asksWhere) return this.#pick(grip);
    if (moves.length > 0) return this.#move(moves[0]);
    if (grip.pile === "s") return this.#draw();
    if (grip.card === FACE_DOWN || this.table.isCovered(grip.pile))
      return this.#refuse(grip, t("Move the cards on top of it first."));
    if (grip.index < (this.table.outOfPlay[grip.pile] ?? 0))
      return this.#refuse(grip, t("That card was out of sight when the puzzle began, so it plays no part."));
    const meant = this.#columnThatWouldTake(grip);
    if (meant) return this.#explain(grip, notation(this.#piles, grip, meant));
    const why = grip.pile[0] !== "f" && whyNot?.(grip.card);
    this.#refuse(grip, why || t("The {card} has nowhere to go.", { card: cardName(grip.card) }));
  }

  #drain() {
    const isStalled = this.waitingSince && performance.now() - this.waitingSince > STALLED_MS;
    if (isStalled && this.#queue.at(-1)?.isBlind) {
      this.#queue.pop();
      return toast(t("Taps made while waiting for a card were not played."));
    }
    for (let [next] = this.#queue; next; [next] = this.#queue) {
      const mayGoAhead = () => !this.only && this.#flight.foresee().isCertain && next.mayGoAhead?.();
      if (this.waitingSince && !mayGoAhead()) return;
      this.#queue.shift();
      if (this.game.status === "playing") next.intent();
    }
  }

  #show() {
    this.table.show({ ...this.game, piles: this.#piles }, Boolean(this.waitingSince));
  }

  #goOn() {
    this.#show();
    this.#drain();
    this.dispatchEvent(new Event("change"));
  }

  /** The cards glide back. Waiting input was aimed at a table that never was. @param {{code: string, message: string}} refusal @param {number} behind */
  #takeBack({ code, message }, behind) {
    const count = behind + this.#queue.length;
    const why = code === "stale" ? t("The game had moved on elsewhere.") : message;
    const more = t("{count, plural, one {# later move was} other {# later moves were}} taken back too.", { count });
    this.#queue = [];
    for (const card of Object.values(this.table.cards).flat()) card.held = false;
    this.#refuse(null, count ? `${why} ${more}` : why);
    this.#goOn();
  }

  /** @param {Grip} touched @param {boolean} asTargetOnly */
  #takeSuggestion({ pile, index: at }, asTargetOnly) {
    const move = this.suggested;
    if (!move || !this.#legal.includes(move)) return false;
    const { source, target, count } = parse(move, pile);
    if (isDraw(move)) return false;
    const index = this.#piles[source].length - count;
    // A lesson lights up a whole pile, and a hint only its cards.
    const isItsCard = pile === source && !asTargetOnly && (at >= index || Boolean(this.only));
    const isItsTarget = pile === target && (at >= this.#piles[pile].length - 1 || Boolean(this.only));
    if (!isItsCard && !isItsTarget) return false;
    const grip = { pile: source, index, card: this.#piles[source][index] };
    // A lesson teaches the two taps that a real game will need.
    const hasChoice = this.table.layout.asksWhere && movesOf(this.game.legal, this.#piles, grip).length > 1;
    if (this.only && isItsCard && hasChoice) this.#pick(grip);
    else this.#move(move);
    return true;
  }

  /** Where cards go in pairs, one that is put on another is meant to pair with it. @param {Grip} grip @param {string} target */
  #moveMeant(grip, target) {
    const isPair = this.table.layout.playsFromStock && target[0] !== "f";
    return isPair ? `${grip.pile}+${target}` : notation(this.#piles, grip, target);
  }

  /** For a run that cannot move, so that the player hears why. @param {Grip} grip */
  #columnThatWouldTake({ pile, card = "" }) {
    const { goesOn } = this.table.layout;
    const columns = goesOn && pile[0] === "t" ? Object.keys(this.#piles).filter((name) => name[0] === "t") : [];
    const top = (/** @type {string} */ name) => this.#piles[name].at(-1);
    return columns.find((name) => name !== pile && (!top(name) || goesOn?.(card, String(top(name)))));
  }

  #draw() {
    const move = !this.#piles.w ? "s-t" : this.#piles.s.length > 0 ? "s-w" : "w-s";
    if (this.waitingSince || this.#legal.includes(move)) this.#move(move);
    else this.#explain({ pile: "s", index: this.#piles.s.length - 1 }, move);
  }

  #movesOfPicked() {
    const picked = this.#picked;
    if (!picked) return [];
    if (!picked.loose) return movesOf(this.#legal, this.#piles, picked);
    const moves = this.#legal.filter((move) => parse(move, picked.pile).source === picked.pile && move !== "w-s");
    // Where part of a run could go to an empty column too, the whole of it is meant.
    const isLongest = (/** @type {string} */ move) =>
      !moves.some((other) => parse(other).target === parse(move).target && parse(other).count > parse(move).count);
    // A cell is the last resort.
    return moves.filter(isLongest).sort((one, other) => Number(one.includes("-c")) - Number(other.includes("-c")));
  }

  /** @param {string} pile */
  #moveOfPickedTo(pile) {
    return this.#movesOfPicked().find((move) => parse(move, this.#picked?.pile).target === pile);
  }

  /** @param {string} pile */
  #putDown(pile) {
    const move = this.#moveOfPickedTo(pile);
    if (move) this.#move(move);
    return Boolean(move);
  }

  /** @param {Grip | null} grip */
  #pick(grip) {
    if (!grip && !this.#picked) return;
    this.#picked = grip;
    const targets = this.#movesOfPicked().map((move) => parse(move, grip?.pile).target);
    this.table.highlight(grip, targets);
    if (!grip?.card) return;
    const places = targets.map((pile) => pileName(pile, this.table.layout));
    const card = cardName(grip.card);
    const partners = this.#movesOfPicked()
      .filter((move) => move.includes("+"))
      .map((move) => cardName(String(this.#piles[parse(move, grip.pile).target].at(-1))));
    if (partners.length)
      return announce(
        t("Picked up {card}. It pairs with {cards}.", { card, cards: listed(partners, { type: "disjunction" }) }),
      );
    announce(
      places.length
        ? t("Picked up {card}. It can go to {places}.", { card, places: listed(places, { type: "disjunction" }) })
        : t("Picked up {card}. It can go nowhere.", { card }),
    );
  }

  /** @param {string} move */
  #move(move) {
    this.#pick(null);
    this.movedAt = performance.now();
    this.#flight.send(move);
    this.#show();
    feel(move === "w-s" ? "gather" : isDraw(move) ? "draw" : /-f|\+/.test(move) ? "home" : "move");
    this.dispatchEvent(new CustomEvent("move", { detail: move }));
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
    feel("refuse");
    const said = this.only?.otherwise ?? reason;
    if (said) toast(said);
  }
}
