// The one socket. It greets, notices a dead connection, reconnects, and resends what was not answered.

import { LANGUAGE, t } from "../ui/language.js";
import { address, decodedPath } from "../ui/site.js";
import { recall, remember } from "../ui/storage.js";
import { SLOW, TAKES_A_KEY, UNSAFE_TO_RESEND } from "./requests.js";

/** @import { AnswerTo, Day, Messages, Player, Requests } from "../protocol" */

/**
 * @typedef {{request: {type: string, id: number, deal?: {winnable?: boolean} | null}, sent: boolean, isStalled?: boolean, resolve: Function, reject: Function}} Waiting
 */

const PING_AFTER_MS = 3000;
const DEAD_AFTER_MS = 5000;
const LONGEST_BACKOFF_MS = 5000;
// Most requests are answered in order, so a ping waits behind a slow one, such as one that needs the solver.
const SLOW_PATIENCE_MS = 90_000;
const RETRY_MS = 700;

/** @param {Waiting} waiting */
const isSlow = ({ request }) => SLOW.has(request.type) || Boolean(request.deal?.winnable);

/** @param {Messages["error"]} error */
const endsTheWelcome = ({ code, reason }) => code === "bad_token" || reason === "invite_only";

/** `crypto.randomUUID` is missing over plain HTTP. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The socket that boot.js opened while the scripts were on their way, the first time. */
function takeEarlySocket() {
  const socket = Reflect.get(window, "earlySocket");
  Reflect.deleteProperty(window, "earlySocket");
  return socket instanceof WebSocket && socket.readyState <= WebSocket.OPEN ? socket : undefined;
}

export class Refusal extends Error {
  /** @param {{code: string, reason: string, message: string, params?: Record<string, unknown>}} error */
  constructor({ code, reason, message, params = {} }) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.params = params;
  }
}

const newSocket = () => new WebSocket(location.origin.replace("http", "ws") + address("/ws"));

const dropped = () =>
  new Refusal({
    code: "unavailable",
    reason: "connection_dropped",
    message: t("The connection dropped. Please try again."),
  });

/** On a socket of its own, since the server soon closes one that has no player. @param {object} request @returns {Promise<any>} */
const askAsStranger = (request) =>
  new Promise((resolve, reject) => {
    const socket = newSocket();
    socket.onopen = () => {
      socket.send(JSON.stringify({ type: "hello", protocol: 1, language: LANGUAGE })); // It is refused, but sets the language.
      socket.send(JSON.stringify({ ...request, id: 1 }));
    };
    socket.onmessage = ({ data }) => {
      const answer = JSON.parse(data);
      if (!answer.re) return;
      if (answer.type === "error") reject(new Refusal(answer));
      else resolve(answer);
      socket.close();
    };
    socket.onclose = () => reject(dropped());
  });

/**
 * Fires each pushed message by its type, and then every push and answer as "message".
 * It also fires "online", "offline", "refused", "stranger", "identity", "named" and "account".
 */
class Connection extends EventTarget {
  online = false;
  /** The player was refused or deleted, and only a reload opens another socket. */
  stopped = false;
  /** @type {Player} */
  player = { id: "", name: "" };
  /** @type {string | null} */
  publicUrl = null;
  release = "";
  /** @type {Day} */
  day = { date: "1970-01-01", ends_at: Infinity, time_zone: "UTC" };
  nameIsGenerated = false;
  /** Why a private site has given this browser no player. Only signing in works then. */
  strangerBecause = "";
  #hasGreeted = false;
  #isOutage = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, Waiting>} */
  #waiting = new Map();
  #nextId = 1;
  /** Sockets lost since the last welcome. */
  failures = 0;
  #retryTimer = 0;
  #lastHeard = 0;
  /** Since when a greeting or a ping has gone unanswered, or 0. */
  #silentSince = 0;
  #clockOffset = 0;
  token = "";
  isPrivate = false;
  #inCookie = "";
  /** @type {(message: any) => Promise<void> | undefined} */
  #prepare = () => undefined;

