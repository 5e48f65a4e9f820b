// What an administrator can do to one player.

import { api } from "../../lib/api.js";
import { find, pageData } from "../../lib/dom.js";
import { currentPlayer } from "../../lib/session.js";
import { copyFrom } from "../copy.js";
import { leaveFor, onPress, onSubmit } from "../forms.js";
import "./game-acts.js";

const { player, admin } = pageData("member");
const path = `/admin/members/${player.id}`;

/** @param {"PUT" | "DELETE"} method @param {string} part @param {object} [body] */
async function change(method, part, body, nextPage = path) {
  await api(method, `${path}/${part}`, body);
  await leaveFor(nextPage);
}

/** @param {Record<string, string>} fields */
function sanction({ seconds, reason }) {
  return { reason, seconds: seconds ? Number(seconds) : undefined };
}

onSubmit("#silence", (fields) => change("PUT", "silence", sanction(fields)));
onSubmit("#ban", (fields) =>
  change("PUT", "ban", { ...sanction(fields), bar_network: "bar_network" in fields }),
);
onPress("[data-lifts]", (button) => change("DELETE", button.dataset.lifts ?? ""));
onSubmit("#rename", ({ name }) => change("PUT", "name", { name }));
onSubmit("#appoint", () =>
  change("PUT", "admin", { admin: !admin }, player.id === currentPlayer()?.id ? "/" : path),
);

onSubmit("#reset", async () => {
  const { token } = await api("POST", `${path}/reset`);
  const link = find("#reset-link", HTMLInputElement);
  link.value = `${location.origin}/reset#${token}`;
  find("#reset .actions").hidden = true;
  find("#reset .joined").hidden = false;
  link.select();
  link.focus();
});
onPress("#copy", (button) => copyFrom(find("#reset-link", HTMLInputElement), button));
