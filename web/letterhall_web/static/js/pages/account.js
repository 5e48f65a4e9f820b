import { api } from "../lib/api.js";
import { confirmDialog, openModal } from "../lib/dialog.js";
import { find, pageData } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { RELATION_CHANGED } from "../lib/person.js";
import { say, sayCounted } from "../lib/sentences.js";
import { currentPlayer } from "../lib/session.js";
import { endSession } from "../signed-out.js";
import { MY_GAMES_CHANGED } from "../waiting-games.js";
import { copyFrom } from "./copy.js";
import { leaveFor, onPress, onSubmit } from "./forms.js";
import { showGames } from "./game-list.js";
import { hasLeft } from "./game-standing.js";
import "./mail-address.js";
import "./names.js";

/** @import { MyGames } from "../lib/types.js" */

/** @type {MyGames} */
let mine = pageData("my-games");
const running = () => mine.games.filter((game) => game.status === "playing" && !hasLeft(game));

function showRunning() {
  if (currentPlayer()?.registered) showGames("running", running());
}

onSubmit("#rename", async ({ name }) => {
  await api("PATCH", "/me", { name });
  location.reload();
});

onSubmit("#change-password", async ({ password, new_password }, form) => {
  await api("POST", "/me/password", { password, new_password });
  form.reset();
  toast(say("Your password is changed, and your other devices are signed out."));
});

onPress("#sign-out", async () => {
  const question = {
    title: say("Leave this guest behind?"),
    body: say("A guest cannot sign in again, so your games will be out of reach."),
    action: say("Sign out"),
    danger: true,
  };
  if (!currentPlayer()?.registered && !(await confirmDialog(question))) return;
  await endSession("DELETE", "/sessions/current");
  await leaveFor("/");
});

onPress("#sign-out-everywhere", async () => {
  await endSession("DELETE", "/sessions");
  await leaveFor("/");
});

onPress("[data-forgive]", async ({ dataset }) => {
  await api("PUT", `/me/relations/${dataset.forgive}`, { relation: "none" });
  location.reload();
});

onPress("#become-bot", async () => {
  const body = say(
    "The account will be labelled as a bot wherever it plays. This cannot be undone.",
  );
  if (
    !(await confirmDialog({ title: say("Make this a bot?"), body, action: say("Make it a bot") }))
  )
    return;
  await api("PATCH", "/me", { bot: true });
  location.reload();
});

onSubmit("#new-token", async ({ label }) => {
  const { token } = await api("POST", "/me/tokens", { label });
  find("#token", HTMLInputElement).value = token;
  const dialog = find("#token-dialog", HTMLDialogElement);
  dialog.addEventListener("close", () => location.reload());
  openModal(dialog);
});

onPress("#copy-token", (button) => copyFrom(find("#token", HTMLInputElement), button));

onPress("[data-revoke]", async ({ dataset }) => {
  const question = {
    title: say("Revoke this token?"),
    body: say("Programs that use it will be shut out."),
  };
  if (!(await confirmDialog({ ...question, action: say("Revoke"), danger: true }))) return;
  await api("DELETE", `/me/tokens/${dataset.revoke}`);
  location.reload();
});

onSubmit("#delete-account", async ({ password }) => {
  const count = running().length;
  const body = count
    ? sayCounted(
        "You will resign {count} running game. This cannot be undone.",
        "You will resign {count} running games. This cannot be undone.",
        count,
      )
    : say("This cannot be undone.");
  const question = { title: say("Delete your account?"), body };
  if (!(await confirmDialog({ ...question, action: say("Delete for good"), danger: true }))) return;
  await endSession("POST", "/me/delete", { password });
  await leaveFor("/");
});

window.addEventListener(MY_GAMES_CHANGED, (event) => {
  mine = /** @type {CustomEvent} */ (event).detail;
  showRunning();
});
window.addEventListener(RELATION_CHANGED, () => location.reload());
showRunning();
