// While the player's latest games are being reviewed, waits for a missed turn to turn up.

import { ApiError, api } from "../lib/api.js";

const POLL_MS = 1500;

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  try {
    const { due, searching } = await api("GET", "/me/practice");
    if (due || !searching) break;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "unauthenticated") break;
  }
}
location.reload();
