// The account page's email address.

import { api } from "../lib/api.js";
import { toast } from "../lib/notices.js";
import { say } from "../lib/sentences.js";
import { onPress, onSubmit, refusal } from "./forms.js";

onSubmit("#mail-address", async ({ address, password }, _form, button) => {
  if (button?.id !== "remove-address") await api("PUT", "/me/mail", { address, password });
  else if (password) await api("POST", "/me/mail/remove", { password });
  else throw refusal(say("Type your password to remove the address."));
  history.replaceState(null, "", "#email");
  location.reload();
});

onPress("#resend-confirmation", async () => {
  await api("POST", "/me/mail/resend");
  toast(say("The link is on its way."));
});

if (location.hash === "#email") document.querySelector("#email")?.setAttribute("open", "");
