// @ts-check
// The logging screen. The server draws the sets that it has; this turns taps into changes for the
// outbox, and lays each change over the page until the server's copy shows it.

const edition = new URL(import.meta.url).search;
/** @type {[typeof import("./app.js"), typeof import("./outbox.js"), typeof import("./set-editor.js"), typeof import("./rest.js")]} */
const [app, outbox, editor, rest] = await Promise.all([
  import(`./app.js${edition}`),
  import(`./outbox.js${edition}`),
  import(`./set-editor.js${edition}`),
  import(`./rest.js${edition}`),
]);

/**
 * @typedef {import("./outbox.js").SetDone} SetDone
 * @typedef {import("./outbox.js").Kept} Kept
 *
 * @typedef {object} Done What a line holds.
 * @property {number} id
 * @property {SetDone} set
 * @property {Kept} [change] The last change that made it so, which the server's copy lacks.
 */

// The page is fetched again once the taps have paused, so that it doesn't move under a thumb.
const REFRESH_MS = 1200;
const DOUBLE_TAP_MS = 600;
const FINGER_PX = 24;

/** @type {WeakMap<HTMLElement, Done | undefined>} */
const held = new WeakMap();
/** @type {WeakMap<HTMLElement, string[]>} Each line's words, as the server wrote them. */
const written = new WeakMap();
/** @type {Map<string, string>} The swap that was chosen for each planned exercise. */
const chosen = new Map();
/** @type {WeakSet<HTMLElement>} */
const seen = new WeakSet();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let refreshTimer;

/** @param {ParentNode} root @param {string} selector */
const every = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
/** @param {ParentNode} root @param {string} selector */
const one = (root, selector) => every(root, selector)[0];
const sheet = () => one(document, "#worksheet");
const inbox = () => sheet().dataset.inbox ?? "";
const unit = () => sheet().dataset.unit ?? "kg";
const parsed = (/** @type {string | undefined} */ json) => (json ? JSON.parse(json) : undefined);
const cardOf = (/** @type {Element} */ part) => /** @type {HTMLElement} */ (part.closest(".exercise"));
const isAssisted = (/** @type {HTMLElement} */ card) => "assisted" in card.dataset;
const manner = (/** @type {HTMLElement} */ card) => ({
  unit: unit(),
  isAssisted: isAssisted(card),
  takesReps: "takesReps" in card.dataset,
});
const isChinese = document.documentElement.lang === "zh-Hant";
// A care plan has the words of its handout.
const isCare = () => "care" in sheet().dataset;
const setWord = () => (isCare() ? "round" : "set");
const isRamp = (/** @type {HTMLElement} */ line) => line.classList.contains("ramp");

/** `set 2 of Goblet Squat`. @param {HTMLElement} line */
function nameOf(line) {
  const number = one(line, ".number").textContent?.replace("R", "");
  if (isChinese) return `${one(cardOf(line), "h2").textContent}第 ${number} 組`;
  return `${isRamp(line) ? "ramp-up set" : setWord()} ${number} of ${one(cardOf(line), "h2").textContent}`;
}

/** As the server words a set. @param {SetDone} set @param {HTMLElement} card */
function inWords(set, card) {
  const weight = editor.weightIn(set, unit());
  const amounts = [set.reps, set.distance_m && `${set.distance_m} m`, set.seconds && `${set.seconds} s`];
  const amount = amounts.filter((it) => it !== undefined).join(" in ");
  if (isChinese && !weight) return set.reps === undefined ? `${set.seconds} 秒` : `${set.reps} 次`;
  if (!weight) return /\d$/.test(amount) ? `${amount} ${isCare() ? "time" : "rep"}${amount === "1" ? "" : "s"}` : amount;
  return `${Math.abs(weight)} ${unit()}${isAssisted(card) || weight < 0 ? " of help" : ""} × ${amount}`;
}

/** @param {Done} done */
function details({ set: { rpe, pain, heart_rate: beats, notes }, change }) {
  const felt = [rpe && `RPE ${rpe}`, pain !== undefined && `pain ${pain}`, beats && `${beats} bpm`];
  return [...felt, notes, !change?.sentAt && (isChinese ? "尚未傳送" : "not sent yet")].filter(Boolean).join(" · ");
}

