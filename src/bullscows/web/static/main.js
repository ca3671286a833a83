// Every page works without scripts. These make it quicker, and hold no rule of the game.

import "./repeats.js";
import "./overlays.js";
import "./share.js";
import { showLocalTimes } from "./clock.js";
import { readyKeypad } from "./keypad.js";
import { onNewContent } from "./live.js";
import { showMarks } from "./marks.js";
import { openNotes } from "./notes.js";
import { readySlots } from "./slots.js";
import { readySteps } from "./stepping.js";
import { followGroup } from "./watch.js";

onNewContent(() => {
  openNotes();
  showMarks();
  readySlots();
  readyKeypad();
  readySteps();
  showLocalTimes();
  followGroup();
});
