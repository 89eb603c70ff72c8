// @ts-check
// The browser's side of a form acting once. The server answers a repeat of a key and its fields as
// it answered the first, so this decides what counts as a repeat.
//
// Keys are filled in only as a form is sent. Until then they are blank, so that two copies of a
// live element differ only where something has changed.

const DOUBLE_TAP_MS = 600;
const FINGER_PX = 24;
const KEY = "[name=_once]";

const newKey = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

/** What this tab keeps from page to page, unless the browser forbids it. @type {Record<string, string>} */
export const kept = (() => {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
})();

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
export const cameBack = visit?.type === "back_forward";

let key = newKey();
/** After Back, the key of the form that was sent last, since this may be that form again. */
let earlier = cameBack ? kept.lastKey : "";

/** What is sent from now on is a new use of its form. */
export function renew() {
  [key, earlier] = [newKey(), ""];
}

/** @param {Document} page */
export function blankKeys(page) {
  for (const field of page.querySelectorAll(KEY)) field.removeAttribute("value");
}

/** @param {HTMLFormElement} form @param {boolean} isMeant Its sender was asked, and said yes. */
export function stamp(form, isMeant) {
  const field = form.querySelector(KEY);
  if (!field) return;
  kept.lastKey = (!isMeant && !("inplace" in form.dataset) && earlier) || key;
  field.setAttribute("value", kept.lastKey);
}

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) [key, earlier] = [newKey(), kept.lastKey];
});

// The answer may come between the two taps of a double tap, and put a new key, the next row or
// another page under the finger. Only the time and the place tell that tap from one that is meant.
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return;
    const tap = { at: Date.now(), x: event.clientX, y: event.clientY };
    const first = JSON.parse(kept.tap ?? "null");
    const button = /** @type {Element} */ (event.target).closest("button");
    if (first && Math.abs(tap.at - first.at) < DOUBLE_TAP_MS && Math.hypot(tap.x - first.x, tap.y - first.y) < FINGER_PX) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (button?.type === "submit" && button.form?.querySelector(KEY)) {
      kept.tap = JSON.stringify(tap);
    }
  },
  { capture: true },
);

blankKeys(document);
