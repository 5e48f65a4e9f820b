// The family setting's switch, and the words that the hall has added to it.

import { api } from "../../lib/api.js";
import { el, fill, find, icon, pageData, userText } from "../../lib/dom.js";
import { toast, toastError } from "../../lib/notices.js";
import { say } from "../../lib/sentences.js";
import { onSubmit, whileBusy } from "../forms.js";

const toggle = find("#family", HTMLInputElement);
let isOn = toggle.checked;
// One at a time, so that the last tap is the last that the hall hears of.
let switching = Promise.resolve();

/** @param {{on?: boolean, add?: string[], remove?: string[]}} changes */
async function change(changes) {
  const { family } = await api("PATCH", "/hall/family", changes);
  isOn = family.on;
  showWords(family.words);
}

/** @param {string[]} words */
function showWords(words) {
  fill(find("#added-words"), ...words.map((word) => el("li", {}, removeButton(word))));
}

/** @param {string} word */
function removeButton(word) {
  const label = say("Remove {name}", { name: word });
  const attributes = { class: "button small", type: "button", "aria-label": label };
  const button = el("button", attributes, userText(word), icon("close"));
  button.addEventListener("click", () =>
    whileBusy(button, async () => {
      await change({ remove: [word] });
      find("#added-words").focus({ preventScroll: true });
    }),
  );
  return button;
}

toggle.addEventListener("change", () => {
  const on = toggle.checked;
  switching = switching.then(async () => {
    try {
      await change({ on });
      toast(say("Saved."));
    } catch (error) {
      toggle.checked = isOn;
      toastError(error);
    }
  });
});

onSubmit("#add-words", async ({ words = "" }, form) => {
  await change({ add: words.split(/[\s,;]+/).filter(Boolean) });
  form.reset();
});

showWords(pageData("family-words"));
