// Every page works without scripts. These make it quicker, and hold no rule of the game.

import { readyKeypad } from "./keypad.js";
import { announce, onNewContent } from "./live.js";
import { showMarks } from "./marks.js";

onNewContent(() => {
  readyKeypad();
  showMarks();
});

document.addEventListener("click", async ({ target }) => {
  if (!target.closest("#share")) return;
  const box = document.getElementById("shared");
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    await navigator.share({ text: box.value }).catch(() => {}); // Closing the sheet is no error.
    return;
  }
  box.select();
  // The clipboard API needs HTTPS, which a classroom server seldom has.
  const copied = document.execCommand("copy");
  target.textContent = copied ? "Copied" : "Copy it";
  announce(copied ? "Copied, ready to paste." : "The text is selected, ready to copy.");
});
