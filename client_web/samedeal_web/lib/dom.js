// Builds elements. Text only ever goes in as text.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class. A function named "onclick" listens for "click".
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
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
 * Replaces an element's children. If they would look the same, the old ones stay, and keep focus and touches.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const wanted = nodes(children);
  const old = [...element.childNodes];
  if (old.length === wanted.length && old.every((node, index) => node.isEqualNode(wanted[index]))) return;
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...wanted);
  if (!focused || focused.isConnected) return;
  const twin = [...element.querySelectorAll(focused.tagName)].find((other) => identity(other) === identity(focused));
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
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
    : h("button", { ...attributes, type: "button", onclick: () => action() }, content);
}

/** Someone's name, kept from turning the text around it. @param {string} text */
export const name = (text) => h("bdi", "name", text);

/** @param {{id: string, name: string}} player */
export function avatar(player) {
  const hue = [...player.id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return h("span", { class: "avatar", "aria-hidden": "true", "--hue": hue }, [...player.name][0].toUpperCase());
}

/** @param {number} home */
export const meter = (home) => h("span", { class: "meter", "aria-hidden": "true", "--share": home / 52 });

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
