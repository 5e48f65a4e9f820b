// Quiet sounds, made on the spot so that there is nothing to download.

import { recalled, remember } from "../../lib/browser-memory.js";

/** Each is a row of pitches, in hertz. */
const TUNES = {
  tile: [300],
  move: [392],
  yourTurn: [523, 659],
  refused: [220, 185],
  hurry: [880, 880],
  over: [523, 659, 784],
};
const NOTE_SECONDS = 0.11;
const VOLUME = 0.06;

/** @type {AudioContext | undefined} */
let audio;
let muted = recalled("muted") === true;

/** @param {keyof typeof TUNES} tune */
export function playSound(tune) {
  // Browsers refuse sound until the visitor has touched the page.
  if (muted || navigator.userActivation?.hasBeenActive === false) return;
  // Starting the audio takes a while, so the frame in hand goes first.
  setTimeout(() => sound(tune), 20);
}

/** @param {keyof typeof TUNES} tune */
function sound(tune) {
  audio ??= new AudioContext();
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + (tune === "tile" ? 0.5 : 2) * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}

/** @param {HTMLElement} button */
export function enableMute(button) {
  button.ariaPressed = String(muted);
  button.addEventListener("click", () => {
    muted = !muted;
    remember("muted", muted);
    button.ariaPressed = String(muted);
    playSound("move");
  });
}
