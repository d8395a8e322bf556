// A lifetime for a screen or a part of one: what it listens to, watches and times ends with it.

import { server } from "../net/connection.js";

/** @import { AskWatch, Messages } from "../protocol" */

export class Scope {
  #controller = new AbortController();
  signal = this.#controller.signal;

  end() {
    this.#controller.abort();
  }

  get ended() {
    return this.signal.aborted;
  }

  /** @param {() => unknown} cleanUp */
  onEnd(cleanUp) {
    this.signal.addEventListener("abort", () => cleanUp());
  }

  child() {
    const child = new Scope();
    this.signal.addEventListener("abort", () => child.end(), { signal: child.signal });
    return child;
  }

  /**
   * @template {keyof Messages} Type
   * @param {Type} type
   * @param {(message: Messages[Type]) => unknown} listener
   */
  onPush(type, listener) {
    this.listen(server, type, (event) => listener(event.detail));
  }

  /** @param {EventTarget} target @param {string} type @param {(event: any) => unknown} listener */
  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.signal });
  }

  /** Subscriptions end with a socket, so each new one needs them made again. @param {() => unknown} resubscribe */
  onReconnect(resubscribe) {
    this.listen(server, "online", resubscribe);
  }

  /** @param {Omit<AskWatch, "type">} subject */
  unwatchAtEnd(subject) {
    this.onEnd(() => server.online && server.ask("unwatch", subject));
  }

  /** @param {number} ms @param {() => unknown} tick */
  every(ms, tick) {
    const timer = setInterval(tick, ms);
    this.onEnd(() => clearInterval(timer));
  }

  /** @param {number} ms @param {() => unknown} action */
  after(ms, action) {
    setTimeout(() => this.ended || action(), ms);
  }

  /**
   * Like `server.ask`, but an answer that comes after the end is never delivered.
   * @type {typeof server.ask}
   */
  ask = (type, fields) =>
    new Promise((resolve, reject) => {
      server.ask(type, fields).then(
        (answer) => this.ended || resolve(answer),
        (refusal) => this.ended || reject(refusal),
      );
    });
}
