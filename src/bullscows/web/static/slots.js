// The entry on the page. Its value, which entry.js defines, is kept among the game's notes. The
// slots and the text field under them only show it. That field is what is read out and sent.

import { GAP, blank, codeOf, fitsSlots, isHeld, nextPlace, press } from "./entry.js";
import { nameOf } from "./marks.js";
import { announce, refuse, unsay } from "./messages.js";
import { keepNote, note, onNoteFromAnotherTab } from "./notes.js";

let lastMade; // The entry after the last key that was pressed on this page.

export const field = () => document.getElementById("entry");
const slots = () => [...document.querySelectorAll(".slots button")];
const worded = (name) => document.querySelector(".slots").getAttribute(`data-${name}`);

function current() {
  const [kept, empty] = [note("entry"), blank(slots().length)];
  if (!kept) return empty;
  // The static site's first screen takes typing before it knows the length of a code.
  return kept.held.length === empty.held.length ? kept : press(empty, "paste", codeOf(kept));
}

// Without a keypad the rules are not known yet, and so neither is the number of slots.
export const isSlotted = () => document.querySelector(".keypad") !== null && fitsSlots(current());

function draw() {
  if (!field()) return;
  const entry = current();
  if (field().value !== codeOf(entry)) Object.assign(field(), { value: codeOf(entry) }).scrollLeft = field().scrollWidth;
  if (!entry.isReturned) field().removeAttribute("aria-invalid");
  if (!entry.text.includes(GAP)) unsay(worded("gap"));
  field().parentElement.classList.toggle("slotted", isSlotted());
  slots().forEach((slot, place) => {
    const digit = entry.text[place].replace(GAP, "");
    const state = isHeld(entry, place) ? "held" : digit ? "filled" : "empty";
    Object.assign(slot, { textContent: digit, className: state === "filled" && entry.isReturned ? "returned" : state });
    slot.classList.toggle("current", place === nextPlace(entry));
    if (document.getElementById(`key-${digit}`)?.dataset.peg) slot.dataset.peg = digit;
    else delete slot.dataset.peg;
    slot.setAttribute("aria-label", worded(state).replace("{place}", place + 1).replace("{digit}", nameOf(digit)));
  });
}

// Presses one of entry.js's keys. Returns the entry as it was before.
export function enter(key, value) {
  if (!field()) return null;
  const before = current();
  // A run of typing does not go on after a reload, or from another tab.
  const entry = press(JSON.stringify(before) === lastMade ? before : press(before, "pause"), key, value);
  lastMade = JSON.stringify(entry);
  keepNote("entry", codeOf(entry) || entry.sent || entry.cursor ? entry : null);
  draw();
  return before;
}

// A guess was played, so it can no longer come back.
export function forgetSent(code) {
  const { sent, ...entry } = note("entry") ?? {};
  if (sent && codeOf(sent) === code) keepNote("entry", codeOf(entry) ? entry : null);
}

// Like `enter`, and tells a screen reader of the place that was picked, held or let go.
export function enterAtSlot(key, value) {
  const before = enter(key, value);
  const place = { "tap slot": value, arrow: current().cursor, space: before.cursor }[key];
  if (slots()[place]) announce(slots()[place].getAttribute("aria-label"));
}

export function readySlots() {
  // On a slow connection, a player can type before this script has come.
  const isTyped = field() && ![field().defaultValue, codeOf(current())].includes(field().value);
  if (isTyped) enter("paste", field().value);
  else draw();
}

onNoteFromAnotherTab("entry", draw);

document.addEventListener("click", ({ target }) => {
  if (slots().includes(target)) enterAtSlot("tap slot", slots().indexOf(target));
});

// This comes before whatever would send the form.
addEventListener("submit", (event) => {
  if (event.target !== field()?.form) return;
  enter("pause");
  const action = event.submitter?.value;
  const needsCode = action === "guess" || (action === "why" && field().value);
  if (!needsCode || !isSlotted() || !current().text.includes(GAP)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  refuse(event.target, worded("gap"));
}, true);

// Text that comes all at once is a whole code, and takes the place of what is there.
function selectWholeCode() {
  if (isSlotted() || current().isReturned) field().select();
}

// A key at the end of the text is one of ours. Any other edit is left to the browser, and read below.
document.addEventListener("beforeinput", (event) => {
  const { target, inputType, data } = event;
  if (target !== field() || target.selectionStart !== target.selectionEnd) return;
  if (!isSlotted() && target.selectionStart < target.value.length) return;
  if (inputType === "deleteContentBackward") enter("erase");
  else if (inputType === "insertText" && data?.length === 1) enter("type", data);
  else return inputType !== "insertLineBreak" && selectWholeCode();
  event.preventDefault();
});

document.addEventListener("compositionstart", ({ target }) => target === field() && selectWholeCode());
document.addEventListener("input", ({ target }) => target === field() && enter("paste", target.value));

// Tab selects all of a field's text, which cannot be seen under the slots.
document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" && target === field()) target.selectionStart = target.value.length;
});
