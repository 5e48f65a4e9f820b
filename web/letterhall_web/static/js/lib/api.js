// The JSON API, called with the session cookie.

import { find } from "./dom.js";
import { say } from "./sentences.js";

const TIMEOUT_MS = 20_000;

/** A refusal, with a message fit to show. Its code is "offline" if no answer came. */
export class ApiError extends Error {
  /**
   * @param {{code: string, message: string, words?: string[]}} error
   * @param {number} [status]
   * @param {number} [retryAfter] seconds
   */
  constructor({ code, message, words = [] }, status = 0, retryAfter = 0) {
    super(message);
    this.code = code;
    this.words = words;
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

export function unreachable() {
  const message = say("Letterhall cannot be reached. Check your connection and try again.");
  return new ApiError({ code: "offline", message });
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, url, body) {
  const token = find("meta[name=csrf-token]", HTMLMetaElement).content;
  let response;
  let reply;
  try {
    response = await fetch(url, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRF-Token": token },
      body: method === "GET" ? null : JSON.stringify(body ?? {}),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    reply = isJson && response.status !== 204 ? await response.json() : null;
  } catch {
    throw unreachable();
  }
  if (response.ok) return reply;
  // A proxy in front of a stopped server answers with a page of its own.
  const fallback = {
    code: "unavailable",
    message: say("Letterhall is not answering. Try again soon."),
  };
  const retryAfter = Number(response.headers.get("Retry-After"));
  throw new ApiError(reply?.error ?? fallback, response.status, retryAfter);
}

/**
 * Calls the API and returns its reply, or throws an ApiError.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path what follows /api/v1
 * @param {object} [body]
 */
export function api(method, path, body) {
  return request(method, `/api/v1${path}`, body);
}

/** An id that makes a request safe to repeat. `randomUUID` is missing on plain HTTP. */
export function requestId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
