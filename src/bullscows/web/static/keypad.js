// The on-screen keypad, and the real keyboard wherever the focus is.

import { cycleMark, isMarking } from "./marks.js";
import { isCovered } from "./overlays.js";
import { enter, enterAtSlot, field, isSlotted } from "./slots.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export function readyKeypad() {
  if (!document.querySelector(".keypad")) return;
  field().inputMode = "none"; // The keypad stands in for a phone's own keyboard.
  field().setSelectionRange(field().value.length, field().value.length);
}

document.addEventListener("click", ({ target }) => {
  const digit = target.dataset.digit;
  if (target.closest("#erase")) enter("erase");
  else if (digit && target.closest(".keypad") && !isMarking()) enter("tap digit", digit);
  else if (digit && field()) cycleMark(digit);
});

// A tapped button leaves the focus in the entry, so that Enter still sends the guess.
document.addEventListener("mousedown", (event) => {
  if (!field() || !event.target.closest(".entry button, .keypad button, .tools > button:not([data-opens])")) return;
  event.preventDefault();
  field().focus();
});

// When the computer guesses, the first digit typed is the bulls and the next the cows.
function chooseCount(digit) {
  const name = document.activeElement.name === "cows" ? "cows" : "bulls";
  const choice = document.querySelector(`[name="${name}"][value="${digit}"]`);
  if (!choice) return;
  choice.checked = true;
  (name === "cows" ? choice : document.querySelector('[name="cows"]')).focus();
}

function sendToEntry(event) {
  const { key, target, shiftKey } = event;
  const isColour = /^\p{L}$/u.test(key) && document.querySelector(".keypad [data-peg]");
  const isOnControl = target !== field() && target.matches("a, button, summary"); // Space and Enter press that.
  const movesInSlots = isSlotted() && !shiftKey && (key in ARROWS || (key === " " && !isOnControl));
  if (movesInSlots || /^(\d|Backspace)$/.test(key) || isColour || (key === "Enter" && !isOnControl)) field().focus();
  if (!movesInSlots) return;
  event.preventDefault();
  enterAtSlot(key === " " ? "space" : "arrow", ARROWS[key]);
}

document.addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "v" && !isCovered()) field()?.focus();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isDigit = /^\d$/.test(event.key);
  if (isCovered()) {
    if (event.target === field() && event.key !== "Tab") event.preventDefault();
  } else if (!field()) {
    if (isDigit) chooseCount(event.key);
  } else if (!isMarking()) {
    sendToEntry(event);
  } else if (isDigit) {
    event.preventDefault();
    cycleMark(event.key);
  }
});
