// @ts-check
// The rest timer. It counts to a moment on the clock, so a locked screen or a reload loses nothing.
// It belongs to one person's workout, and is not shown in another on the same phone.

/** @type {typeof import("./outbox.js")} */
const { storage } = await import(`./outbox.js${new URL(import.meta.url).search}`);

const KEY = "spotter.rest";
const TICK_MS = 250;
const LONGER_MS = 30000;
// How long "Go" stays once the rest is over.
const LINGER_MS = 8000;
const BUZZ_MS = [200, 100, 200];

const bar = /** @type {HTMLElement} */ (document.getElementById("rest"));
const clock = /** @type {HTMLElement} */ (bar.querySelector("b"));
const GO = document.documentElement.lang === "zh-Hant" ? "開始" : "Go";
const workout = () => document.getElementById("worksheet")?.dataset.inbox;
/** @type {{end: number, of?: string}} */
let rest = { end: 0, ...JSON.parse(storage()?.getItem(KEY) ?? "null") };
const end = () => (rest.of === workout() ? rest.end : 0);

/** @param {number} moment */
function runUntil(moment) {
  rest = { end: moment, of: workout() };
  tick();
  try {
    localStorage.setItem(KEY, JSON.stringify(rest));
  } catch {
    // It still runs until the page is left.
  }
}

/** @param {number} seconds */
export const start = (seconds) => runUntil(seconds ? Date.now() + seconds * 1000 : 0);

function tick() {
  const left = Math.ceil((end() - Date.now()) / 1000);
  const words = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : GO;
  if (words === GO && clock.textContent === "0:01") navigator.vibrate?.(BUZZ_MS);
  if (clock.textContent !== words) clock.textContent = words;
  bar.hidden = Date.now() > end() + LINGER_MS;
}

bar.querySelector("[data-longer]")?.addEventListener("click", () => runUntil(Math.max(end(), Date.now()) + LONGER_MS));
bar.querySelector("[data-skip]")?.addEventListener("click", () => runUntil(0));
setInterval(tick, TICK_MS);
tick();
