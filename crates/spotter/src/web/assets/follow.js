// @ts-check
// A page with `data-events="URL"` follows that event stream, and is fetched again when it changes.
// The server sends a pulse on connecting, on each change, and every few seconds.
// Each event's id is the server's time, which is passed on as `heard`.

/** @type {typeof import("./app.js")} */
const app = await import(`./app.js${new URL(import.meta.url).search}`);

const RETRY_MS = 2000;
const SILENCE_MS = 25000;

/** @param {string} url */
function follow(url) {
  /** @type {EventSource | undefined} */
  let events;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {string | undefined} */
  let shown;
  const stop = () => {
    events?.close();
    clearTimeout(timer);
  };
  const listen = () => {
    stop();
    // A browser allows six connections to a host, so a hidden tab gives its own up.
    if (document.hidden) return;
    events = new EventSource(url);
    events.onerror = retry;
    events.onmessage = hear;
    timer = setTimeout(retry, SILENCE_MS);
  };
  const retry = () => {
    stop();
    shown = undefined;
    document.body.dataset.offline = "";
    // A stream can't say why it failed, and the page can: the link may have ended.
    timer = setTimeout(() => {
      app.refresh().catch(() => {});
      listen();
    }, RETRY_MS);
  };
  const hear = (/** @type {MessageEvent<string>} */ { data, lastEventId }) => {
    document.dispatchEvent(new CustomEvent("heard", { detail: Number(lastEventId) }));
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
    delete document.body.dataset.offline;
    if (data !== shown) app.refresh().catch(retry);
    shown = data;
  };
  document.addEventListener("visibilitychange", listen);
  listen();
}

const stream = document.querySelector("[data-events]")?.getAttribute("data-events");
if (stream) follow(stream);
