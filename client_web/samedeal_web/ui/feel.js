// What a move sounds and feels like. Each sound is made on the spot, from bursts of filtered noise.

import { prefersReducedMotion } from "./dom.js";
import { isOn, recall } from "./storage.js";

/** @typedef {[atS: number, lengthS: number, fromHz: number, toHz: number, volume: number, swellS?: number]} Burst */

/** Paper sliding over cloth. @param {number} at @returns {Burst} */
const slide = (at) => [at, 0.13, 2600, 1300, 0.16, 0.05];
/** A corner that snaps, and the table under it. @param {number} at @param {number} [volume] @returns {Burst[]} */
const snap = (at, volume = 0.5) => [
  [at, 0.025, 4200, 3000, volume],
  [at, 0.07, 260, 140, 2 * volume],
];
/** @param {number} at @param {number} cards @param {number} step @returns {Burst[]} */
const riffle = (at, cards, step) =>
  Array.from({ length: cards }, (_, n) => [at + step * n * (1 - n / cards / 3), 0.02, 2400 + 40 * n, 2000, 0.3]);

/** @satisfies {Record<string, Burst[]>} */
const SOUNDS = {
  draw: [[0, 0.06, 1800, 5200, 0.22, 0.04], ...snap(0.06, 0.3)],
  move: [slide(0), ...snap(0.12, 0.35)],
  home: [slide(0), ...snap(0.12, 0.6)],
  gather: [slide(0), ...riffle(0.04, 9, 0.02), ...snap(0.24)],
  deal: riffle(0, 28, 0.022),
  refuse: [0, 0.11].map((at) => /** @type {Burst} */ ([at, 0.08, 190, 110, 1.2])),
  tick: snap(0),
  streak: [[0.03, 0.22, 700, 900, 0.9]],
  win: [...riffle(0, 52, 0.024), [0.9, 0.5, 900, 3800, 0.2, 0.3], ...riffle(1.5, 52, 0.014), ...snap(2.1, 0.7)],
};
/** @type {Partial<Record<keyof typeof SOUNDS, number[]>>} */
const VIBRATIONS = { move: [8], home: [14], streak: [10, 40, 16], refuse: [12, 60, 12], win: [20, 70, 20, 70, 60] };

/** A sound that had to wait longer for audio to start would come with the wrong thing. */
const TOO_LATE_MS = 300;

/** @type {{context: AudioContext, noise: AudioBuffer} | undefined} */
let audio;

export const canVibrate = () => "vibrate" in navigator && matchMedia("(pointer: coarse)").matches;
export const vibrates = () => (recall("vibration") ?? (prefersReducedMotion() ? "off" : "on")) === "on";

/** No two cards sound quite alike, unless a pitch is given. @param {keyof typeof SOUNDS} what */
export function feel(what, pitch = 0.9 + 0.2 * Math.random()) {
  if (navigator.userActivation?.hasBeenActive === false) return; // Until then a browser allows neither.
  const pattern = VIBRATIONS[what];
  if (pattern && canVibrate() && vibrates()) navigator.vibrate(pattern);
  unlockAudio();
  if (isOn("sound")) for (const burst of SOUNDS[what]) play(burst, pitch);
}

/** WebKit starts audio only within a tap, and a countdown comes long after the last one. */
export function unlockAudio() {
  if (!isOn("sound")) return;
  audio ??= startAudio();
  if (audio.context.state !== "running") audio.context.resume();
}

function startAudio() {
  const context = new AudioContext();
  const noise = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
    0,
  );
  return { context, noise };
}

/** @param {Burst} burst @param {number} pitch */
async function play([atS, lengthS, fromHz, toHz, volume, swellS = 0.002], pitch) {
  const [askedAt, { context, noise }] = [performance.now(), /** @type {NonNullable<typeof audio>} */ (audio)];
  if (context.state !== "running") await context.resume();
  if (performance.now() - askedAt > TOO_LATE_MS) return;
  const start = context.currentTime + atS;
  const source = new AudioBufferSourceNode(context, { buffer: noise });
  const filter = new BiquadFilterNode(context, { type: "bandpass", Q: 0.9 });
  const level = new GainNode(context, { gain: 0 });
  filter.frequency.setValueAtTime(fromHz * pitch, start).exponentialRampToValueAtTime(toHz * pitch, start + lengthS);
  level.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + swellS)
    .exponentialRampToValueAtTime(0.001, start + lengthS);
  source.connect(filter).connect(level).connect(context.destination);
  source.start(start, Math.random() / 3, lengthS);
}
