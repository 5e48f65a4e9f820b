// Runs what a button or form asks for, once at a time, and shows a refusal where it happened.

import { ApiError } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { toastError } from "../lib/notices.js";
import "./stray-taps.js";

/**
 * @param {Element} button
 * @param {() => Promise<unknown>} work
 * @param {(error: unknown) => void} [onError]
 */
export async function whileBusy(button, work, onError = toastError) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    onError(error);
  } finally {
    button.ariaBusy = null;
  }
}

/**
 * Goes to another page. Whatever waits for this stays busy until Back returns here.
 * @param {string} path
 */
export function leaveFor(path) {
  location.assign(path);
  return new Promise((resolve) => window.addEventListener("pageshow", resolve, { once: true }));
}

/** A refusal that the page makes itself. @param {string} message */
export function refusal(message) {
  return new ApiError({ code: "bad_request", message });
}

/**
 * Does nothing if the page lacks the button, as many show only to some visitors.
 * @param {string} selector
 * @param {(button: HTMLElement) => Promise<unknown>} work
 */
export function onPress(selector, work) {
  for (const button of document.querySelectorAll(selector)) {
    if (!(button instanceof HTMLElement)) continue;
    button.addEventListener("click", () => whileBusy(button, () => work(button)));
  }
}

/**
 * A refusal goes in the form's `.problem`, until something is changed. What was typed stays.
 * @param {string} selector
 * @param {(fields: Record<string, string>, form: HTMLFormElement, button: Element | null) => Promise<unknown>} work
 */
export function onSubmit(selector, work) {
  const form = document.querySelector(selector);
  if (!(form instanceof HTMLFormElement)) return;
  const problem = find(".problem", HTMLElement, form);
  form.addEventListener("input", () => problem.replaceChildren());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    const fields = Object.fromEntries(Array.from(new FormData(form), ([k, v]) => [k, `${v}`]));
    whileBusy(
      event.submitter ?? form,
      () => work(fields, form, event.submitter),
      (error) => {
        if (!(error instanceof ApiError)) throw error;
        problem.textContent = error.message;
        problem.scrollIntoView({ block: "nearest" });
      },
    );
  });
}

/**
 * Redraws part of a page, and gives the focus back to the element with the same `data-key`.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const key = document.activeElement?.getAttribute("data-key");
  draw();
  const again = key && document.querySelector(`[data-key="${key}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
