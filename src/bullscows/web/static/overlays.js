// The menu, the rules, and the dialogs that ask before something that cannot be taken back.

const OPEN = "details.overlay[open]";

export const isCovered = () => document.querySelector(`dialog[open], ${OPEN}`) !== null;

document.addEventListener("click", ({ target }) => {
  if (target.dataset.opens) document.getElementById(target.dataset.opens).showModal();
  else if (target.matches("dialog button")) target.closest("dialog").close();
});

// While one is open, Tab goes round its summary and what it shows.
function keepFocusIn(overlay, event) {
  const panel = document.getElementById(overlay.firstElementChild.getAttribute("aria-controls")) ?? overlay;
  const stops = [overlay.firstElementChild, ...panel.querySelectorAll("a, button, [tabindex]")];
  event.preventDefault();
  stops.at((stops.indexOf(document.activeElement) + (event.shiftKey ? -1 : 1)) % stops.length).focus();
}

document.addEventListener("keydown", (event) => {
  const overlay = document.querySelector(OPEN);
  if (overlay && event.key === "Tab") keepFocusIn(overlay, event);
  if (overlay && event.key === "Escape") {
    overlay.open = false;
    overlay.firstElementChild.focus();
  }
});