/** A further line, for a set that the plan has none for. @param {HTMLElement} card @param {number} id */
function extraLine(card, id) {
  const lines = every(card, ".set");
  const known = lines.find((line) => line.dataset.extra === String(id));
  if (known) return known;
  const line = /** @type {HTMLElement} */ (lines[lines.length - 1].cloneNode(true));
  const number = every(card, ".set:not(.ramp)").length + 1;
  for (const key of ["id", "done", "target", "lacks"]) delete line.dataset[key];
  line.querySelector(".doubt")?.remove();
  line.dataset.extra = String(id);
  line.classList.remove("ramp");
  one(line, ".number").textContent = String(number);
  return one(card, ".sets").appendChild(line);
}

/** The line for a set that the server's copy lacks: where it was entered, if that is free. @param {Kept} change */
function lineFor({ id, fields, line: at }) {
  const cards = every(sheet(), ".exercise:has(.set)").filter((it) => it.dataset.exercise === fields?.exercise_id);
  const lines = cards.flatMap((card) => every(card, ".set"));
  const isFree = (/** @type {HTMLElement} */ line) =>
    !held.get(line) && "target" in line.dataset && isRamp(line) === (fields?.kind === "warmup");
  const free = at === undefined ? undefined : [...lines.slice(at, at + 1), ...lines].find(isFree);
  return free ?? (cards.length ? extraLine(cards[cards.length - 1], id) : undefined);
}

/** @param {Kept} change */
function layOver(change) {
  const { action, id, set } = change;
  const line = every(sheet(), ".set").find((it) => held.get(it)?.id === id);
  const before = line && held.get(line);
  if (action === "add") {
    const free = line ? undefined : lineFor(change);
    if (free && set) held.set(free, { id, set, change });
  } else if (line && before) {
    held.set(line, action === "delete" ? undefined : { id, set: set ?? before.set, change });
  }
}

/** @param {HTMLElement} line */
function draw(line) {
  const [done, target] = [held.get(line), parsed(line.dataset.target)];
  const parts = [one(line, ".words b"), one(line, ".words small")];
  const original = written.get(line) ?? parts.map((part) => part.textContent ?? "");
  written.set(line, original);
  let words = original;
  if (done?.change) words = [inWords(done.set, cardOf(line)), details(done)];
  else if (!done && line.dataset.id && target) words = [inWords(target, cardOf(line)), ""];
  else if (!done && line.dataset.lacks === "weight" && suggestion(line).weight) {
    words = [inWords(suggestion(line), cardOf(line)), original[1]];
  }
  parts.forEach((part, at) => {
    if (part.textContent !== words[at]) part.textContent = words[at];
  });
  line.hidden = !done && !target;
  line.classList.toggle("done", Boolean(done));
  line.classList.toggle("changed", Boolean(done?.change) || !done);
  Object.assign(one(line, ".tick"), { ariaLabel: `Done: ${nameOf(line)}`, ariaPressed: String(Boolean(done)) });
  const label = one(line, ".unseen") ?? Object.assign(document.createElement("span"), { className: "unseen" });
  label.textContent = `Change ${nameOf(line)}: `;
  if (!label.isConnected) one(line, ".words").prepend(label);
  one(line, ".number").ariaHidden = "true";
}

/** Shows the exercise that is being done in one place, and any other that has sets. @param {HTMLElement} choices */
function drawChoice(choices) {
  const cards = every(choices, ".exercise");
  const begun = cards.filter((card) => card.querySelector(".set.done"));
  const isInPlan = (/** @type {HTMLElement} */ card) => !("dropped" in card.dataset);
  const wanted = chosen.get(cards[0].dataset.exercise ?? "");
  const current = cards.find((card) => card.dataset.exercise === wanted) ?? begun.findLast(isInPlan) ?? cards[0];
  for (const card of cards) {
    card.hidden = card !== current && !begun.includes(card);
    card.classList.toggle("left", card !== current);
    const lines = every(card, ".set:not([hidden])");
    const next = lines.findLastIndex((line) => held.get(line)) + 1;
    for (const [at, line] of lines.entries()) line.classList.toggle("next", at === next);
  }
  const swaps = one(choices, ".swaps");
  if (swaps && cardOf(swaps) !== current) current.append(swaps);
  for (const swap of every(choices, "[data-choose]")) swap.hidden = swap.dataset.choose === current.dataset.exercise;
}

