// The questionnaire: saved as it is filled in, with a timer for the sit-to-stand test.

const RETRY_MS = 3000;
const TEST_MS = 30000;
const TICK_MS = 100;

const form = document.getElementById("questionnaire");
const status = document.getElementById("saved");
const [refusal, signedOut] = ["refusal", "signed-out"].map((id) => document.getElementById(id));
const fields = (...without) => new URLSearchParams([...new FormData(form)].filter(([name]) => !["_once", ...without].includes(name)));
let isDirty = false;
let saving = null;
let isLeaving = false;

function say(words, isFault = false) {
  status.textContent = words;
  status.classList.toggle("bad", isFault);
}

// One at a time, so that an earlier save can't overtake a later one.
async function drain() {
  try {
    while (isDirty) {
      isDirty = false;
      const sent = fields("_before").toString();
      const reply = await fetch(form.dataset.save, { method: "POST", body: fields(), keepalive: true });
      signedOut.hidden = !reply.redirected;
      if (reply.redirected || !(reply.ok || reply.status === 400)) throw new Error(reply.statusText);
      // The server saves what differs from `_before`, which leaves another device's answers alone.
      const answer = new DOMParser().parseFromString(await reply.text(), "text/html");
      form.elements._before.value = answer.querySelector("[name=_before]")?.value ?? (reply.ok ? sent : form.elements._before.value);
      refusal.replaceChildren(...answer.querySelectorAll(".notice"));
    }
    say(status.dataset[refusal.firstChild ? "failed" : "saved"], Boolean(refusal.firstChild));
  } catch {
    isDirty = true;
    say(status.dataset.failed, true);
    setTimeout(save, RETRY_MS);
  }
}

function save() {
  if (isDirty && !isLeaving) saving ??= drain().finally(() => (saving = null));
}

function count() {
  const answered = form.querySelectorAll(".scale :checked").length;
  form.querySelector("progress").value = document.getElementById("answered").textContent = answered;
}

form.addEventListener("input", ({ target }) => {
  const isFlag = (box) => box.name === "patient.red_flags[]";
  if (target.type === "checkbox" && target.checked && target.closest(".flags")) {
    for (const box of form.querySelectorAll(".flags input")) box.checked &&= isFlag(box) === isFlag(target);
  }
  count();
  if (!form.dataset.save) return;
  isDirty = true;
  say(status.dataset.saving);
  save();
});

// Enter in a field is too easy a way to end a visit.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

// A save that arrived after the visit was finished would start another.
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (saving || isLeaving) event.preventDefault();
  if (saving) saving.then(() => event.target.requestSubmit(event.submitter));
  else isLeaving = true;
});
addEventListener("pageshow", () => (isLeaving = false));
addEventListener("pagehide", () => {
  if (isDirty && !isLeaving) navigator.sendBeacon(form.dataset.save, fields());
});

const clock = form.querySelector("[role=timer]");
const start = document.getElementById("start");
const stands = form.elements["patient.sts_assessment.repetition_count"];
let ticker;
// A number that is there already stays until the first stand of a new test is counted.
let isNewCount = false;

stands?.addEventListener("input", () => (isNewCount = false));

function setStands(number) {
  stands.value = number;
  stands.dispatchEvent(new Event("input", { bubbles: true }));
}

// The clinician is watching the patient, so the end must be heard.
function beep(audio) {
  const tone = audio.createOscillator();
  tone.connect(audio.destination);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(audio.currentTime + 0.6);
  navigator.vibrate?.(600);
}

start?.addEventListener("click", () => {
  const [end, audio] = [Date.now() + TEST_MS, new AudioContext()];
  clearInterval(ticker);
  start.textContent = start.dataset.again;
  isNewCount = true;
  ticker = setInterval(() => {
    const left = Math.ceil((end - Date.now()) / 1000);
    clock.textContent = left > 0 ? `0:${String(left).padStart(2, "0")}` : clock.dataset.over;
    if (left > 0) return;
    clearInterval(ticker);
    beep(audio);
  }, TICK_MS);
});
document.getElementById("stand")?.addEventListener("click", () => setStands(isNewCount ? 1 : Number(stands.value) + 1));
count();
