// Puts each time that the `moment` macro wrote into the reader's own time zone.

import { LANGUAGE } from "../lib/sentences.js";

const format = new Intl.DateTimeFormat(LANGUAGE, { dateStyle: "medium", timeStyle: "short" });

for (const time of document.querySelectorAll("time[data-at]")) {
  time.textContent = format.format(Number(time.getAttribute("data-at")));
}
