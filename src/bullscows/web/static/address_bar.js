// Tidies the address of a page that a server sent. The static site reads its own.

const here = new URL(location);

// A link in the static site's form, such as /#/c/TOKEN, would start another game here.
if (here.pathname === "/" && /^#\/\w/.test(here.hash)) location.replace(here.hash.slice(1));

// The server has noted the language. Left in the address, it would undo a later choice.
if (here.searchParams.has("lang")) {
  here.searchParams.delete("lang");
  history.replaceState(null, "", here);
}
