// The application's address, which stands behind the # of the page's own.

export const pathOf = (url) => url.pathname + url.search;
export const urlOf = (address) => new URL(location.origin + address);

// A link that was retyped may have a ? for its #, as in ?/c/TOKEN.
// Or it may be in a server's form, as in ?rules=easy.
const isPath = /^\?\w*(\/|%2F)/i.test(location.search);
if (!location.hash && (isPath || /[?&](rules|hard)=/.test(location.search))) {
  history.replaceState(null, "", `${location.pathname}#${isPath ? location.search.slice(1) : `/${location.search}`}`);
}

// It may also lack its first slash, and a mail program may have escaped it, even twice.
// Whatever else follows the # is an address too, and the application says if it has no such page.
export function addressInBar() {
  let address = location.hash.slice(1);
  try {
    while (/^[^/?]*%(25)*(2F|3F)/i.test(address)) address = decodeURIComponent(address);
  } catch {
    // It was not escaped as a whole, so it is taken as it is.
  }
  // A sentence may have left its punctuation at the end, but the solver's text can have its own.
  if (!/[?&]clues=[^&]*$/.test(address)) address = address.replace(/[.,;:!)\]]+$/, "");
  return address.replace(/^[#!/\\]*/, "/");
}
