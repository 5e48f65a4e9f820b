// A table before play. Once play begins the page reloads, and the server sends the board.

import { mountChat } from "../chat.js";
import { api } from "../lib/api.js";
import { fill, find, isolate, pageData } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { announce, toast, toastError } from "../lib/notices.js";
import { currentPlayer, ensurePlayer } from "../lib/session.js";
import { plural } from "../lib/wording.js";
import { catalogue } from "./catalogue.js";
import { copyFrom } from "./copy.js";
import { keepingFocus, onPress, onSubmit } from "./forms.js";
import { mountOptionsForm } from "./options-form.js";
import { pickOpponent } from "./seat-picker.js";
import { seatRows } from "./table-seats.js";
import { showSummary } from "./table-summary.js";

/** @import { GameView } from "../lib/types.js" */

/** @type {GameView} */
let view = pageData("game");
/** The last to leave closes the table, and should go home rather than be told so. */
let leaving = false;
const game = catalogue[view.rules];
const chat = mountChat(find("#chat"));
const options = mountOptionsForm(find("#options", HTMLFormElement), view.rules);
const link = find("#link", HTMLInputElement);
const optionsDialog = find("#options-dialog", HTMLDialogElement);
const nameDialog = find("#name-dialog", HTMLDialogElement);

/** @param {"POST" | "PUT"} method @param {string} path @param {object} [body] */
async function change(method, path, body) {
  update(await api(method, `/games/${view.id}/${path}`, body));
}

/** @param {number} index */
async function changeSeat(index) {
  const seat = view.seats[index];
  const current = seat && (seat.level ?? seat.kind);
  const opponent = await pickOpponent(game, { current, removable: seat && view.seats.length > 2 });
  if (opponent) await change("PUT", `seats/${index}`, { opponent });
}

function askName() {
  const input = find("input", HTMLInputElement, nameDialog);
  input.value = currentPlayer()?.name ?? "";
  nameDialog.showModal();
  input.select();
}

/** Whether a seat is free, and not kept for someone else. */
function hasRoom() {
  const name = currentPlayer()?.name;
  return view.seats.some(({ kind, invited }) => kind === "open" && (!invited || invited === name));
}

/** @param {GameView} table */
function isReady({ you, seats }) {
  return you !== null && seats[you].ready;
}

/** What the table waits for, in a sentence. */
function progress() {
  const open = view.seats.filter((seat) => seat.kind === "open").length;
  const unready = view.seats.filter((seat) => seat.kind === "person" && !seat.ready);
  if (view.you === null) {
    return hasRoom() ? "A seat is free." : "The table is full. Stay to watch the game.";
  }
  if (open) {
    const advice = isReady(view) ? "Play begins when all are ready." : "You can press Start now.";
    return `Waiting for ${plural(open, "more player")}. ${advice}`;
  }
  if (!view.seats[view.you].ready) return "Everyone is here. Press Start when you are ready.";
  return `Waiting for ${unready.map((seat) => isolate(seat.name ?? "")).join(", ")} to press Start.`;
}

function draw() {
  const you = view.you === null ? null : view.seats[view.you];
  const needsAccount = view.options.rated && !currentPlayer()?.registered;
  const rows = seatRows(game, view, {
    onChange: (index) => changeSeat(index).catch(toastError),
    onRename: askName,
  });
  keepingFocus(() => fill(find("#seats"), ...rows));
  const shown = {
    "#join": !you && hasRoom() && !needsAccount,
    "#needs-account": !you && hasRoom() && needsAccount,
    "#invitation": you && view.seats.some((seat) => seat.kind === "open"),
    "#known-as": you && !you.registered,
    "#by-name": hasRoom(),
    "#add-seat": you?.host && view.seats.length < game.most_players,
    "#change-options": you?.host,
    "#seated": you,
    "#table-chat": you,
  };
  for (const [selector, show] of Object.entries(shown)) find(selector).hidden = !show;
  find("#progress").classList.toggle("is-waiting", isReady(view));
  const start = find("#start");
  start.ariaDisabled = `${Boolean(you?.ready)}`;
  start.textContent = you?.ready ? "You are ready" : "Start";
  if (find("#progress").textContent !== progress()) find("#progress").textContent = progress();
  find("#known-as bdi").textContent = you?.name ?? "";
  find("#host").textContent = view.seats.find((seat) => seat.host)?.name ?? "";
  showSummary(game, view.options);
  chat.update(view);
}

/** @param {GameView} latest */
function update(latest) {
  if (leaving || latest.version < view.version) return;
  const before = view;
  view = latest;
  if (view.status !== "waiting") {
    subscription.close();
    return before.status === "waiting" && location.reload();
  }
  for (const { name, player_id } of view.seats) {
    const isNew = player_id && !before.seats.some((seat) => seat.player_id === player_id);
    if (isNew) announce(`${isolate(name ?? "")} sat down.`);
  }
  if (before.you !== null && view.you === null) toast("You no longer have a seat at this table.");
  else if (isReady(before) && !isReady(view)) toast("The table changed, so press Start again.");
  draw();
}

onSubmit("#join", async ({ name }) => {
  await ensurePlayer(name?.trim());
  await change("POST", "join");
  find("#start").focus();
});

onSubmit("#rename", async ({ name }) => {
  await ensurePlayer(name.trim());
  nameDialog.close();
  update(await api("GET", `/games/${view.id}`));
});

onSubmit("#invite", async ({ name }, form) => {
  await change("POST", "invite", { name: name.trim() });
  form.reset();
  toast(`${isolate(name)} will find your invitation under My games.`);
});

onSubmit("#options", async () => {
  await change("PUT", "options", options.readChecked());
  optionsDialog.close();
});

onPress("#change-options", async () => {
  options.write(view.options);
  optionsDialog.showModal();
});

onPress("#leave, #decline", async () => {
  leaving = true;
  try {
    await api("POST", `/games/${view.id}/leave`);
  } catch (error) {
    leaving = false;
    update(await api("GET", `/games/${view.id}`));
    throw error;
  }
  location.assign("/");
});

onPress("#change-name", async () => askName());
onPress("#start", () => change("POST", "start"));
onPress("#add-seat", () => changeSeat(view.seats.length));
onPress("#copy", (button) => copyFrom(link, button));
onPress("[data-close]", async (button) => button.closest("dialog")?.close());
// Closing the share sheet rejects, and is no fault.
onPress("#share", () => navigator.share({ url: link.value }).catch(() => {}));

link.value = `${location.origin}/games/${view.id}`;
link.addEventListener("focus", () => link.select());
find("#share").hidden = !("share" in navigator);
const subscription = live(`/games/${view.id}/live`, {
  onMessage: (message) => update(message.game),
  // The table is gone, and the server's own page says so best.
  onError: ({ code, message }) =>
    code === "not_found" ? location.reload() : toast(message, "error"),
});
draw();
