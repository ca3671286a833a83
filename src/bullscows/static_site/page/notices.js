// The shell's notices, which stay while pages come and go.

export const notices = document.getElementById("notices");
export const notice = (id) => notices.querySelector(`#${id}`);
export const about = document.getElementById("about").content.firstElementChild; // The link to the licences, which ends each page's menu.

// Shows a notice of a failure, and waits for its button.
export function retried(id) {
  notice(id).hidden = false;
  return new Promise((resolve) => (notice(id).querySelector("button").onclick = resolve));
}

// Shows what share of a download is done. At 1, Python is starting, and the bar only shows activity. Null hides it.
export function showProgress(share) {
  const bar = notices.querySelector("progress");
  notice("loading").hidden = share === null;
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
}

notices.addEventListener("click", ({ target }) => {
  if (target.matches("button")) target.parentElement.hidden = true;
});
