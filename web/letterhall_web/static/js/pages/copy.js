import { toast } from "../lib/notices.js";

/** @param {HTMLInputElement} input @param {string} what */
export async function copyFrom(input, what) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain HTTP has no clipboard API, and a hall on a home network is plain HTTP.
    if (!document.execCommand("copy")) return toast(`${what} is selected, ready to copy.`);
  }
  toast(`${what} is copied.`);
}
