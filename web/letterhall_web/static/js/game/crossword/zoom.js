// Double-tap zoom, for a board whose squares are smaller than a fingertip.

import { animate } from "../board/motion.js";

const SCALE = 2;
const DOUBLE_TAP_MS = 280;
const DOUBLE_TAP_PIXELS = 20;
const WIDEST_ZOOMABLE = 520;

export class Zoom {
  #frame;
  #tap = { x: 0, y: 0, time: Number.NEGATIVE_INFINITY, byFinger: false, isSecond: false };
  #waiting = 0;

  /** @param {HTMLElement} frame The scrolling window on the board. */
  constructor(frame) {
    this.#frame = frame;
    frame.addEventListener("pointerup", ({ clientX: x, clientY: y, timeStamp, pointerType }) => {
      const last = this.#tap;
      const isSecond =
        !last.isSecond &&
        timeStamp - last.time < DOUBLE_TAP_MS &&
        Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
      const canZoom = this.#isZoomed || frame.clientWidth < WIDEST_ZOOMABLE;
      this.#tap = { x, y, time: timeStamp, byFinger: pointerType === "touch" && canZoom, isSecond };
    });
    frame.addEventListener("keydown", () => {
      this.#tap.byFinger = false;
    });
  }

  get #isZoomed() {
    return this.#frame.classList.contains("is-zoomed");
  }

  /**
   * Tells a tap from a double tap, which zooms.
   * @param {boolean} waits Hold `single` back until no second tap can follow.
   * @param {() => void} single
   * @param {() => void} double
   */
  sort(waits, single, double) {
    if (this.#tap.byFinger && this.#tap.isSecond) {
      clearTimeout(this.#waiting);
      this.#toggle();
      double();
    } else if (this.#tap.byFinger && waits) {
      this.#waiting = setTimeout(single, DOUBLE_TAP_MS);
    } else {
      single();
    }
  }

  reset() {
    this.#frame.classList.remove("is-zoomed");
  }

  #toggle() {
    const frame = this.#frame;
    if (!frame.classList.toggle("is-zoomed")) return;
    // The tapped square stays under the finger.
    const { left, top } = frame.getBoundingClientRect();
    const [x, y] = [this.#tap.x - left, this.#tap.y - top];
    frame.scrollTo(x * (SCALE - 1), y * (SCALE - 1));
    const transformOrigin = `${x * SCALE}px ${y * SCALE}px`;
    const growing = [1 / SCALE, 1].map((scale) => ({ scale, transformOrigin }));
    for (const board of frame.children) animate(board, growing, { duration: 160 });
  }
}
