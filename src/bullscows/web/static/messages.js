// What the page's scripts say to the player.

import { allowRetry } from "./repeats.js";

export function announce(text) {
  // A new node is read out even if its words are the same as before.
  document.getElementById("announcer").replaceChildren(new Text(text));
}

export const reveal = (element) => element?.scrollIntoView({ block: "nearest" });

let before; // The message that the last one replaced, such as a hint.

// Shows a message in a form. `className` is "refusal" or "remark".
export function say(form, className, text) {
  allowRetry();
  const message = document.getElementById("message") ?? document.createElement("p");
  if (message.textContent !== text) before = message.cloneNode(true);
  Object.assign(message, { id: "message", className, textContent: text });
  if (!form.contains(message)) form.append(message);
  reveal(message);
  announce(text);
}

export const refuse = (form, text) => say(form, "refusal", text);

// Takes a message back, if it is still the one on the page.
export function unsay(text) {
  const message = document.getElementById("message");
  if (message?.textContent === text) message.replaceWith(before);
}
