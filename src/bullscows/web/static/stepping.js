// Steps through a key. The step that is shown lights its clues, and fills the grid.

import { announce } from "./messages.js";

const steps = () => [...document.querySelectorAll(".stepped > .steps > li")];

function showStep(step) {
  const stage = document.querySelector(".stepped .stage");
  const lit = new Map(JSON.parse(step.dataset.lit));
  for (const each of steps()) each.setAttribute("aria-current", each === step ? "step" : "false");
  for (const row of stage.querySelectorAll(".clues li")) {
    row.classList.toggle("lit", lit.has(row.value));
    row.querySelectorAll(".code b").forEach((tile, place) => tile.classList.toggle("about", lit.get(row.value)?.includes(place) ?? false));
  }
  stage.querySelector(".drawn").replaceChildren(step.querySelector("template").content.cloneNode(true));
  // A disabled button would lose the focus.
  for (const button of stage.querySelectorAll("[data-step]")) button.setAttribute("aria-disabled", !neighbour(button));
}

const neighbour = (button) => steps()[steps().findIndex((each) => each.matches("[aria-current=step]")) + Number(button.dataset.step)];

export function readySteps() {
  if (steps().length) showStep(steps()[0]);
}

document.addEventListener("click", ({ target }) => {
  const step = target.matches("[data-step]") ? neighbour(target) : steps().find((each) => each.contains(target));
  if (!step) return;
  showStep(step);
  const stage = document.querySelector(".stepped .stage");
  step.style.scrollMarginTop = `${stage.offsetHeight + 8}px`; // The stage stays at the top of the screen.
  step.scrollIntoView({ block: "start" });
  announce(`${step.innerText} ${stage.querySelector(".grid")?.getAttribute("aria-label") ?? ""}`);
});
