// What makes plain pages feel like an app. Each part is asked for by an attribute:
//   data-live id="…"    this element is replaced when the page is fetched again
//   form data-inplace   posts without leaving the page; its value is said when it worked
//   form data-again     its sheet stays open afterwards, for the next entry
//   data-confirm="…"    a form or its button asks first
//   form data-confirm-if="NAME"   and only if that field has been changed
//   a data-sheet        opens its page's #sheet in a dialog
//   data-print="URL"    prints the page, as that address has it for paper
//   data-back, data-close

const edition = new URL(import.meta.url).search;
const [once, typing] = await Promise.all([import(`./once.js${edition}`), import(`./typing.js${edition}`)]);

const TOAST_MS = 4000;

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
  once.blankKeys(page);
  return { response, page };
}

// As the server last sent each live element, so that one that hasn't changed is left alone.
const sent = new Map([...document.querySelectorAll("[data-live]")].map((it) => [it.id, it.outerHTML]));

function replace(old, fresh) {
  const controls = (root) => [...root.querySelectorAll("a, button, input:not([type=hidden]), select, summary, textarea")];
  const active = document.activeElement;
  const focus = controls(old).indexOf(active);
  const twin = (element) => fresh.querySelector(`#${CSS.escape(element.id)}`) ?? {};
  for (const details of old.querySelectorAll("details[id]")) twin(details).open = details.open;
  const scrolled = [...old.querySelectorAll(".scroll")].map((it) => it.scrollLeft);
  typing.carry(old, fresh);
  old.replaceWith(fresh);
  fresh.querySelectorAll(".scroll").forEach((it, at) => (it.scrollLeft = scrolled[at] ?? 0));
  if (focus < 0) return;
  (active.isConnected ? active : (document.getElementById(active.id) ?? controls(fresh)[focus]))?.focus({ preventScroll: true });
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

// A link or a sign-in has ended. What is being typed can still be sent, so it comes first.
function leave() {
  if (typing.isTyping()) document.addEventListener("close", leave, { capture: true });
  else location.reload();
}

// Replies may overtake each other, and only the latest asked for is shown.
let latest = 0;
/** Fetches the page again, and says whether that copy is now shown. */
export async function refresh() {
  const turn = ++latest;
  const { response, page } = await load(location.href);
  if (response.status === 404 || response.redirected) return leave();
  if (!response.ok) throw new Error(response.statusText);
  if (turn === latest) show(page);
  return turn === latest;
}

async function submitInPlace(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const { response, page } = await load(action, { method: "POST", body });
  once.renew();
  if (response.status === 401) return submitPlainly(action, body);
  const dialog = form.closest("dialog");
  if (!response.ok) return refused(form, dialog, response.status, page.querySelector("[role=alert]"));
  // A button named "reset" would hide the method.
  HTMLFormElement.prototype.reset.call(form);
  // A sheet stays open for what is typed in its other forms.
  const isAgain = "again" in form.dataset;
  const hasMore = () => isAgain || typing.typed(dialog, (it) => it.closest("form[method=post]")).length;
  if (dialog && hasMore()) await openSheet(dialog.dataset.address, true).catch(() => {});
  if (dialog && !hasMore()) dialog.close();
  if (isAgain) dialog?.querySelector("[data-again] [type=text]")?.focus();
  if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
  latest++;
  show(page);
  if (form.dataset.inplace) toast(form.dataset.inplace);
}

// The sign-in page that answers it carries the fields.
function submitPlainly(action, fields) {
  const form = Object.assign(document.createElement("form"), { method: "post", action });
  for (const [name, value] of fields) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  document.body.appendChild(form).submit();
}

// What was typed stays, to be put right or sent again.
async function refused(form, dialog, status, alert) {
  if (!dialog || !alert) {
    toast(alert?.textContent ?? "That didn't work.");
    return refresh();
  }
  const name = typing.formName(form);
  // The fault may be that the sheet is out of date, as when another coach has paused the class.
  if (status !== 400 && !alert.querySelector("button")) await Promise.all([openSheet(dialog.dataset.address, true), refresh()]);
  for (const earlier of dialog.querySelectorAll("[data-refusal]")) earlier.remove();
  alert.dataset.refusal = "";
  const twin = form.isConnected ? form : [...dialog.querySelectorAll("form")].find((it) => typing.formName(it) === name);
  (twin ?? dialog.firstElementChild).appendChild(alert).scrollIntoView({ block: "nearest" });
}

async function openSheet(url, keepsTyping = false) {
  const { response, page } = await load(url);
  const sheet = page.getElementById("sheet");
  if (response.redirected && !sheet && !typing.isTyping()) return location.reload();
  if (!sheet) return toast(page.querySelector("[role=alert]")?.textContent ?? "That didn't work.");
  const dialog = document.getElementById("sheets") ?? document.body.appendChild(Object.assign(document.createElement("dialog"), { id: "sheets" }));
  dialog.setAttribute("aria-label", page.title);
  dialog.dataset.address = url;
  if (keepsTyping && dialog.open) replace(dialog.firstElementChild, sheet);
  else dialog.replaceChildren(sheet);
  if (dialog.open) sheet.querySelector("[autofocus]")?.focus();
  else dialog.showModal();
}

// A live update may have replaced the link that opened a sheet, and then the browser can't go back to it.
document.addEventListener("close", ({ target }) => {
  if (target.open || !document.activeElement.matches("body, dialog:not([open]) *")) return;
  [...document.links].find((it) => it.href === target.dataset.address)?.focus({ preventScroll: true });
}, true);

async function printCopy(url) {
  if (url) show((await load(url)).page);
  // A lazy picture that is hidden on the screen has not been fetched.
  await Promise.allSettled([...document.images].map((image) => Object.assign(image, { loading: "eager" }).decode()));
  print();
}

const unreachable = () => toast("Spotter can't be reached. Check the connection and try again.");

function question(form, submitter) {
  const { confirm, confirmIf } = form.dataset;
  const isAsked = !confirmIf || typing.typed(form, (it) => it.name === confirmIf).length;
  return submitter?.dataset.confirm ?? (isAsked && confirm);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const asked = question(form, event.submitter);
  if (form.ariaBusy || (asked && !confirm(asked))) return event.preventDefault();
  once.stamp(form, Boolean(asked));
  if ("sheet" in form.dataset) {
    event.preventDefault();
    openSheet(`${form.action}?${new URLSearchParams(new FormData(form))}`, true).catch(unreachable);
  } else if ("inplace" in form.dataset) {
    event.preventDefault();
    form.ariaBusy = "true";
    submitInPlace(form, event.submitter).catch(unreachable).finally(() => (form.ariaBusy = null));
  } else if (form.method === "post") {
    once.kept.typed = JSON.stringify(typing.typed(form, (it) => it.type !== "password"));
  }
}, { capture: true });

// A form that was refused, or never arrived, is filled in again by Back.
if (!("refused" in document.body.dataset)) {
  if (once.cameBack && once.kept.typed) {
    typing.retype(document, JSON.parse(once.kept.typed));
    document.dispatchEvent(new Event("shown"));
  }
  delete once.kept.typed;
}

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
