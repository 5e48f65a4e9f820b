import { api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { onPress } from "./forms.js";
import "./moments.js";

onPress("#notes button", async () => {
  await api("DELETE", "/me/notes");
  find("#notes").remove();
});
