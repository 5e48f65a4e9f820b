// What counts as a double tap. The guards against one must agree, or a control that one of them has
// just made ready would still lose its tap to another.

/** @typedef {{clientX: number, clientY: number, timeStamp: number}} Tap */

export const DOUBLE_TAP_MS = 500;
const FINGER_PIXELS = 24;

/**
 * @param {Tap} tap
 * @param {Tap} earlier
 */
export function isRepeatOf(tap, earlier) {
  const distance = Math.hypot(tap.clientX - earlier.clientX, tap.clientY - earlier.clientY);
  return tap.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS && distance < FINGER_PIXELS;
}
