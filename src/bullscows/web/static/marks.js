// Pencil marks on digits. They are the player's own notes, so they stay in the browser.

import { announce, say } from "./live.js";

const NEXT = { none: "out", out: "in", in: "none" };
const MARKING = "Tap a digit once for out, twice for in. Tap Mark again to type.";

let key = null;
let marks = {};

export const isMarking = () => document.getElementById("mark")?.getAttribute("aria-pressed") === "true";

function stored(action) {
  try {
    return action(localStorage);
  } catch {
    return null; // Storage can be switched off. The marks then last as long as the page.
  }
}

function save() {
  const any = Object.keys(marks).length > 0;
  stored((storage) => (any ? storage.setItem(key, JSON.stringify(marks)) : storage.removeItem(key)));
}

function draw() {
  for (const element of document.querySelectorAll("[data-digit]")) {
    const { digit } = element.dataset;
    if (marks[digit]) element.dataset.mark = marks[digit];
    else delete element.dataset.mark;
    if (element.matches("button")) {
      element.setAttribute("aria-label", marks[digit] ? `${digit}, marked ${marks[digit]}` : digit);
    }
  }
}

export function showMarks() {
  const holder = document.querySelector("[data-marks]");
  if (!holder) return;
  const previous = key;
  key = `marks ${holder.dataset.marks}`;
  // A game's key changes at its first move, when it gets an address of its own.
  if (previous && previous !== key) stored((storage) => storage.removeItem(previous));
  else marks = stored((storage) => JSON.parse(storage.getItem(key))) ?? marks;
  if ("over" in holder.dataset) marks = {};
  save();
  draw();
}

export function cycleMark(digit) {
  const mark = NEXT[marks[digit] ?? "none"];
  if (mark === "none") delete marks[digit];
  else marks[digit] = mark;
  save();
  draw();
  announce(mark === "none" ? `${digit} is not marked.` : `${digit} is marked ${mark}.`);
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "mark") return;
  target.setAttribute("aria-pressed", !isMarking());
  say(isMarking() ? MARKING : "");
});
