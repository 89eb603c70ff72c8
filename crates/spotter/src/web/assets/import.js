// @ts-check
// A form with data-import shows a preview as soon as it has a file, and again after each answer.
// It is sent from here, so that the file stays chosen and a long upload shows its progress.

const edition = new URL(import.meta.url).search;
/** @type {{refresh: () => Promise<unknown>}} */
const { refresh } = await import(`./app.js${edition}`);
/** @type {typeof import("./once.js")} */
const once = await import(`./once.js${edition}`);

const UNREACHABLE = "Spotter can't be reached. Check the connection and try again.";
/** @type {XMLHttpRequest | undefined} */
let running;

/**
 * @param {string} words Empty once it is over.
 * @param {number} [share] How much is done, from 0 to 1, if that is known.
 */
function showProgress(words, share) {
  const box = document.getElementById("import-progress");
  if (!box) return;
  box.hidden = !words;
  box.querySelector("span")?.replaceChildren(words);
  if (share === undefined) box.querySelector("progress")?.removeAttribute("value");
  else box.querySelector("progress")?.setAttribute("value", String(share));
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 * @param {string} meanwhile What the server does once it has the file.
 * @returns {Promise<{page: Document, isDone: boolean}>}
 */
function send(form, fields, meanwhile) {
  running?.abort();
  const request = new XMLHttpRequest();
  running = request;
  showProgress("Sending the file…", 0);
  request.upload.onprogress = ({ loaded, total }) => showProgress("Sending the file…", loaded / total);
  request.upload.onload = () => showProgress(meanwhile);
  request.responseType = "document";
  request.open("POST", form.action);
  request.send(fields);
  return new Promise((resolve, reject) => {
    request.onload = () => resolve({ page: request.response ?? new Document(), isDone: request.status === 200 });
    request.onerror = reject;
  });
}

/** @param {string} words */
function complain(words) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", role: "alert", textContent: words });
  document.querySelector("#questions [role=alert]")?.remove();
  document.getElementById("questions")?.prepend(notice);
}

/** @param {Document} page */
function showQuestions(page) {
  const [old, fresh] = [document, page].map((it) => it.getElementById("questions"));
  if (!old || !fresh) return complain(page.querySelector("[role=alert]")?.textContent ?? "That didn't work. Reload the page.");
  const [before, after] = [old, fresh].map((it) => [...it.querySelectorAll("select")]);
  const focused = before.findIndex((it) => it.matches(":focus"));
  const top = before[focused]?.getBoundingClientRect().top;
  if (old.querySelector("#columns[open]")) fresh.querySelector("#columns")?.setAttribute("open", "");
  old.replaceWith(fresh);
  // The preview above may have grown, and the menu must stay under the finger.
  after[focused]?.focus({ preventScroll: true });
  if (after[focused]) scrollBy(0, after[focused].getBoundingClientRect().top - top);
}

/** @param {EventTarget | null} target */
function importForm(target) {
  const form = target instanceof Element ? target.closest("form[data-import]") : null;
  return form instanceof HTMLFormElement ? form : null;
}

document.addEventListener("change", ({ target }) => {
  const form = importForm(target);
  if (!form || form.ariaBusy) return;
  const fields = new FormData(form);
  const file = fields.get("file");
  if (!(file instanceof File) || !file.name) return;
  // These answers were about another file.
  if (target instanceof HTMLInputElement && target.type === "file") {
    for (const name of ["column", "sheet", "clash", "skip_unread_columns"]) fields.delete(name);
  }
  fields.set("preview", "true");
  // A preview stores nothing, so it needs no key.
  fields.delete("_once");
  send(form, fields, "Reading…")
    .then(({ page }) => showQuestions(page), () => complain(UNREACHABLE))
    .finally(() => showProgress(""));
});

/** @param {HTMLFormElement} form */
async function store(form) {
  const { page, isDone } = await send(form, new FormData(form), "Storing the sets…");
  once.renew();
  const fresh = page.getElementById("import");
  if (isDone && fresh) {
    document.getElementById("import")?.replaceWith(fresh);
    await refresh();
  } else {
    showQuestions(page);
  }
  document.querySelector("#import [role=alert], #import [role=status]")?.scrollIntoView({ block: "center" });
}

document.addEventListener("submit", (event) => {
  const form = importForm(event.target);
  if (!form) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  store(form)
    .catch(() => complain(UNREACHABLE))
    .finally(() => {
      form.ariaBusy = null;
      showProgress("");
    });
});