/** Whether `set` reached the pain at which the server says to stop. @param {SetDone | undefined} set @param {HTMLElement} card */
const isTooPainful = (set, card) => (set?.pain ?? 0) >= Number(card.dataset.stopAt ?? Infinity);

/** Stops an exercise and its swaps as the server will, with no wait for a signal. @param {HTMLElement} choices */
function drawStop(choices) {
  const hasHurt = every(choices, ".set").some((line) => isTooPainful(held.get(line)?.set, cardOf(line)));
  choices.classList.toggle("hurt", hasHurt);
  const notice = /** @type {HTMLTemplateElement | undefined} */ (one(sheet(), "template"))?.content;
  for (const card of every(choices, ".exercise:not([data-stopped])")) {
    const shown = one(card, ".too-painful");
    if (!hasHurt) shown?.remove();
    else if (!shown && notice) one(card, ".sets").after(notice.cloneNode(true));
  }
}

/** Keeps the server's copy of a member's workout, for `start.js` to show when there is no signal. */
function keepCopy() {
  if (!sheet().closest("[data-resume]")) return;
  const html = one(document, "#top").outerHTML + sheet().outerHTML;
  const copy = { html, path: location.pathname, account: document.body.dataset.account };
  try {
    localStorage.setItem("spotter.resume", JSON.stringify(copy));
  } catch {
    // The outbox has the sets, and says so if it can't keep them.
  }
}

function paint() {
  if (!sheet()) return;
  if (!seen.has(sheet())) keepCopy();
  seen.add(sheet());
  for (const line of every(sheet(), ".set")) {
    const { id, done } = line.dataset;
    held.set(line, id ? { id: Number(id), set: parsed(done) } : undefined);
  }
  const changes = outbox.changesFor(inbox());
  changes.forEach(layOver);
  every(sheet(), ".set").forEach(draw);
  every(sheet(), ".choices").forEach(drawChoice);
  every(sheet(), ".choices").forEach(drawStop);
  clearTimeout(refreshTimer);
  if (changes.length && changes.every((change) => change.sentAt)) refreshTimer = setTimeout(catchUp, REFRESH_MS);
}

/** Lets go of the changes that a copy asked for at `moment` has. @param {number} moment */
function forgetSentBefore(moment) {
  for (const change of outbox.changesFor(inbox())) {
    if (change.sentAt && change.sentAt < moment) outbox.forget(change);
  }
}

async function catchUp() {
  const asked = Date.now();
  if (await app.refresh().catch(() => false)) forgetSentBefore(asked);
  paint();
}

/** @param {HTMLElement} card @param {HTMLElement | undefined} line @param {SetDone} set */
function add(card, line, set) {
  const { exercise, superset } = card.dataset;
  const like = line ?? every(card, ".set").at(-1);
  const block = card.parentElement?.dataset.block;
  const place = line && isRamp(line) ? { kind: "warmup", block_type: "warmup" } : { block_type: block };
  const date = /** @type {HTMLSelectElement | null} */ (document.querySelector("select[name=date]"))?.value;
  const lines = every(sheet(), ".set").filter((it) => cardOf(it).dataset.exercise === exercise);
  outbox.post({
    action: "add",
    id: outbox.newId(),
    inbox: inbox(),
    label: `${one(card, "h2").textContent}, ${inWords(set, card)}`,
    set,
    fields: { ...place, exercise_id: exercise, superset, date },
    line: line && lines.indexOf(line),
  });
  if ("timed" in sheet().dataset) rest.start(isTooPainful(set, card) ? 0 : Number(like?.dataset.rest ?? 0));
}

/** What a new set starts from: its target, at the load that was used for the same target just before. @param {HTMLElement} line */
function suggestion(line) {
  const above = /** @type {HTMLElement | null} */ (line.previousElementSibling);
  const used = above?.dataset.target === line.dataset.target ? above && held.get(above)?.set : undefined;
  return { ...parsed(line.dataset.target), ...(used ? { weight: used.weight, unit: used.unit } : {}) };
}

