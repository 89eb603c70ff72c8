// What makes plain pages feel like an app. Each part is asked for by an attribute:
//   data-live id="…"    this element is replaced when the page is fetched again
//   form data-inplace   posts without leaving the page; its value is said when it worked
//   form data-confirm   asks first
//   form data-once      a double tap counts once, even if the next page has loaded in between
//   a data-sheet        opens its page's #sheet in a dialog
//   data-print="URL"    prints the page, as that address has it for paper
//   data-back, data-close

const TOAST_MS = 4000;
const DOUBLE_TAP_MS = 600;
const FINGER_PX = 24;

let toastTimer;
function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), TOAST_MS);
}

async function load(url, options) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { response, page };
}

// As the server last sent each live element, so that one that hasn't changed is left alone.
const sent = new Map([...document.querySelectorAll("[data-live]")].map((it) => [it.id, it.outerHTML]));

function replace(old, fresh) {
  const controls = (root) => [...root.querySelectorAll("a, button, input, select, summary")];
  const focus = controls(old).indexOf(document.activeElement);
  const focusId = document.activeElement?.id;
  const twin = (element) => fresh.querySelector(`#${CSS.escape(element.id)}`) ?? {};
  for (const details of old.querySelectorAll("details[id]")) twin(details).open = details.open;
  for (const input of old.querySelectorAll("input[id]")) {
    if (input.value !== input.defaultValue) twin(input).value = input.value;
  }
  const scrolled = [...old.querySelectorAll(".scroll")].map((it) => it.scrollLeft);
  old.replaceWith(fresh);
  fresh.querySelectorAll(".scroll").forEach((it, at) => (it.scrollLeft = scrolled[at] ?? 0));
  if (focus >= 0) (document.getElementById(focusId) ?? controls(fresh)[focus])?.focus({ preventScroll: true });
}

function show(page) {
  for (const old of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(old.id);
    if (!fresh || sent.get(old.id) === fresh.outerHTML) continue;
    sent.set(old.id, fresh.outerHTML);
    replace(old, fresh);
  }
  document.dispatchEvent(new Event("shown"));
}

// Replies may overtake each other, and only the latest asked for is shown.
let latest = 0;
/** Fetches the page again, and says whether that copy is now shown. */
export async function refresh() {
  const turn = ++latest;
  const { response, page } = await load(location.href);
  if (response.status === 404 || response.redirected) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  if (turn === latest) show(page);
  return turn === latest;
}

async function submitInPlace(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const { response, page } = await load(action, { method: "POST", body });
  const alert = page.querySelector("[role=alert]");
  const isQuestion = alert?.querySelector("button");
  if ((response.status === 400 || isQuestion) && alert && form.closest("dialog")) {
    // What was typed stays, to be put right.
    form.querySelector("[role=alert]")?.remove();
    return form.appendChild(alert).scrollIntoView({ block: "nearest" });
  }
  document.querySelector("dialog")?.close();
  if (!response.ok) {
    toast(alert?.textContent ?? "That didn't work.");
    return refresh();
  }
  if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
  latest++;
  form.reset();
  show(page);
  if (form.dataset.inplace) toast(form.dataset.inplace);
}

async function openSheet(url) {
  const { page } = await load(url);
  const sheet = page.getElementById("sheet");
  if (!sheet) return toast(page.querySelector("[role=alert]")?.textContent ?? "That didn't work.");
  const dialog = document.querySelector("dialog") ?? document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-label", page.title);
  dialog.replaceChildren(sheet);
  if (dialog.open) sheet.querySelector("[autofocus]")?.focus();
  else dialog.showModal();
}

async function printCopy(url) {
  if (url) show((await load(url)).page);
  // A lazy picture that is hidden on the screen has not been fetched.
  await Promise.allSettled([...document.images].map((image) => Object.assign(image, { loading: "eager" }).decode()));
  print();
}

const unreachable = () => toast("Spotter can't be reached. Check the connection and try again.");

// In a list of rows, an answered one leaves and the next moves under the finger. The second tap
// of a double tap was not meant for it.
let lastTap = { timeStamp: -Infinity };
document.addEventListener("click", (event) => {
  if (!event.detail || !event.target.closest(".rows form[data-inplace] button")) return;
  const moved = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
  if (event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && moved < FINGER_PX) event.preventDefault();
  else lastTap = event;
});

// The next page may come between the two taps, with another button under the finger. So the first
// tap is kept for the tab, and not only for this page.
document.addEventListener("click", (event) => {
  if (!event.detail) return;
  const tap = { at: Date.now(), x: event.clientX, y: event.clientY };
  try {
    const first = JSON.parse(sessionStorage.getItem("tap"));
    if (first && Math.abs(tap.at - first.at) < DOUBLE_TAP_MS && Math.hypot(tap.x - first.x, tap.y - first.y) < FINGER_PX) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.target.closest("form[data-once] button")?.type === "submit") {
      sessionStorage.setItem("tap", JSON.stringify(tap));
    }
  } catch {
    // A browser that keeps nothing takes both taps.
  }
}, { capture: true });

document.addEventListener("submit", (event) => {
  const form = event.target;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.ariaBusy || (question && !confirm(question))) return event.preventDefault();
  if ("sheet" in form.dataset) {
    event.preventDefault();
    openSheet(`${form.action}?${new URLSearchParams(new FormData(form))}`).catch(unreachable);
  } else if ("inplace" in form.dataset) {
    event.preventDefault();
    form.ariaBusy = "true";
    submitInPlace(form, event.submitter).catch(unreachable).finally(() => (form.ariaBusy = null));
  }
});

document.addEventListener("click", (event) => {
  const within = (selector) => event.target.closest(selector);
  const link = within("a[data-sheet]");
  if (link && !event.ctrlKey && !event.metaKey) openSheet(link.href).catch(unreachable);
  else if (within("dialog [data-close]")) within("dialog").close();
  else if (within("[data-back]") && history.length > 1) history.back();
  else if (within("[data-print]")) printCopy(within("[data-print]").dataset.print).catch(() => print());
  else return;
  event.preventDefault();
});
