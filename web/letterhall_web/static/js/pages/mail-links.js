// Asking for a password's reset, and the pages that links in mail, or from an
// administrator, lead to.

import { ApiError, api } from "../lib/api.js";
import { fill, find, userText } from "../lib/dom.js";
import { toastError } from "../lib/notices.js";
import { sayWith } from "../lib/sentences.js";
import { endSession } from "../signed-out.js";
import { onSubmit } from "./forms.js";

const token = location.hash.slice(1);
const byAdmin = document.querySelector("[data-by-admin]") !== null;

/** @param {"ask" | "done" | "dead"} id */
function showStep(id) {
  for (const step of document.querySelectorAll(".mail-step")) {
    step.toggleAttribute("hidden", step.id !== id);
  }
  find(`#${id} h1`).focus();
}

/** Whether the call succeeded. A dead link is shown as such. @param {Promise<unknown>} call */
async function withLiveLink(call) {
  try {
    await call;
    return true;
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "not_found")) throw error;
    showStep("dead");
    return false;
  }
}

/** @param {HTMLFormElement} form */
async function showWhose(form) {
  const { purpose } = form.dataset;
  const { name } = byAdmin
    ? await api("POST", "/reset/check", { token })
    : await api("POST", "/mail/check", { token, purpose });
  fill(find("#whose"), ...sayWith("For the account {name}.", { name: userText(name) }));
  // So that a password manager files the new password under it.
  form.querySelector("[name=name]")?.setAttribute("value", name);
  showStep("ask");
}

onSubmit("#request-reset", async ({ account }) => {
  await api("POST", "/mail/forgot", { account });
  showStep("done");
});

onSubmit("#confirm", async () => {
  if (await withLiveLink(api("POST", "/mail/confirm", { token }))) showStep("done");
});

onSubmit("#reset", async ({ new_password }) => {
  const path = byAdmin ? "/reset" : "/mail/reset";
  if (!(await withLiveLink(endSession("POST", path, { token, new_password })))) return;
  location.replace("/games");
  await new Promise(() => {});
});

const linkForm = document.querySelector("form[data-purpose]");
if (linkForm instanceof HTMLFormElement) {
  // A second link, opened in this tab, differs only in its fragment.
  window.addEventListener("hashchange", () => {
    if (!document.getElementById(location.hash.slice(1))) location.reload();
  });
  withLiveLink(showWhose(linkForm)).catch((error) => {
    showStep("ask");
    toastError(error);
  });
}
