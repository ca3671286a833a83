// The Share button: the phone's own sheet where there is one, or else the clipboard.

import { announce } from "./messages.js";

async function sharedBySheet(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error.name === "AbortError"; // The player closed the sheet.
  }
}

document.addEventListener("click", async ({ target }) => {
  if (target.id !== "share") return;
  const box = document.getElementById("shared");
  // After a failure the button only copies, since a browser allows that only straight after a tap.
  if (!("copies" in target.dataset) && (await sharedBySheet(box.value))) return;
  target.dataset.copies = "";
  box.focus();
  box.setSelectionRange(0, box.value.length);
  // The clipboard API needs HTTPS, which a classroom server seldom has.
  const result = document.execCommand("copy") ? "copied" : "selected";
  target.textContent = target.dataset[result];
  announce(target.dataset[`${result}News`]);
});
