// A game's letters, and how a keyboard types them.

const ENGLISH = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** @type {Record<string, string>} What Unicode does not take apart. */
const SPELLED_OUT = { Æ: "AE", Œ: "OE", Ĳ: "IJ", ẞ: "SS", Ø: "O" };
/** @type {Record<string, string>} A Mac's dead keys, which are pressed with Option. */
const OPTION_ACCENTS = {
  Backquote: "\u0300",
  KeyE: "\u0301",
  KeyI: "\u0302",
  KeyN: "\u0303",
  KeyU: "\u0308",
};

/** @type {string | null} The accent of a dead key that waits for its letter: "" if unknown. */
let waitingAccent = null;
/** @type {WeakMap<Event, string>} */
const accents = new WeakMap();

// Outside a text field many browsers do not join a dead key to the letter after it.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Dead") waitingAccent = (event.altKey && OPTION_ACCENTS[event.code]) || "";
    else if (!/^(Shift|Alt|Control|CapsLock)/.test(event.key)) {
      if (waitingAccent !== null) accents.set(event, waitingAccent);
      waitingAccent = null;
    }
  },
  true,
);

/** @param {{ alphabet?: string | null }} view */
export function alphabetOf(view) {
  return view.alphabet || ENGLISH;
}

/** @param {string} letter */
function bare(letter) {
  return letter.normalize("NFD").charAt(0);
}

/** @param {string} letter */
export function isVowel(letter) {
  return "AEIOUÆØŒΑΕΗΙΟΥΩАЕИОУЫЭЮЯІЄ".includes(bare(letter)) && !"ЙЎ".includes(letter);
}

/**
 * Text in tiles: été is ETE in French, and Größe GRÖSSE in German. What does not fold stays.
 * @param {string} text
 * @param {string} alphabet
 */
export function fold(text, alphabet) {
  return [...text.normalize("NFC").toUpperCase()]
    .map((letter) => {
      if (alphabet.includes(letter)) return letter;
      return alphabet.includes(bare(letter)) ? bare(letter) : (SPELLED_OUT[letter] ?? letter);
    })
    .join("");
}

/**
 * The letters that a key press types: none, one, or two for such as ß.
 * @param {KeyboardEvent} event
 * @param {string} alphabet
 */
export function lettersTyped(event, alphabet) {
  const { key, altKey, ctrlKey, metaKey } = event;
  if (!/^\p{L}$/u.test(key) || metaKey) return [];
  // AltGr is Control and Alt on Windows, and plain Option on a Mac.
  const needsAlt = key > "z" && (ctrlKey || alphabet.includes(key.toUpperCase()));
  if (altKey ? !needsAlt : ctrlKey) return [];
  const accent = key > "z" && bare(key) !== key ? undefined : accents.get(event);
  const letters = [...fold(accent === undefined ? key : accented(key, accent, alphabet), alphabet)];
  return letters.every((letter) => alphabet.includes(letter)) ? letters : [];
}

/**
 * An unknown accent is taken to be the one that the alphabet has on this letter.
 * @param {string} key
 * @param {string} accent
 * @param {string} alphabet
 */
function accented(key, accent, alphabet) {
  const plain = key.toUpperCase();
  const fits = (/** @type {string} */ letter) =>
    letter !== plain && letter.normalize("NFD").startsWith(plain + accent);
  return [...alphabet].find(fits) ?? key;
}
