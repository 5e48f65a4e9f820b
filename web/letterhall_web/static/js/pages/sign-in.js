// Signing in and registering, which differ only in the call they make.

import { find } from "../lib/dom.js";
import { endSession } from "../signed-out.js";
import { onSubmit } from "./forms.js";

onSubmit("#credentials", async (fields, { dataset }) => {
  await endSession("POST", dataset.call ?? "", fields);
  location.replace(dataset.next ?? "/");
  // The button stays busy, since this page is never come back to.
  await new Promise(() => {});
});

const reveal = find("#reveal");
reveal.addEventListener("click", () => {
  const shown = reveal.ariaPressed !== "true";
  reveal.ariaPressed = `${shown}`;
  find("#password", HTMLInputElement).type = shown ? "text" : "password";
});
