import { api } from "../../lib/api.js";
import { el, pageData } from "../../lib/dom.js";
import { deleteChatLine } from "../../lib/moderation.js";
import { say } from "../../lib/sentences.js";
import { leaveFor, onPress, onSubmit } from "../forms.js";

const report = pageData("report");

onPress("[data-line]", async (button) => {
  if (!(await deleteChatLine(report.game_id, Number(button.dataset.line)))) return;
  const badge = el("span", { class: "badge", tabindex: -1 }, say("Deleted"));
  button.replaceWith(badge);
  badge.focus();
});

onSubmit("#resolve", async ({ resolution }) => {
  await api("POST", `/admin/reports/${report.id}/resolve`, { resolution });
  await leaveFor("/admin/reports");
});
