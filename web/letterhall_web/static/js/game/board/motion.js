// Brief movements, all left out for people who ask for reduced motion.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
export function animate(element, keyframes, timing) {
  if (reduced.matches) return null;
  return element.animate(keyframes, { easing: "ease-out", fill: "backwards", ...timing });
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

/**
 * Turns over the tiles that changed hands.
 * @param {Element[]} tiles
 */
export function flip(tiles) {
  tiles.forEach((tile, index) => {
    const turning = [{ scale: "1 1" }, { scale: "0.05 1.08" }, { scale: "1 1" }];
    animate(tile, turning, { duration: 320, delay: index * 45, easing: "ease-in-out" });
  });
}

/**
 * A ripple through the tiles, for a win.
 * @param {Element[]} tiles
 */
export function cheer(tiles) {
  tiles.forEach((tile, index) => {
    const hop = ["0 0", "0 -22%", "0 0"].map((translate) => ({ translate }));
    animate(tile, hop, { duration: 380, delay: 250 + (600 * index) / tiles.length });
  });
}

/**
 * Lets a label rise in its host for a moment.
 * @param {Element} host
 * @param {HTMLElement} label
 */
export function float(host, label) {
  const rest = { translate: "0 0", scale: 1 };
  const rising = [{ translate: "0 10px", scale: 0.6 }, { ...rest, offset: 0.1 }, rest];
  const animation = animate(label, rising, { duration: 1800 });
  if (!animation) return;
  label.ariaHidden = "true";
  host.append(label);
  animation.onfinish = () => label.remove();
}

/**
 * Brings an element to its place from where another lies.
 * @param {Element} element
 * @param {Element} origin
 */
export function fly(element, origin) {
  const [to, from] = [element, origin].map((each) => each.getBoundingClientRect());
  const shift = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
  const path = [`${shift} scale(${from.width / to.width})`, "none"];
  const keyframes = path.map((transform) => ({ transform, transformOrigin: "0 0" }));
  animate(element, keyframes, { duration: 180 });
}
