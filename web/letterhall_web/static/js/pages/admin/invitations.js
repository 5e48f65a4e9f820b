// Makes, copies and revokes invitations.

import { api } from "../../lib/api.js";
import { confirmDialog } from "../../lib/dialog.js";
import { find } from "../../lib/dom.js";
import { say } from "../../lib/sentences.js";
import { copyFrom } from "../copy.js";
import { leaveFor, onPress, onSubmit } from "../forms.js";

const PAGE = "/admin/invitations";

onSubmit("#new-invitation", async ({ label, uses, days }) => {
  await api("POST", "/invites", { label, uses: Number(uses), days: Number(days) });
  await leaveFor(PAGE);
});

for (const entry of document.querySelectorAll("[data-code]")) {
  const code = entry.getAttribute("data-code");
  const link = find("input", HTMLInputElement, entry);
  // Behind a proxy, only the browser knows the hall's address for sure.
  link.value = `${location.origin}/join/${code}`;
  onPress(`[data-code="${code}"] [data-copy]`, (button) => copyFrom(link, button));
  onPress(`[data-code="${code}"] [data-revoke]`, async () => {
    const isSure = await confirmDialog({
      title: say("Revoke this invitation?"),
      body: say("Its link stops working. Those who have joined by it stay."),
      action: say("Revoke"),
      danger: true,
    });
    if (!isSure) return;
    await api("DELETE", `/invites/${code}`);
    await leaveFor(PAGE);
  });
}
