// @ts-check
// Finds what has been typed, chosen or ticked and not yet saved, and puts it in another copy of its form.

/**
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 * @typedef {[place: string, value: string | boolean][]} Typed
 */

/** @param {Control} control @returns {control is HTMLInputElement & {type: "checkbox" | "radio"}} */
const isTick = (control) => ["checkbox", "radio"].includes(control.type);

/** @param {Control} control */
function isChanged(control) {
  if (control instanceof HTMLSelectElement) {
    return control.selectedIndex > 0 ? !control.selectedOptions[0].defaultSelected : Boolean(control.querySelector("[selected]:not(:checked)"));
  }
  return isTick(control) ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
}

/** What tells a form from its neighbours, and is the same in a newer copy. @param {HTMLFormElement | null} form */
export function formName(form) {
  const hidden = [...(form?.querySelectorAll("input") ?? [])].filter((it) => it.type === "hidden" && !/^(_|version$)/.test(it.name));
  return JSON.stringify([form?.getAttribute("action"), ...hidden.map((it) => it.value)]);
}

/** Each control under `root`, by its place. @param {ParentNode} root */
function controls(root) {
  /** @type {Map<string, Control>} */
  const found = new Map();
  for (const control of /** @type {NodeListOf<Control>} */ (root.querySelectorAll("input, select, textarea"))) {
    if (["hidden", "file"].includes(control.type)) continue;
    let place = `${formName(control.closest("form"))} ${control.name || control.id} ${isTick(control) ? control.value : ""}`;
    while (found.has(place)) place += "+";
    found.set(place, control);
  }
  return found;
}

/** @param {ParentNode} root @param {(control: Control) => unknown} isWanted @returns {Typed} */
export function typed(root, isWanted = () => true) {
  const changed = [...controls(root)].filter(([, control]) => isChanged(control) && isWanted(control));
  return changed.map(([place, control]) => [place, isTick(control) ? control.checked : control.value]);
}

/** @param {ParentNode} root @param {Typed} entries */
export function retype(root, entries) {
  const found = controls(root);
  for (const [place, value] of entries) {
    const control = found.get(place);
    if (!control) continue;
    if (isTick(control)) control.checked = Boolean(value);
    else if (!(control instanceof HTMLSelectElement) || [...control.options].some((it) => it.value === value)) control.value = String(value);
    control.closest("details:not([id])")?.setAttribute("open", "");
  }
}

/** Gives `fresh` all that is unsaved in `old`, which it is about to replace. @param {Element} old @param {Element} fresh */
export function carry(old, fresh) {
  const [entries, twins] = [typed(old), controls(fresh)];
  const forms = [...fresh.querySelectorAll("form")];
  for (const [place, control] of [...controls(old)].filter(([, it]) => isChanged(it))) {
    const twin = twins.get(place);
    if (!twin && control.type === "checkbox") {
      // A search has left it out of the list, and it is still wanted.
      const form = forms.find((it) => formName(it) === formName(control.form));
      form?.querySelector(`fieldset:has([name="${CSS.escape(control.name)}"])`)?.append(control.closest("label") ?? control);
    } else if (twin && control === document.activeElement && !isTick(control) && "defaultValue" in control && "defaultValue" in twin) {
      // Only the field itself has its caret, and a half-typed number such as "22.".
      control.defaultValue = twin.defaultValue;
      twin.replaceWith(control);
      control.closest("details")?.setAttribute("open", "");
      entries.splice(entries.findIndex(([it]) => it === place), 1);
    }
  }
  retype(fresh, entries);
}

/** Whether leaving the page would lose anything. */
export const isTyping = () => typed(document, (it) => it.closest("dialog[open], main form[method=post]")).length > 0;
