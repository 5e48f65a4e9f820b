// A table before play. Once play begins the page reloads, and the server sends the board.

import { mountChat } from "../chat.js";
import { api } from "../lib/api.js";
import { openModal } from "../lib/dialog.js";
import { fill, find, isolate, pageData } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { announce, toast, toastError } from "../lib/notices.js";
import { personName } from "../lib/person.js";
import { say, sayWith } from "../lib/sentences.js";
import { currentPlayer, ensurePlayer } from "../lib/session.js";
import { catalogue } from "./catalogue.js";
import { offerLink } from "./copy.js";
import { keepingFocus, leaveFor, onPress, onSubmit, refusal } from "./forms.js";
import { completeNames } from "./name-search.js";
import { mountOptionsForm } from "./options-form.js";
import { pickOpponent } from "./seat-picker.js";
import { drawFixture, meansToLeave } from "./table-fixture.js";
import {
  hasFreeSeat,
  invitees,
  isInvited,
  isReady,
  leaveLabel,
  progress,
} from "./table-progress.js";
import { seatRows } from "./table-seats.js";
import { showSummary } from "./table-summary.js";

/** @import { GameView } from "../lib/types.js" */

/** @type {GameView} */
let view = pageData("game");
/** The last to leave closes the table, and should go home rather than be told so. */
let leaving = false;
/** The seat whose name the dialog asks for. */
let naming = 0;
let reportedRead = 0;
const game = catalogue[view.rules];
const chat = mountChat(find("#chat"));
const options = mountOptionsForm(find("#options", HTMLFormElement), view.rules);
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
  const opponent = await pickOpponent(game, {
    current,
    removable: seat && view.seats.length > 2,
    occupant: seat?.kind === "person" ? seat.name : seat?.invited,
  });
  if (!opponent || (opponent === "local" && current === "local")) return;
  // It names whoever the host saw, so that someone who has sat down since keeps their seat.
  const occupant = seat?.player_id ?? seat?.invited ?? "";
  await change("PUT", `seats/${index}`, { opponent, occupant });
  if (opponent === "local") askName(index);
}

/** The viewer's own, or that of someone on their device. @param {number} index */
function askName(index) {
  naming = index;
  const input = find("input", HTMLInputElement, nameDialog);
  input.value = view.seats[index].name ?? "";
  find("#name-title").textContent = index === view.you ? say("Your name") : say("Their name");
  openModal(nameDialog);
  input.select();
}

/** The chat lies open on this page, so what it shows to a viewer has been read. */
function markChatRead() {
  const id = view.chat.at(-1)?.id ?? 0;
  if (document.hidden || id <= Math.max(view.chat_read, reportedRead)) return;
  reportedRead = id;
  api("POST", `/games/${view.id}/chat/read`, { id }).catch(() => {
    reportedRead = 0;
  });
}

function draw() {
  const you = view.you === null ? null : view.seats[view.you];
  const isMember = currentPlayer()?.registered;
  const needsAccount = view.options.rated && !isMember;
  const hasRoom = hasFreeSeat(view) || isInvited(view);
  const rows = seatRows(view, {
    onChange: (index) => changeSeat(index).catch(toastError),
    onRename: askName,
  });
  keepingFocus(() => fill(find("#seats"), ...rows));
  const shown = {
    "#join": !you && hasRoom && !needsAccount,
    "#needs-account": !you && hasRoom && needsAccount,
    "#invited": isInvited(view),
    "#decline": isInvited(view),
    "#kept": !you && !isMember && !isInvited(view) && invitees(view),
    "#invitation": you && view.seats.some((seat) => seat.kind === "open"),
    "#known-as": you && !you.registered,
    "#by-name": hasFreeSeat(view),
    "#add-seat": you?.host && !view.is_rematch && view.seats.length < game.most_players,
    "#change-options": you?.host,
    "#seated": you,
    "#table-chat": you,
  };
  for (const [selector, show] of Object.entries(shown)) find(selector).hidden = !show;
  find("#progress").classList.toggle("is-waiting", isReady(view));
  const start = find("#start");
  start.ariaDisabled = `${Boolean(you?.ready)}`;
  start.textContent = you?.ready ? say("You are ready") : say("Start");
  find("#leave").textContent = leaveLabel(view);
  const status = find("#progress");
  if (status.textContent !== progress(view)) status.textContent = progress(view);
  find("#kept p").textContent = say("This table keeps a seat for {names}.", {
    names: invitees(view),
  });
  const [name, host] = [you, view.seats.find((seat) => seat.host)].map(
    (seat) => seat && personName(seat, { pressable: false }),
  );
  fill(find("#known-as span"), ...sayWith("They will see you as {name}.", { name }));
  if (!view.tournament) fill(find("#host"), ...sayWith("Hosted by {host}", { host }));
  showSummary(game, view.options, !view.tournament);
  drawFixture(view);
  chat.update(view);
  markChatRead();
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
    if (isNew) announce(say("{name} sat down.", { name: isolate(name ?? "") }));
  }
  if (before.you !== null && view.you === null) {
    toast(say("You no longer have a seat at this table."));
  } else if (isInvited(before) && !isInvited(view) && view.you === null) {
    toast(say("A seat is no longer kept for you."));
  } else if (isReady(before) && !isReady(view)) {
    toast(say("The table changed, so press Start again."));
  }
  draw();
}

onSubmit("#join", async ({ name }) => {
  await ensurePlayer(name?.trim());
  await change("POST", "join");
  find("#start").focus();
});

onSubmit("#rename", async ({ name }) => {
  if (naming === view.you) {
    await ensurePlayer(name.trim());
    update(await api("GET", `/games/${view.id}`));
  } else {
    await change("PUT", `seats/${naming}`, { opponent: "local", name: name.trim(), occupant: "" });
  }
  nameDialog.close();
});

completeNames(find("#invite input", HTMLInputElement));
onSubmit("#invite", async ({ name }, form) => {
  const before = view.seats.map((seat) => seat.invited);
  await change("POST", "invite", { name: name.trim() });
  const invited = view.seats.find((seat) => !before.includes(seat.invited))?.invited;
  if (!invited)
    throw refusal(say("{name} already has a seat at this table.", { name: isolate(name) }));
  form.reset();
  toast(say("{name} will find your invitation under My games.", { name: isolate(invited) }));
});

onSubmit("#options", async () => {
  await change("PUT", "options", options.readChecked());
  optionsDialog.close();
});

onPress("#change-options", async () => {
  options.write(view.options);
  openModal(optionsDialog);
});

onPress("#leave, #decline", async () => {
  if (!(await meansToLeave(view))) return;
  leaving = true;
  try {
    await api("POST", `/games/${view.id}/leave`);
  } catch (error) {
    leaving = false;
    update(await api("GET", `/games/${view.id}`));
    throw error;
  }
  await leaveFor(view.tournament ? `/tournaments/${view.tournament.id}` : "/");
});

onPress("#change-name", async () => askName(view.you ?? 0));
onPress("#start", () => change("POST", "start"));
onPress("#add-seat", () => changeSeat(view.seats.length));
onPress("[data-close]", async (button) => button.closest("dialog")?.close());

document.addEventListener("visibilitychange", markChatRead);
offerLink(`/games/${view.id}`);
const subscription = live(`/games/${view.id}/live`, {
  onMessage: (message) => update(message.game),
  // The table is gone, and the server's own page says so best.
  onError: ({ code, message }) =>
    code === "not_found" ? location.reload() : toast(message, "error"),
});
draw();
