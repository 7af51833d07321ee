/** Small helpers for the page. Text is only ever set as text. */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(`#${id}`, HTMLElement);

/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);

/**
 * Leaves unchanged text alone, so that it can be selected and is not read out again.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @param {string[]} items
 */
export function list(id, items) {
  element(id).replaceChildren(...items.map((item) => make("li", item)));
}

/** @param {string} constant */
export const words = (constant) => constant.toLowerCase().replaceAll("_", " ");

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {unknown} fault */
export const causeOf = (fault) => (fault instanceof Error ? fault.message : String(fault));

let messageTimer = 0;

/** @param {string} text */
export function tell(text) {
  say("message", text);
  element("message").hidden = false;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => (element("message").hidden = true), 8000);
}

/**
 * Runs an action on an event, and shows why if it fails.
 * @param {EventTarget} target
 * @param {string} event
 * @param {(event: Event) => unknown} action
 */
export function on(target, event, action) {
  target.addEventListener(event, async (happened) => {
    try {
      await action(happened);
    } catch (fault) {
      tell(causeOf(fault));
    }
  });
}

/**
 * Gives a function to call with a key. It runs `load` when the key is new, one run at a time, and
 * again after a failure.
 * @param {() => Promise<void>} load
 */
export function whenChanged(load) {
  let loaded = "";
  let busy = false;
  return (/** @type {string} */ key) => {
    if (key === loaded || busy) return;
    busy = true;
    load()
      .then(() => (loaded = key))
      .catch(() => sleep(2000))
      .finally(() => (busy = false));
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  const found = form.elements.namedItem(name);
  if (found instanceof HTMLInputElement || found instanceof HTMLSelectElement) return found;
  throw new Error(`the form has no ${name}`);
}

/**
 * Shows stored values, except in a field that is being typed in.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | number | null>} values
 */
export function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    if (field(form, name) !== document.activeElement) field(form, name).value = String(value ?? "");
  }
}
