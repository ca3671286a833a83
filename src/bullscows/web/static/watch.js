// Keeps up with what others do in a group: its table, and the news from its host.

import { TIMEOUT_MS, announce, fetchPage } from "./live.js";

const WATCH_MS = 2000;
const LESSON_SECONDS = 4 * 3600;
const COOKIE = "bullscows_news";

const ask = (url) => fetchPage(url, {}, TIMEOUT_MS).catch(() => []);

// A part with data-watch is renewed. If that value changes, so is the rest of the page.
async function watchTable() {
  const part = document.querySelector("[data-watch]");
  if (!part) return;
  const [response, page] = await ask(location.href);
  const main = [200, 404].includes(response?.status) && page.querySelector("main:has(#announcement)");
  document.body.classList.toggle("cut-off", !main);
  if (!main || !part.isConnected) return;
  const fresh = main.querySelector("[data-watch]");
  if (fresh?.dataset.watch !== part.dataset.watch) part.closest("main").replaceWith(main);
  else if (fresh.innerHTML !== part.innerHTML) part.replaceWith(fresh);
}

// A group's page names in data-news the address that answers once the host has done something.
// The cookie takes that address to the player's other pages.
const newsIn = (page) => page.querySelector("main [data-news]")?.dataset.news;
const remember = (path) => (document.cookie = `${COOKIE}=${path}; path=/; max-age=${LESSON_SECONDS}; samesite=lax`);
const remembered = () => document.cookie.match(`${COOKIE}=([^;]+)`)?.[1];

async function watchNews() {
  const own = newsIn(document);
  const path = own ?? remembered();
  if (!path) return;
  const [response, page] = await ask(path);
  if (response?.status !== 200) return;
  if (own) location.replace(location.pathname + location.search);
  else showBanner(page.querySelector("[data-news]"));
}

function showBanner(news) {
  const shown = document.getElementById("news");
  if (!news || shown?.firstChild.isEqualNode(news)) return;
  const banner = Object.assign(document.createElement("aside"), { id: "news", className: "remark" });
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  banner.addEventListener("click", ({ target }) => {
    if (!target.matches("a, button")) return;
    remember(news.dataset.news);
    banner.remove();
  });
  banner.append(news, close);
  shown?.remove();
  document.body.append(banner);
  announce(news.textContent);
}

async function repeat(watch) {
  await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
  if (!document.hidden) await watch();
  repeat(watch);
}

if (newsIn(document) === undefined) watchNews();
else remember(newsIn(document));
repeat(watchTable);
repeat(watchNews);

// Back may bring a page back just as it was left.
addEventListener("pagehide", () => document.querySelector("[data-private]")?.remove());
