// The menu, the rules, and the dialogs that ask before something that cannot be taken back.

const OPEN = "details.overlay[open]";

export const isCovered = () => document.querySelector(`dialog[open], ${OPEN}`) !== null;

document.addEventListener("click", ({ target }) => {
  if (target.dataset.opens) document.getElementById(target.dataset.opens).showModal();
  else if (target.matches("dialog button")) target.closest("dialog").close();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(OPEN)?.removeAttribute("open");
});
