// The application's address stands behind the # of the shell's own, as in example.org/game/#/daily.

export const pathOf = (url) => url.pathname + url.search;
export const urlOf = (address) => new URL(location.origin + address);

// A retyped link may have a ? for its #, as in ?/c/TOKEN. Or it may be written as for a server, as in
// ?rules=easy. Either is moved behind the #.
const isPath = /^\?\w*(\/|%2F)/i.test(location.search);
if (!location.hash && (isPath || /[?&](rules|hard)=/.test(location.search))) {
  history.replaceState(null, "", `${location.pathname}#${isPath ? location.search.slice(1) : `/${location.search}`}`);
}

// The application's address, mended: it may lack its first slash, or a mail program may have escaped it,
// even twice. Anything else after the # is taken for an address, and the application says if it has no such page.
export function addressInBar() {
  let address = location.hash.slice(1);
  try {
    while (/^[^/?]*%(25)*(2F|3F)/i.test(address)) address = decodeURIComponent(address);
  } catch {
    // It was not escaped as a whole, so it is taken as it is.
  }
  // A link at the end of a sentence may have taken the full stop with it. The solver's text may end in its own.
  if (!/[?&]clues=[^&]*$/.test(address)) address = address.replace(/[.,;:!)\]]+$/, "");
  return address.replace(/^[#!/\\]*/, "/");
}
