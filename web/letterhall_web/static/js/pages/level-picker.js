// The computer's level: matched to the player, or a step on a slider. See templates/levels.html.

import { recalled, remember } from "../lib/browser-memory.js";
import { find, pageData } from "../lib/dom.js";
import { say } from "../lib/sentences.js";
import { allOf, gameTitle } from "../lib/wording.js";

/**
 * @typedef {object} Levels
 * @property {string[]} meanings what to expect of each step, from the first
 * @property {Record<string, number>} step_of by a level's name
 * @property {number} first_step a newcomer's
 * @property {Record<string, number>} own the visitor's step in each game where they have a result
 */

const MATCHED = "matched";
/** Read when needed, since pages that have no picker import this too. @returns {Levels} */
const readLevels = () => pageData("levels");

/** What to expect of it. @param {string} level */
export function meaningOf(level) {
  const levels = readLevels();
  return level === MATCHED
    ? say("Plays at the step where you should win about half.")
    : levels.meanings[levels.step_of[level] - 1];
}

/** @param {string} [only] a game's name */
function describeOwnSteps(only) {
  const levels = readLevels();
  const steps = Object.entries(levels.own)
    .filter(([rules]) => rules === (only ?? rules))
    .map(([rules, step]) => say("{step} in {game}", { step, game: gameTitle(rules) }));
  return steps.length > 0
    ? say("Your step is {steps}.", { steps: allOf(steps) })
    : say("The computer starts at step {step}, then follows your wins and losses.", {
        step: levels.first_step,
      });
}

function lastChoice() {
  try {
    // The first release kept it under a key of its own.
    return String(recalled("level") ?? localStorage.getItem("level"));
  } catch {
    return MATCHED;
  }
}

/**
 * A picker that offers "Matched to you" starts from the last choice made in any such.
 * @param {Element} root
 * @param {{rules?: string, current?: string}} [seat] its game if it is for one, and who sits there
 * @returns {() => string} the level chosen, as the API names it
 */
export function mountLevelPicker(root, { rules, current = "" } = {}) {
  const levels = readLevels();
  const slider = find("[type=range]", HTMLInputElement, root);
  const numbers = [...root.querySelectorAll(".step-slider span")];
  /** @type {HTMLInputElement | null} */
  const matched = root.querySelector(".switch");
  const chosen = () => (matched?.checked ? MATCHED : `level-${slider.value}`);

  function draw() {
    const step = slider.valueAsNumber;
    const text = say("Step {step}: {meaning}", { step, meaning: levels.meanings[step - 1] });
    slider.setAttribute("aria-valuetext", text);
    find(".level-meaning", HTMLElement, root).textContent = matched?.checked
      ? describeOwnSteps(rules)
      : text;
    numbers.forEach((number, index) => {
      number.classList.toggle("is-passed", !matched?.checked && index + 1 < step);
      number.classList.toggle("is-chosen", !matched?.checked && index + 1 === step);
    });
  }

  /** @param {Event} event */
  function changed({ target }) {
    if (matched && target === slider) matched.checked = false;
    if (matched) remember("level", chosen());
    draw();
  }

  // A tap on the step where the slider already stands is no input, and Safari ignores any tap.
  slider.addEventListener("pointerup", (event) => {
    if (event.button !== 0) return;
    const { left, width } = slider.getBoundingClientRect();
    slider.valueAsNumber = Math.ceil(((event.clientX - left) / width) * numbers.length);
    changed(event);
  });
  root.addEventListener("input", changed);

  if (matched) {
    const isComputer = current === MATCHED || current in levels.step_of;
    const step = levels.step_of[isComputer ? current : lastChoice()];
    matched.checked = step === undefined;
    slider.valueAsNumber = step ?? levels.own[rules ?? ""] ?? levels.first_step;
  }
  draw();
  return chosen;
}