  /** @param {(message: any) => Promise<void> | undefined} prepare What a message has to wait for, if anything. */
  start(prepare) {
    this.#prepare = prepare;
    this.#open();
    setInterval(() => this.#checkAlive(), 500);
    const wake = () => (this.#socket ? this.#checkAlive() : this.#open());
    addEventListener("online", wake);
    addEventListener("offline", () => this.#socket && this.#ping());
    addEventListener("storage", () => {
      const token = recall("token");
      if (token && this.token && token !== this.token) location.reload(); // another tab has signed in
    });
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  /** Whether the server is there, but has said that it can take no move. */
  get isDown() {
    return this.online && (this.#isOutage || [...this.#waiting.values()].some((waiting) => waiting.isStalled));
  }

  get silenceMs() {
    return performance.now() - this.#lastHeard;
  }

  /** Does not wait for the next try, for when a clock may be running. */
  reconnectNow() {
    if (!this.#socket) this.#open();
  }

  /** The server's time. The device's own clock plays no part. */
  now() {
    return performance.now() + this.#clockOffset;
  }

  /**
   * Resolves with the answer, however many reconnections that takes, or rejects with a Refusal.
   * @template {keyof Requests} Type
   * @param {Type} type
   * @param {Omit<Requests[Type], "type">} fields
   * @returns {Promise<Messages[AnswerTo[Type]]>}
   */
  ask(type, fields) {
    if (this.strangerBecause) return askAsStranger({ ...fields, type });
    return new Promise((resolve, reject) => {
      const key = TAKES_A_KEY.has(type) ? { key: newKey() } : {};
      const waiting = { request: { ...key, ...fields, type, id: this.#nextId++ }, sent: false, resolve, reject };
      this.#waiting.set(waiting.request.id, waiting);
      this.#send(waiting);
    });
  }

  /** Makes this browser another player's, or with null nobody's, from the next page load. @param {string | null} token */
  async become(token) {
    this.#stop();
    if (token) remember("formerToken", recall("token"));
    remember("token", token);
    await this.#setCookie(token ?? "none");
  }

  /** @param {string} token */
  async #setCookie(token) {
    if (token === this.#inCookie) return;
    try {
      const answer = await fetch(address("/cookie"), { headers: { "X-Samedeal-Token": token } });
      if ((await answer.text()).trim() === "ok") this.#inCookie = token;
    } catch {
      // The next greeting tries again.
    }
  }

  #stop() {
    this.stopped = true;
    this.#closeSocket();
  }

  #closeSocket() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.online = this.#hasGreeted = false;
  }

  /** @param {string} name */
  async rename(name) {
    this.player = (await this.ask("rename", { name })).player;
    this.nameIsGenerated = false;
    this.#fire("identity");
    this.#fire("named");
  }

  #open() {
    clearTimeout(this.#retryTimer);
    if (this.stopped || this.strangerBecause) return;
    const socket = takeEarlySocket() ?? newSocket();
    this.#socket = socket;
    this.#silentSince = performance.now();
    socket.onopen = () => this.#hello();
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => this.#onLost();
    if (socket.readyState === WebSocket.OPEN) this.#hello();
  }

  #hello() {
    this.#silentSince = performance.now();
    this.#socket?.send(
      JSON.stringify({
        type: "hello",
        protocol: 1,
        token: recall("token"),
        replaces: recall("formerToken"),
        invite: /^\/(?:race|event|club|invite)\/([^/]+)/i.exec(decodedPath())?.[1],
        cookie: true,
        unordered: true,
        notices: true,
        language: LANGUAGE,
      }),
    );
    // The server takes requests in order, so waiting for the welcome would only cost a round trip.
    this.#hasGreeted = true;
    const cutOff = { offline_ms: Math.round(this.silenceMs) };
    for (const waiting of this.#waiting.values()) {
      if ("seq" in waiting.request) Object.assign(waiting.request, cutOff); // A practice clock leaves it out.
      this.#send(waiting);
    }
  }

  #onLost() {
    this.#closeSocket();
    for (const [id, waiting] of this.#waiting) {
      if (waiting.sent && UNSAFE_TO_RESEND.has(waiting.request.type)) {
        this.#waiting.delete(id);
        waiting.reject(dropped());
      }
      waiting.sent = false;
    }
    // The jitter spreads out a crowd that a restarting server has just let go.
    const backoff = Math.min(LONGEST_BACKOFF_MS, 600 * 2 ** this.failures++);
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#open(), backoff * (0.2 + 0.8 * Math.random()));
    this.#fire("offline");
  }

  #checkAlive() {
    if (!this.#socket) return;
    const now = performance.now();
    const patience = [...this.#waiting.values()].some(isSlow) && this.online ? SLOW_PATIENCE_MS : DEAD_AFTER_MS;
    if (this.#silentSince && now - this.#silentSince > patience) this.#onLost();
    else if (now - this.#lastHeard > PING_AFTER_MS) this.#ping();
  }

  #ping() {
    if (!this.online || this.#silentSince) return;
    this.#silentSince = performance.now();
    this.#socket?.send('{"type":"ping"}');
  }

  /** @param {Waiting} waiting */
  #send(waiting) {
    if (!this.#hasGreeted || waiting.sent) return;
    waiting.sent = true;
    this.#socket?.send(JSON.stringify(waiting.request));
  }

  /** @param {Messages[keyof Messages]} message */
  #hear(message) {
    this.#lastHeard = performance.now();
    this.#silentSince = 0;
    if ("now" in message) this.#clockOffset = message.now - performance.now();
    // Those that wait for one thing keep their order, and hold up no others.
    const [preparing, socket] = [this.#prepare(message), this.#socket];
    if (preparing) preparing.then(() => socket === this.#socket && this.#receive(message));
    else this.#receive(message);
  }

  /** @param {Messages[keyof Messages]} message */
  #receive(message) {
    if (message.type === "welcome" || message.type === "pong") this.day = message.day;
    const waiting = this.#waiting.get(Number(message.re));
    if (waiting) this.#settle(waiting, message);
    else if (message.type === "welcome") this.#welcome(message);
    else if (message.type === "error" && (!this.online || endsTheWelcome(message))) this.#onRefused(message);
    else if (message.type === "notice") this.#onNotice(message);
    else this.#fire(message.type, message);
    this.#fire("message", message);
  }

  /** @param {Messages["notice"]} notice */
  async #onNotice({ about }) {
    if (about === "outage" || about === "outage_over") this.#isOutage = about === "outage";
    if (about === "outage_over") this.#fire("online"); // Every clock and time limit has to be read again.
    if (about !== "account") return;
    const account = await this.ask("account", {});
    const isRenamed = account.player.name !== this.player.name;
    [this.player, this.nameIsGenerated] = [account.player, account.name_is_generated];
    if (isRenamed) this.#fire("identity");
    this.#fire("account", account);
  }

  /** @param {Messages["welcome"]} welcome */
  #welcome(welcome) {
    this.token = welcome.token;
    remember("token", welcome.token);
    remember("formerToken", null);
    this.#setCookie(welcome.token);
    Object.assign(this, { player: welcome.player, publicUrl: welcome.public_url, release: welcome.release });
    this.online = true;
    this.isPrivate = welcome.invite_only;
    this.#isOutage = false;
    this.nameIsGenerated = welcome.name_is_generated;
    this.failures = 0;
    this.#fire("identity");
    this.#fire("online");
  }

  /** @param {Messages["error"]} error */
  #onRefused(error) {
    if (error.code === "unavailable") return this.#onLost();
    if (error.reason === "invite_only" || error.reason === "wrong_invite") {
      this.strangerBecause = error.message;
      this.#closeSocket();
      return this.#fire("stranger");
    }
    this.#stop(); // asking again would get the same answer
    this.#fire("refused", error);
  }

  /** @param {Waiting} waiting @param {Messages[keyof Messages]} answer */
  #settle(waiting, answer) {
    if (answer.type === "error") {
      const mayPass = answer.reason === "store_unreachable" && !UNSAFE_TO_RESEND.has(waiting.request.type);
      const wait = mayPass ? RETRY_MS * (1 + Math.random()) : (answer.retry_after_ms ?? Infinity);
      if (wait < LONGEST_BACKOFF_MS) {
        waiting.sent = false;
        waiting.isStalled = mayPass;
        setTimeout(() => this.#waiting.has(waiting.request.id) && this.#send(waiting), wait);
        return;
      }
    }
    this.#waiting.delete(waiting.request.id);
    if (answer.type === "error") waiting.reject(new Refusal(answer));
    else waiting.resolve(answer);
  }

  /** @param {string} type @param {unknown} [detail] */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export const server = new Connection();
