// What the browser remembers. Where storage is blocked, it is remembered until the page closes.

import { ROOT } from "./site.js";

/** @type {Map<string, string | null>} */
const fallback = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`samedeal${ROOT}.${key}`) ?? fallback.get(key) ?? null;
  } catch {
    return fallback.get(key) ?? null;
  }
}

/** @param {string} key @param {string | null} value */
export function remember(key, value) {
  fallback.set(key, value);
  try {
    if (value === null) localStorage.removeItem(`samedeal${ROOT}.${key}`);
    else localStorage.setItem(`samedeal${ROOT}.${key}`, value);
  } catch {
    // The fallback has it.
  }
}

/** @typedef {"theme" | "fourColour" | "leftHanded" | "sound" | "hideGhosts" | "autoHome" | "largeFaces"} Preference */

/** @param {Preference} preference */
export const isOn = (preference) => recall(preference) === "on";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.addEventListener("change", applyPreferences);

/** Puts the preferences where the style sheets and the tables look for them. */
export function applyPreferences() {
  const root = document.documentElement;
  const theme = recall("theme") ?? "auto";
  root.classList.toggle("dark", theme === "auto" ? darkSystem.matches : theme === "dark");
  root.classList.toggle("four-colour", isOn("fourColour"));
  root.classList.toggle("left-handed", isOn("leftHanded"));
  Object.assign(root.dataset, { back: recall("back") ?? "blue", felt: recall("felt") ?? "green" });
  dispatchEvent(new Event("preferences"));
}
