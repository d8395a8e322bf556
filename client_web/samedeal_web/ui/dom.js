// Builds elements. Text only ever goes in as text.

import morphdom from "../vendor/morphdom.js";
import { t } from "./language.js";
import { address } from "./site.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Attributes */
/** @typedef {(event: any) => unknown} Listener */

export const DOUBLE_TAP_MS = 500;

/** Each property, such as "onclick", that `h` has set on any element. @type {Set<string>} */
const handlers = new Set();
/** What an element was when it was drawn, since a browser may translate it later. @type {WeakMap<Node, {key?: string, text: string | null}>} */
const drawn = new WeakMap();
/** Buttons whose action has not settled. @type {WeakSet<Element>} */
const working = new WeakSet();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class. A function named "onclick" listens for "click".
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") listen(element, name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if ((name === "href" || name === "src") && value) element.setAttribute(name, address(String(value)));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children
    .flat()
    .filter((child) => child !== false && child != null && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/** @param {Element} element @param {string} name @param {Listener} listener */
function listen(element, name, listener) {
  handlers.add(name);
  // The result is dropped, since false would cancel the event.
  Object.assign(element, { [name]: (/** @type {Event} */ event) => void listener(event) });
}

/**
 * Makes an element's children look like these, in place, so that focus, typing and a touch under way go on.
 * The new nodes may be thrown away. One that must be used as it is needs a `data-key` that nothing there has.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const [fresh, focused] = [document.createElement("div"), document.activeElement];
  fresh.append(...nodes(children));
  noteHowDrawn(fresh);
  if (!needsChildren(element, fresh)) return;
  if (!element.hasChildNodes()) return element.append(...fresh.childNodes);
  morphdom(element, fresh, {
    childrenOnly: true,
    getNodeKey: (node) => (node === element ? undefined : drawn.get(node)?.key),
    onBeforeElUpdated: takeOver,
    onBeforeElChildrenUpdated: needsChildren,
  });
  // A node that is moved loses its focus.
  if (focused instanceof HTMLElement && document.activeElement === document.body)
    focused.focus({ preventScroll: true });
}

/** A control or a player's row is only ever updated to itself, so a tap cannot land on another. @param {Element} root */
function noteHowDrawn(root) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const one of [root, ...root.querySelectorAll("*")]) {
    const player = one.closest("[data-player]")?.getAttribute("data-player");
    const label = one.matches("a, button") && (one.getAttribute("href") ?? one.ariaLabel ?? one.textContent);
    const name = one.getAttribute("data-key") ?? (label ? `${player} ${label}` : one.getAttribute("data-player"));
    if (name !== null) counts.set(name, (counts.get(name) ?? 0) + 1);
    drawn.set(one, { key: name === null ? undefined : `${name} ${counts.get(name)}`, text: one.textContent });
  }
}

/** False for words that the browser has translated, and that have not changed. @param {Element} old @param {Element} fresh */
function needsChildren(old, fresh) {
  const [before, text] = [drawn.get(old), drawn.get(fresh)?.text ?? null];
  drawn.set(old, { ...before, text });
  return before?.text !== text || !old.querySelector(":scope > font");
}

/** Returns whether the library should update `old`, which keeps whatever its user has done to it. @param {HTMLElement} old @param {HTMLElement} fresh */
function takeOver(old, fresh) {
  for (const name of handlers) Reflect.set(old, name, Reflect.get(fresh, name));
  // The page's policy refuses a style that is set as an attribute.
  if (old.style.cssText !== fresh.style.cssText) old.style.cssText = fresh.style.cssText;
  if (working.has(old)) fresh.ariaDisabled = "true";
  if (old instanceof HTMLDetailsElement) fresh.toggleAttribute("open", old.open);
  return !(old.matches("input,select,textarea") && old.isEqualNode(fresh));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...SVGElement} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} name */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/**
 * A button, or a link that looks like one.
 * @param {string} label
 * @param {string | (() => unknown)} action
 * @param {{kind?: string, icon?: string}} [options]
 */
export function button(label, action, { kind = "", icon: picture } = {}) {
  const content = [picture && icon(picture), h("span", {}, label)];
  const attributes = { class: `button ${kind}`, title: kind.includes("bare") && label };
  return typeof action === "string"
    ? h("a", { ...attributes, href: action }, content)
    : h("button", { ...attributes, type: "button", onclick: (event) => pressOnce(event, action) }, content);
}

/**
 * An action that returns a promise is not begun again until that has settled, nor by a double tap.
 * @param {Event} event
 * @param {() => unknown} action
 */
export async function pressOnce({ currentTarget: pressed }, action) {
  if (!(pressed instanceof Element) || pressed.getAttribute("aria-disabled") === "true") return;
  const outcome = action();
  if (!(outcome instanceof Promise)) return;
  pressed.setAttribute("aria-disabled", "true");
  working.add(pressed);
  await Promise.allSettled([outcome, new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS))]);
  working.delete(pressed);
  pressed.removeAttribute("aria-disabled");
  return outcome;
}

/** @type {Map<string, string>} */
const SERVERS_NAMES = new Map([
  ["Easy bot", t("Easy bot")],
  ["Medium bot", t("Medium bot")],
  ["Hard bot", t("Hard bot")],
  ["Former player", t("Former player")],
  ["Private player", t("Private player")],
]);

/** Everyone is sent the same name for a bot, or a deleted or private player, so it is translated here. @param {string} text */
export const localName = (text) => SERVERS_NAMES.get(text) ?? text;

/** Someone's name, kept from turning the text around it. @param {string} text */
export const name = (text) => h("bdi", { class: "name", translate: "no" }, localName(text));

/** @param {{id: string, name: string}} player */
export function avatar(player) {
  const hue = [...player.id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return h(
    "span",
    { class: "avatar", translate: "no", "aria-hidden": "true", "--hue": hue },
    [...new Intl.Segmenter().segment(localName(player.name))][0].segment.toUpperCase(),
  );
}

/** @param {number} progress From 0 to 100. */
export const meter = (progress) => h("span", { class: "meter", "aria-hidden": "true", "--share": progress / 100 });

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
