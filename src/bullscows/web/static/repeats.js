// The second half of a double tap, or of Enter pressed twice, was aimed at a screen that has gone.
// So after a control is used, the same action is ignored until the next screen has been seen.

const AFTER_ACTION_MS = 550;
const AFTER_CHANGE_MS = 350; // Nobody aims at a new screen sooner.
const THUMB_PX = 32;
const CONTROLS = "a, button, summary";
const USED_IN_RUNS = "[data-digit], #erase, .slots button, [data-step]";
const HARMLESS = "details:not(.overlay) > summary, [data-harmless]";

let last = null; // The last action: `spot` for a tap, or `button` for a form sent by keyboard.
let holds = 0; // While there is a hold, that action is ignored.

// Returns a function that ends the hold after a moment.
export function hold() {
  holds += 1;
  return (ms = AFTER_CHANGE_MS) => setTimeout(() => (holds -= 1), ms);
}

// After a refusal or a failure, Enter may send the same form again at once.
export function allowRetry() {
  if (last?.button) last = null;
}

// A click from the keyboard or a screen reader has a detail of 0.
const actionOf = ({ detail, clientX, clientY, target }) =>
  detail ? { spot: [clientX, clientY] } : { button: target.form && target.value };

function isRepeat({ spot, button }) {
  if (spot && last?.spot) return Math.hypot(spot[0] - last.spot[0], spot[1] - last.spot[1]) < THUMB_PX;
  return button && button === last?.button;
}

function ignoreIfRepeat(event) {
  if (!holds || !isRepeat(actionOf(event)) || event.target.matches(HARMLESS)) return false;
  event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

function noteAction(event) {
  if (ignoreIfRepeat(event)) return;
  const control = event.target.closest(CONTROLS);
  last = control && !control.matches(USED_IN_RUNS) ? actionOf(event) : null;
  if (!last) return;
  hold()(AFTER_ACTION_MS);
  const leavesPage = control.matches("a, form:not([data-live]) [name]");
  if (last.spot && leavesPage) remembered((storage) => storage.setItem("tap", last.spot));
}

function remembered(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null; // Storage can be switched off.
  }
}

addEventListener("mousedown", ignoreIfRepeat, true);
addEventListener("click", noteAction, true);
addEventListener("input", () => (last = null), true);
addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) || (last = null), true);

// The tap that led to this page.
last = { spot: remembered((storage) => storage.getItem("tap"))?.split(",") };
remembered((storage) => storage.removeItem("tap"));
hold()();
