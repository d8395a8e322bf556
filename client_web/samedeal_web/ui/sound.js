// Quiet tones, made on the spot. Off unless the player switches them on.

import { isOn } from "./storage.js";

const TUNES = { move: [330], home: [660, 880], refuse: [150], tick: [520], win: [523, 659, 784, 1047] };
const NOTE_S = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (!isOn("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_S;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.06, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_S);
  }
}
