// Pencil marks on digits.

import { announce } from "./messages.js";
import { keepNote, note, onNoteFromAnotherTab } from "./notes.js";

const NEXT = { none: "out", out: "in", in: "none" };

// What a screen reader calls a digit. A peg's name has its colour too.
export const nameOf = (digit) => document.getElementById(`key-${digit}`)?.dataset.name ?? digit;

export const isMarking = () => document.getElementById("mark")?.getAttribute("aria-pressed") === "true";

const worded = (name, digit) => document.getElementById("marking").getAttribute(`data-${name}`).replace("{digit}", nameOf(digit));

export function showMarks() {
  const marks = note("marks") ?? {};
  for (const element of document.querySelectorAll("[data-digit]")) {
    const { digit } = element.dataset;
    if (marks[digit]) element.dataset.mark = marks[digit];
    else delete element.dataset.mark;
    if (element.matches("button")) element.setAttribute("aria-label", worded(`key-${marks[digit] ?? "none"}`, digit));
  }
}

export function cycleMark(digit) {
  const marks = note("marks") ?? {};
  const mark = NEXT[marks[digit] ?? "none"];
  if (mark === "none") delete marks[digit];
  else marks[digit] = mark;
  keepNote("marks", Object.keys(marks).length ? marks : null);
  showMarks();
  announce(worded(mark, digit));
}

onNoteFromAnotherTab("marks", showMarks);

document.addEventListener("click", ({ target }) => {
  if (target.id !== "mark") return;
  target.setAttribute("aria-pressed", !isMarking());
  if (isMarking()) announce(document.getElementById("marking").textContent);
  else document.getElementById("entry").focus();
});
