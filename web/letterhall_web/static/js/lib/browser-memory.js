// What this browser remembers. Where storage is refused or full, the page does without.

/**
 * @param {string} key
 * @returns {unknown}
 */
export function recalled(key) {
  try {
    return JSON.parse(localStorage.getItem(`letterhall.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`letterhall.${key}`, JSON.stringify(value));
  } catch {
    // It only lasts until the next reload, then.
  }
}
