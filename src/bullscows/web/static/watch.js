// Keeps up with what others do in a group: its table, and the news from its host.

import { TIMEOUT_MS, fetchPage, swapIn } from "./live.js";
import { announce } from "./messages.js";

const WATCH_MS = 2000;
const LESSON_SECONDS = 4 * 3600;
const COOKIE = "bullscows_news_"; // And the group's ID.

const ask = (url) => fetchPage(url, {}, TIMEOUT_MS).catch(() => []);
const reload = () => location.replace(location.pathname + location.search);

// A part with data-watch is renewed. If that value or the language changes, so is the rest of the page.
async function watchTable() {
  const part = document.querySelector("[data-watch]");
  if (!part) return;
  const [response, page] = await ask(location.href);
  const isAnswered = [200, 404].includes(response?.status) && page.querySelector("main #announcement");
  document.body.classList.toggle("cut-off", !isAnswered);
  if (!isAnswered || !part.isConnected) return;
  const fresh = page.querySelector("[data-watch]");
  if (response.redirected) reload();
  else if (fresh?.dataset.watch !== part.dataset.watch || page.documentElement.lang !== document.documentElement.lang) swapIn(page);
  else if (fresh.innerHTML !== part.innerHTML) part.replaceWith(fresh);
}

// A group's page names in data-news the address that answers once the host has done something.
// A cookie for each group takes that address to the player's other pages.
const ownNews = () => document.querySelector("main [data-news]")?.dataset;
const bannerNews = () => document.querySelector("#news [data-news]")?.dataset;

function remember({ group, news }) {
  document.cookie = `${COOKIE}${encodeURIComponent(group)}=${news}; path=/; max-age=${news ? LESSON_SECONDS : 0}; samesite=lax`;
}

export function followGroup() {
  if (!ownNews()) return;
  remember(ownNews());
  if (bannerNews()?.group === ownNews().group) document.getElementById("news").remove();
}

// For each group, the address to ask. What is on the screen is newer than its cookie.
function followed() {
  const cookies = [...document.cookie.matchAll(`${COOKIE}(\\w+)=([^;]+)`)].map(([, group, news]) => ({ group, news }));
  const all = [...cookies, bannerNews(), ownNews()].filter(Boolean);
  return new Map(all.map(({ group, news }) => [group, news]));
}

async function watchNews() {
  for (const [group, path] of followed()) {
    const [response, page] = path ? await ask(path) : [];
    // A move may have brought a newer page while the answer was on its way.
    if (response?.status !== 200 || followed().get(group) !== path) continue;
    if (group === ownNews()?.group) return reload();
    showBanner(page.querySelector("[data-news]"));
  }
}

// There is one banner, so a new one counts the last as read.
function showBanner(news) {
  if (!news) return;
  closeBanner();
  const banner = Object.assign(document.createElement("aside"), { id: "news", className: "remark" });
  banner.addEventListener("click", ({ target }) => target.matches("a, button") && closeBanner());
  const textContent = document.getElementById("announcer").dataset.close;
  banner.append(news, Object.assign(document.createElement("button"), { textContent }));
  document.body.append(banner);
  announce(news.textContent);
}

function closeBanner() {
  if (bannerNews()) remember(bannerNews());
  document.getElementById("news")?.remove();
}

async function repeat(watch) {
  await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
  if (!document.hidden) await watch();
  repeat(watch);
}

watchNews();
repeat(watchTable);
repeat(watchNews);

// Back may bring a page back just as it was left.
addEventListener("pagehide", () => document.querySelector("[data-private]")?.remove());
