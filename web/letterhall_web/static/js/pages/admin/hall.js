// The form for the hall's name, welcome text and announcement.

import { api } from "../../lib/api.js";
import { leaveFor, onSubmit } from "../forms.js";

onSubmit("#hall", async (fields) => {
  await api("PATCH", "/hall", fields);
  await leaveFor("/admin/hall?saved");
});
