// Opens a GCG file on the analysis board.

import { addressOfTurn, recordMemory } from "../game/analysis/address.js";
import { ApiError, api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { say } from "../lib/sentences.js";
import { leaveFor, refusal, whileBusy } from "./forms.js";
import { mountWordListChoice } from "./word-list-choice.js";

/** The server's limit. A file far over it would not even be let in. */
const MAX_FILE_KIB = 45;

/** @param {File} file */
async function inBase64(file) {
  if (file.size > MAX_FILE_KIB * 1024) {
    const size = MAX_FILE_KIB;
    throw refusal(say("This file is too large. A game record may take {size} KiB.", { size }));
  }
  // A dropped folder cannot be read.
  const content = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
  return btoa(Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {HTMLInputElement} input */
function mountImport(input) {
  const [words, problem] = [mountWordListChoice(), find("#file-problem")];
  /** @param {File} file */
  const read = async (file) => {
    problem.textContent = "";
    const body = { file: await inBase64(file), words: words.value };
    const record = await api("POST", "/analysis/records", body);
    recordMemory.set(record);
    await leaveFor(addressOfTurn(record, 0));
  };
  /** @param {unknown} error */
  const refuse = (error) => {
    if (!(error instanceof ApiError)) throw error;
    problem.textContent = error.message;
  };
  /** @param {FileList | null | undefined} files */
  const open = (files) => {
    const file = files?.[0];
    // So that the same file can be chosen again, once it is mended.
    input.value = "";
    if (file) whileBusy(find("#record"), () => read(file), refuse);
  };
  input.addEventListener("change", () => open(input.files));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("is-dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer?.files);
    });
  }
}

const input = document.querySelector("#file");
if (input instanceof HTMLInputElement) mountImport(input);
