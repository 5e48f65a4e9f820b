// Brief movements, all left out for people who ask for reduced motion.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
export function animate(element, keyframes, timing) {
  if (!reduced.matches)
    element.animate(keyframes, { easing: "ease-out", fill: "backwards", ...timing });
}

/**
 * Sets down the tiles of a move, one after another.
 * @param {Element[]} tiles
 */
export function land(tiles) {
  tiles.forEach((tile, index) => {
    const dropping = [{ transform: "translateY(-25%) scale(1.3)" }, { transform: "none" }];
    animate(tile, dropping, { duration: 220, delay: index * 35, fill: "none" });
  });
}

/** @param {Element} element */
export function shake(element) {
  const swings = [0, -5, 5, -3, 3, 0].map((pixels) => ({ translate: `${pixels}px 0` }));
  animate(element, swings, { duration: 300 });
}
