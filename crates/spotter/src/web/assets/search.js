// A form with data-search fills #results as it is typed in.

const PAUSE_MS = 120;
const form = document.querySelector("form[data-search]");
let timer;
let running;

async function search() {
  running?.abort();
  running = new AbortController();
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("_once");
  const url = `${form.action}?${fields}`;
  const response = await fetch(url, { signal: running.signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const results = page.getElementById("results");
  if (!results) return location.assign(url);
  document.getElementById("results").replaceWith(results);
  history.replaceState(null, "", url);
}

form?.addEventListener("input", () => {
  clearTimeout(timer);
  // If it fails, the last results stay, and Enter sends the form the plain way.
  timer = setTimeout(() => search().catch(() => {}), PAUSE_MS);
});
