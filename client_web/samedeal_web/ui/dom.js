// Builds elements. Text only ever goes in as text.

import { t } from "./language.js";
import { address } from "./site.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Attributes */
/** @typedef {(event: any) => unknown} Listener */
/** @typedef {{node: Node, markup: string, elements: Element[]}} Filled A child, as it was when `fill` got it. */

export const DOUBLE_TAP_MS = 500;

/** @type {WeakMap<Element, Record<string, Listener>>} */
const listeners = new WeakMap();
/** @type {WeakMap<Element, Filled[]>} */
const filled = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class. A function named "onclick" listens for "click".
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") setListeners(element, { ...listeners.get(element), [name.slice(2)]: value });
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

/**
 * Replaces an element's children. One that would look the same stays, so that it keeps its focus and any touch
 * under way, and takes over the new one's listeners.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const before = filled.get(element) ?? [];
  const after = nodes(children).map((node, index) => reuse(before[index], describe(node), element));
  filled.set(element, after);
  // A browser that translates the page swaps text nodes for its own, which must then be left alone.
  const isUnchanged = after.length === before.length && after.every((child, index) => child === before[index]);
  if (isUnchanged && element.hasChildNodes() === after.length > 0) return;

  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const wanted = after.map((child) => child.node);
  for (const node of [...element.childNodes]) if (!wanted.includes(node)) node.remove();
  for (const [index, node] of wanted.entries())
    if (element.childNodes[index] !== node) element.insertBefore(node, element.childNodes[index] ?? null);
  if (!focused || focused.isConnected) return;
  const twin = [...element.querySelectorAll(focused.tagName)].find((other) => identity(other) === identity(focused));
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @param {Node} node @returns {Filled} */
const describe = (node) =>
  node instanceof Element
    ? { node, markup: node.outerHTML, elements: [node, ...node.querySelectorAll("*")] }
    : { node, markup: `text ${node.textContent}`, elements: [] };

/** @param {Filled | undefined} old @param {Filled} fresh @param {Element} parent */
function reuse(old, fresh, parent) {
  if (old?.markup !== fresh.markup || !old.elements.every((element) => parent.contains(element))) return fresh;
  for (const [index, element] of old.elements.entries()) setListeners(element, listeners.get(fresh.elements[index]));
  return old;
}

/** @param {Element} element @param {Record<string, Listener>} [byType] */
function setListeners(element, byType = {}) {
  listeners.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, callListener);
}

/** @this {Element} @param {Event} event */
function callListener(event) {
  listeners.get(this)?.[event.type]?.(event);
}

/** @param {Element} element */
const identity = (element) => element.getAttribute("href") ?? element.ariaLabel ?? element.textContent;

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
  await Promise.allSettled([outcome, new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS))]);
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
