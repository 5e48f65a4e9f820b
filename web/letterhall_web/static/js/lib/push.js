// This browser's subscription to notices, which reach it with every page closed.

import { ApiError, api } from "./api.js";
import { recalled, remember } from "./browser-memory.js";
import { say } from "./sentences.js";

/** The player's own wish. A browser may drop a subscription by itself. */
const WANTED = "push";
const WORKER_PATIENCE_MS = 10_000;

/** An iPad says that it is a Mac. */
function isAppleHandheld() {
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
}

export function isBlocked() {
  return isSecureContext && window.Notification?.permission === "denied";
}

/** What keeps notices from working here, or null. */
export function obstacle() {
  if (!isSecureContext) {
    return say("Browsers show notices only from sites that use HTTPS, and this hall does not.");
  }
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    if (!isAppleHandheld())
      return say("This browser cannot show notices, at least in this window.");
    return matchMedia("(display-mode: standalone)").matches
      ? say("Notices need iOS or iPadOS 16.4 or later.")
      : say(
          "On an iPhone or iPad, notices need the installed app. Press Share, then Add to Home Screen, and sign in there with an account.",
        );
  }
  return isBlocked()
    ? say("This browser blocks notices from Letterhall. Allow them in its settings for this site.")
    : null;
}

export function isOn() {
  return recalled(WANTED) === true && !obstacle() && Notification.permission === "granted";
}

/** @param {string} message */
function failure(message) {
  return new ApiError({ code: "no_push", message });
}

/** @returns {Promise<PushManager>} */
function pushManager() {
  return new Promise((resolve, reject) => {
    navigator.serviceWorker.ready.then((registration) => resolve(registration.pushManager));
    setTimeout(reject, WORKER_PATIENCE_MS);
  });
}

/** @param {PushSubscription} subscription */
function keyOf({ options }) {
  const text = btoa(String.fromCharCode(...new Uint8Array(options.applicationServerKey ?? [])));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Gives the hall this browser's subscription, for whoever is signed in. */
async function subscribe() {
  const manager = await pushManager();
  const held = await manager.getSubscription();
  const { push_key } = await (held
    ? api("PUT", "/me/push", held.toJSON())
    : api("GET", "/me/notices"));
  if (held && keyOf(held) === push_key) return;
  // One that was made for another key, as before the hall lost its database, gets nothing.
  await held?.unsubscribe();
  const fresh = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: push_key });
  await api("PUT", "/me/push", fresh.toJSON());
}

/** Call it straight from a press, or Safari will not ask. Throws an ApiError that says why not. */
export async function turnOn() {
  if (obstacle() || (await Notification.requestPermission()) !== "granted") {
    throw failure(obstacle() ?? say("Notices stay off until you allow them."));
  }
  try {
    await subscribe();
  } catch (error) {
    if (error instanceof ApiError) throw error;
    throw failure(
      say("This browser could not reach its push service. A private window may not have one."),
    );
  }
  remember(WANTED, true);
}

export async function turnOff() {
  await api("DELETE", "/me/push");
  remember(WANTED, false);
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

/** A subscription ends with its session, so each page hands it to the present one. */
export function renewSubscription() {
  // The next page tries again.
  if (isOn()) subscribe().catch(() => {});
}

/** Takes down the notices of a game that the player now has in front of them. @param {string} id */
export async function clearNoticesOf(id) {
  if (document.hidden || !isOn()) return;
  const shown = await (await navigator.serviceWorker.getRegistration())?.getNotifications();
  for (const notice of shown ?? []) if (notice.tag.startsWith(id)) notice.close();
}
