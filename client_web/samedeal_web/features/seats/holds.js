// Screens that a race or a round must not take the player away from.

/** @typedef {"table" | "bigScreen"} Kind A table is one whose game counts. */

/** @type {Set<{kind: Kind, isOn: () => boolean}>} */
const holds = new Set();

/** Returns what ends the hold. @param {Kind} kind @param {() => boolean} isOn */
export function holdScreen(kind, isOn) {
  const hold = { kind, isOn };
  holds.add(hold);
  return () => holds.delete(hold);
}

/** @param {Kind} kind */
export const isHeldBy = (kind) => [...holds].some((hold) => hold.kind === kind && hold.isOn());
