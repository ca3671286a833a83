// The code that a player is putting together, as one value. `press` gives the value after a key.
// Nothing here touches the page: slots.js draws the value, and turns events into keys.
//
//   text        A character for each place, with GAP in an empty one. It is what gets played.
//               It is longer than a code if a keyboard typed on past the end, as in "red blue".
//   held        A character for each place: the digit that stays for the next guess, or GAP.
//   cursor      The place that the next digit goes to, or NOWHERE if every place is full.
//   run         What a keyboard has typed in one go. If that is a whole code, it is taken as typed.
//   before      The entry before its last digit, which is what erase goes back to.
//   sent        The entry that was just sent, in case it comes back unplayed.
//   isReturned  Whether the text came back unplayed. It can be mended, but typing starts afresh.

export const GAP = "·";
const NOWHERE = -1;

const afresh = (held) => ({ text: held, held, cursor: held.indexOf(GAP), run: "", before: null });
const replaced = (text, place, character) => text.slice(0, place) + character + text.slice(place + 1);
const isFilled = (entry, place) => place !== NOWHERE && entry.text[place] !== GAP;
const stillHeld = (entry) => [...entry.held].map((digit, place) => (isHeld(entry, place) ? digit : GAP)).join("");

export const blank = (length) => afresh(GAP.repeat(length));

// A whole code that is being typed empties the later places for a moment. A hold there counts
// again if that code has the same digit in it.
export const isHeld = (entry, place) => isFilled(entry, place) && entry.text[place] === entry.held[place];

// Colours' names, or too many digits, are shown as the text that they are.
export const fitsSlots = ({ text, held }) => text.length === held.length && /^\d*$/.test(text.replaceAll(GAP, ""));

// The text as it is sent, without the empty places at its end.
export const codeOf = ({ text }) => text.replace(new RegExp(`${GAP}+$`), "");

// The place that the next digit goes to, which is where the cursor is drawn.
export const nextPlace = (entry) => (entry.isReturned ? stillHeld(entry).indexOf(GAP) : entry.cursor);

// The holds that this text does not type over.
const spared = (held, text) => [...held].map((digit, place) => ([digit, GAP].includes(text[place]) ? digit : GAP)).join("");

// The entry with this text in its places, from the left.
function written({ held }, typed) {
  const text = typed.padEnd(held.length, GAP);
  return { text, held: spared(held, text), cursor: text.indexOf(GAP), run: typed.includes(GAP) ? "" : typed, before: null };
}

// Puts a character where the cursor is, and moves on to the next empty place.
function put(entry, character, run) {
  const text = replaced(entry.text, entry.cursor, character);
  const further = text.indexOf(GAP, entry.cursor);
  return { text, held: spared(entry.held, text), cursor: further === NOWHERE ? text.indexOf(GAP) : further, run, before: entry };
}

function type(entry, character) {
  if (entry.cursor !== NOWHERE) return put(entry, character, entry.run + character);
  if (entry.text.length > entry.held.length) return written(entry, entry.text + character);
  // There is no room, so the player is typing a whole code, and not just the empty places.
  return { ...written(entry, entry.run + character), before: entry };
}

// Sets a place in the entry and in all that erase could go back to, so that erase leaves it alone.
function settled(entry, place, character, hold) {
  const [text, held] = [replaced(entry.text, place, character), replaced(stillHeld(entry), place, hold)];
  const before = entry.before && settled(entry.before, place, character, hold);
  return { text, held, cursor: entry.cursor, run: "", before: before?.text === text ? before.before : before };
}

const atFirstEmptyPlace = (entry) => ({ ...entry, cursor: entry.text.indexOf(GAP) });

function erase(entry) {
  const { text, cursor, before } = entry;
  if (isFilled(entry, cursor)) return settled(entry, cursor, GAP, GAP);
  if (before) return before.cursor === NOWHERE ? atFirstEmptyPlace(before) : before;
  // Pasted text came all at once, so it goes from its end.
  const place = text.split("").findLastIndex((_, each) => isFilled(entry, each) && !isHeld(entry, each));
  return place === NOWHERE ? entry : written(entry, codeOf({ text: replaced(text, place, GAP) }));
}

function holdOrLetGo(entry, place) {
  if (!isFilled(entry, place)) return entry;
  const digit = isHeld(entry, place) ? GAP : entry.text[place];
  return atFirstEmptyPlace(settled(entry, place, digit, digit));
}

const pick = (entry, place) => ({ ...entry, cursor: Math.max(0, Math.min(place, entry.held.length - 1)), run: "" });

// What was typed since the code was sent matters more than the code that comes back.
function giveBack(current, code) {
  const isUntouched = current.text === stillHeld(current) && !current.before;
  const known = [current.sent, current].find((each) => each && codeOf(each) === code);
  const entry = known ?? (isUntouched ? written(current, code) : null);
  return entry ? { ...atFirstEmptyPlace(entry), run: "", isReturned: true } : current;
}

export function press(current, key, value) {
  const { sent, isReturned, ...entry } = current;
  const forTyping = isReturned ? afresh(stillHeld(entry)) : entry;
  switch (key) {
    case "tap digit":
      return forTyping.cursor === NOWHERE ? current : put(forTyping, value, "");
    case "type":
      return type(forTyping, value);
    case "paste":
      return written(entry, value);
    case "erase":
      return erase(entry);
    case "tap slot":
      return isHeld(entry, value) || value === entry.cursor ? holdOrLetGo(pick(entry, value), value) : pick(entry, value);
    case "arrow": // The value is -1 for left, and 1 for right.
      return pick(entry, (nextPlace(current) === NOWHERE ? entry.held.length : nextPlace(current)) + value);
    case "space":
      return isReturned ? current : holdOrLetGo(entry, entry.cursor);
    case "pause": // Another button was pressed, so what is typed next is a new run.
      return fitsSlots(entry) ? { ...current, run: "" } : current;
    case "send":
      return { ...afresh(stillHeld(entry)), sent: entry };
    case "give back":
      return giveBack(current, value);
  }
}