/** @param {HTMLElement} line */
function editLine(line) {
  const [card, done, name] = [cardOf(line), held.get(line), nameOf(line)];
  const usual = { title: name.replace(/^./, (it) => it.toUpperCase()), ...manner(card) };
  if (!done) return editor.edit({ ...usual, set: suggestion(line), save: (set) => add(card, line, set) });
  const about = { id: done.id, inbox: inbox() };
  editor.edit({
    ...usual,
    set: done.set,
    save: (set) => {
      const label = `${name} as ${inWords(set, card)}`;
      outbox.post({ ...about, action: "correct", label, set, fields: { replace: true } });
      if (isTooPainful(set, card)) rest.start(0);
    },
    remove: () => outbox.post({ ...about, action: "delete", label: `deleting ${name}` }),
  });
}

/** @param {HTMLElement} card */
function editExtra(card) {
  const last = every(card, ".set:not([hidden])").at(-1);
  const { weight, unit: own, reps, seconds, distance_m } = (last && (held.get(last)?.set ?? suggestion(last))) ?? {};
  editor.edit({
    title: `Another ${setWord()} of ${one(card, "h2").textContent}`,
    set: { weight, unit: own, reps, seconds, distance_m },
    ...manner(card),
    save: (set) => add(card, undefined, set),
  });
}

/** Opens this lap's set at a circuit's station, for the swap if one was chosen. @param {HTMLElement} button */
function editLap({ dataset: { log, lap } }) {
  const planned = every(sheet(), ".exercise").find((card) => card.dataset.exercise === log);
  const card = planned?.parentElement && one(planned.parentElement, ".exercise:not(.left)");
  const laps = Number(lap) + Number(one(document, ".timer").dataset.lapsPassed);
  const lines = card ? every(card, ".set:not(.ramp, [hidden])").slice(0, laps) : [];
  const line = lines.find((it) => !held.get(it)) ?? lines.at(-1);
  if (line) editLine(line);
}

/** @param {HTMLElement} button */
function press(button) {
  if (button.dataset.log) return editLap(button);
  const [card, { dataset }] = [cardOf(button), button];
  const line = /** @type {HTMLElement | null} */ (button.closest(".set"));
  const done = line && held.get(line);
  if ("add" in dataset) {
    editExtra(card);
  } else if (dataset.choose) {
    chosen.set(one(/** @type {Element} */ (card.parentElement), ".exercise").dataset.exercise ?? "", dataset.choose);
    button.closest("details")?.removeAttribute("open");
    paint();
  } else if (done && "confirmWeight" in dataset) {
    const label = `confirming ${nameOf(line)}`;
    outbox.post({ action: "correct", id: done.id, inbox: inbox(), label, fields: { confirmed: true } });
  } else if (line && !done && button.matches(".tick") && !line.dataset.lacks) {
    add(card, line, parsed(line.dataset.target));
  } else if (line && !done && button.matches(".tick") && line.dataset.lacks === "weight" && suggestion(line).weight) {
    add(card, line, suggestion(line));
  } else if (line) {
    editLine(line);
  }
}

// A tap logs a set, or opens or closes the editor. The second of a double tap would land on
// whatever that put under the thumb. A scroll in between shows that another place is meant.
let lastTap = { timeStamp: -Infinity, pageX: 0, pageY: 0 };
document.addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    const moved = Math.hypot(event.pageX - lastTap.pageX, event.pageY - lastTap.pageY);
    if (event.detail && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && moved < FINGER_PX) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const button = /** @type {HTMLElement | null} */ (target.closest("#worksheet button:not(form *), [data-log]"));
    if (button || target.closest(".editor-foot button")) lastTap = event;
    if (button) press(button);
    // The choices open downwards, where the rest timer may be.
    const swaps = target.closest(".swaps summary")?.parentElement;
    if (swaps) requestAnimationFrame(() => swaps.scrollIntoView({ block: "nearest" }));
  },
  { capture: true },
);

document.addEventListener("shown", paint);
document.addEventListener("outbox", paint);
// Somebody else may have logged a set while the phone was in a pocket.
document.addEventListener("visibilitychange", () => !document.hidden && sheet() && catchUp());
if (sheet()) {
  forgetSentBefore(performance.timeOrigin);
  paint();
}
