// Gives each name that the `person` macro wrote its mark and its menu.

import { fill } from "../lib/dom.js";
import { personName } from "../lib/person.js";

for (const slot of document.querySelectorAll("[data-person]")) {
  const player = JSON.parse(slot.getAttribute("data-person") ?? "");
  fill(slot, personName({ ...player, player_id: player.id }));
}
