/**
 * One value that lasts from page to page in this tab. With storage switched off it is always null.
 * @param {string} key
 */
export function tabMemory(key) {
  return {
    /** @returns {any} */
    get() {
      try {
        return JSON.parse(sessionStorage.getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    set(value) {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // It is only forgotten.
      }
    },
  };
}
