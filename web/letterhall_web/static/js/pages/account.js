import { api } from "../lib/api.js";
import { confirmDialog } from "../lib/dialog.js";
import { find } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { currentPlayer } from "../lib/session.js";
import { copyFrom } from "./copy.js";
import { onPress, onSubmit } from "./forms.js";

onSubmit("#rename", async ({ name }) => {
  await api("PATCH", "/me", { name });
  location.reload();
});

onSubmit("#change-password", async ({ password, new_password }, form) => {
  await api("POST", "/me/password", { password, new_password });
  form.reset();
  toast("Your password is changed, and your other devices are signed out.");
});

onPress("#sign-out", async () => {
  const question = {
    title: "Leave this guest behind?",
    body: "A guest cannot sign in again, so your games will be out of reach.",
    action: "Sign out",
    danger: true,
  };
  if (!currentPlayer()?.registered && !(await confirmDialog(question))) return;
  await api("DELETE", "/sessions/current");
  location.assign("/");
});

onPress("#sign-out-everywhere", async () => {
  await api("DELETE", "/sessions");
  location.assign("/");
});

onPress("[data-forgive]", async ({ dataset }) => {
  await api("PUT", `/me/relations/${dataset.forgive}`, { relation: "none" });
  location.reload();
});

onPress("#become-bot", async () => {
  const body = "The account will be labelled as a bot wherever it plays. This cannot be undone.";
  if (!(await confirmDialog({ title: "Make this a bot?", body, action: "Make it a bot" }))) return;
  await api("PATCH", "/me", { bot: true });
  location.reload();
});

onSubmit("#new-token", async ({ label }) => {
  const { token } = await api("POST", "/me/tokens", { label });
  find("#token", HTMLInputElement).value = token;
  const dialog = find("#token-dialog", HTMLDialogElement);
  dialog.addEventListener("close", () => location.reload());
  dialog.showModal();
});

onPress("#copy-token", (button) => copyFrom(find("#token", HTMLInputElement), button));

onPress("[data-revoke]", async ({ dataset }) => {
  const question = { title: "Revoke this token?", body: "Programs that use it will be shut out." };
  if (!(await confirmDialog({ ...question, action: "Revoke", danger: true }))) return;
  await api("DELETE", `/me/tokens/${dataset.revoke}`);
  location.reload();
});

onSubmit("#delete-account", async ({ password }) => {
  const question = { title: "Delete your account?", body: "This cannot be undone." };
  if (!(await confirmDialog({ ...question, action: "Delete for good", danger: true }))) return;
  await api("POST", "/me/delete", { password });
  location.assign("/");
});
