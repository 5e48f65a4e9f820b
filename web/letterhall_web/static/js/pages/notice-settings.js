// Which notices a player gets, when, and whether on this device. Each change is saved at once.

import { ApiError, api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { isOn, obstacle, turnOff, turnOn } from "../lib/push.js";
import { say } from "../lib/sentences.js";
import { whileBusy } from "./forms.js";

const form = find("#choices", HTMLFormElement);
const device = find("#this-device", HTMLInputElement);
const quiet = find("#quiet", HTMLInputElement);
const zone = find("#time-zone", HTMLSelectElement);
/** Changes are saved in the order in which they were made. */
let saving = Promise.resolve();

/** @param {string | null} [trouble] */
function showDevice(trouble = obstacle()) {
  device.checked = isOn();
  device.disabled = obstacle() !== null;
  find("#device-state").textContent =
    trouble ??
    (isOn()
      ? say("Notices come here, even with Letterhall closed.")
      : say("No notices come to this device."));
}

function fillZones() {
  const chosen = zone.value || Intl.DateTimeFormat().resolvedOptions().timeZone;
  const names = [...new Set([...Intl.supportedValuesOf("timeZone"), chosen])].sort();
  zone.replaceChildren(...names.map((name) => new Option(name.replaceAll("_", " "), name)));
  zone.value = chosen;
}

async function save() {
  const fields = new FormData(form);
  const [start, end, time_zone] = ["start", "end", "time_zone"].map((name) => fields.get(name));
  const problem = find(".problem", HTMLElement, form);
  try {
    await api("PUT", "/me/notices", {
      push: fields.getAll("push"),
      mail: fields.getAll("mail"),
      quiet_hours: quiet.checked ? { start, end, time_zone } : null,
    });
    problem.textContent = "";
    toast(say("Saved."));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem.textContent = say("Not saved. {reason}", { reason: error.message });
    problem.scrollIntoView({ block: "nearest" });
  }
}

function changed() {
  find("#quiet-times").hidden = !quiet.checked;
  saving = saving.then(save);
}

device.addEventListener("change", () =>
  whileBusy(
    device,
    () => (device.checked ? turnOn() : turnOff()).then(() => showDevice()),
    (error) => {
      if (!(error instanceof ApiError)) throw error;
      showDevice(error.message);
    },
  ),
);
form.addEventListener("change", changed);
form.addEventListener("submit", (event) => event.preventDefault());
// They may have been to the browser's settings.
document.addEventListener("visibilitychange", () => showDevice());
fillZones();
showDevice();
// A switch can be pressed before this script has come.
if ([...form.querySelectorAll("input")].some((each) => each.checked !== each.defaultChecked)) {
  changed();
}
