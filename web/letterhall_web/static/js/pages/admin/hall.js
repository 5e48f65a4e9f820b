// The form for the hall's name, welcome text and announcement.

import { api } from "../../lib/api.js";
import { toast } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { leaveFor, onSubmit } from "../forms.js";

const PAGE = "/admin/hall";

onSubmit("#hall", async (fields) => {
  await api("PATCH", "/hall", fields);
  await leaveFor(`${PAGE}?saved`);
});

if (location.search === "?saved") {
  history.replaceState(null, "", PAGE);
  toast(say("Saved."));
}
