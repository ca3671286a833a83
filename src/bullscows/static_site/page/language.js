// Changing the shell's language. shell.html makes the first choice, and defines `wordings`, `wanted`,
// `bestMatch` and `labelAs`, since that must happen before this script has loaded.

import { addressInBar, pathOf, urlOf } from "./address.js";
import { about, notice, notices } from "./notices.js";
import { attempt, fetchPack, STORE } from "./packs.js";

wordings.en.screen = BUILD.screen;

export const language = () => document.documentElement.lang.replace("-", "_");
export const languagePacks = (code = language()) => (code === "en" ? [] : [code]);
export const wording = () => wordings[language()];

// A fresh copy of a part of the first screen, in the page's language.
export const piece = (selector) => document.createRange().createContextualFragment(wording().body).querySelector(selector);

const remember = (code) => attempt(() => (localStorage[`${STORE} language`] = code));

// The language that ?lang= asks for, if any. It is taken out of the address, or a reload would undo a later choice.
export function takeLanguageFromBar() {
  const [page, address] = [new URL(location), urlOf(addressInBar())];
  const asking = [address, page].filter((url) => url.searchParams.has("lang"));
  if (!asking.length) return null;
  const asked = bestMatch(asking.map((url) => url.searchParams.get("lang")));
  for (const url of asking) url.searchParams.delete("lang");
  page.hash = pathOf(address);
  history.replaceState(null, "", page);
  return asked;
}

function fetchWording(code) {
  const script = Object.assign(document.createElement("script"), { src: `${BUILD.name}/${code}.js` });
  return new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
}

// Gives an element the words of its twin in another language. It is not replaced, since a notice must stay
// shown or hidden as it is, and code may be waiting for a press of its button.
function reword(old, fresh) {
  if (old instanceof Text) old.data = fresh.data;
  else if (old.hasAttribute("aria-label")) old.setAttribute("aria-label", fresh.getAttribute("aria-label"));
  old.childNodes.forEach((child, place) => reword(child, fresh.childNodes[place]));
}

// Changes the language, or says that it could not be fetched. It does not reload the page, since that
// would lose any games that could not be stored.
export async function speak(code, withPacks) {
  const fetched = [wordings[code] ?? fetchWording(code), ...(withPacks ? languagePacks(code).map(fetchPack) : [])];
  const isThere = Boolean((await Promise.all(fetched).catch(() => null)) && wordings[code]);
  notice("no-language").hidden = isThere;
  if (!isThere) return;
  labelAs(code);
  remember(code);
  reword(notices, piece("#notices"));
  reword(about, piece("#about").content.firstElementChild);
}

if (!window.obstacle) {
  if (takeLanguageFromBar() === language()) remember(language());
  notice("no-language").hidden = wanted === language();
}
