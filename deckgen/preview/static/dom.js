// Building the page, and its notices. Strings only become text nodes, so nothing in a deck can be taken for markup.

const STATUS_MS = 5000;
const PRESSED = "button, a, summary, label, [type=checkbox], [type=radio]";
const STEPPERS = ".undo, .redo, .paging button, .pager button"; // which people press several times quickly

/** For a value that must be there by now. @template T @param {T | null | undefined} value */
export function required(value) {
  if (value === null || value === undefined) throw new TypeError("a required value is missing");
  return value;
}

/** @param {string} id */
export const byId = (id) => required(document.getElementById(id));

/** @template {Element} T @param {string} selector @param {new () => T} kind */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new TypeError(`${selector} is no ${kind.name}`);
}

/**
 * `name` is a tag with any classes, as in "p.quiet". Properties with a hyphen, and `role`, are attributes.
 * @template {Tag | `${Tag}.${string}`} Name
 * @param {Name} name @param {Properties<Name>} [properties] @param {Child[]} children
 */
export function element(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.includes("-") || key === "role") made.setAttribute(key, String(value));
    else Reflect.set(made, key, value);
  }
  fill(made, ...children);
  return /** @type {ElementOf<Name>} */ (made);
}

/** @param {Element} holder @param {Child[]} children */
export const fill = (holder, ...children) => holder.replaceChildren(...children.flatMap((child) => child || []));

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws only when `data` has changed, which leaves the focus and any open section alone.
 * @param {Element} holder @param {unknown} data @param {() => Child | Child[]} draw
 */
export function redraw(holder, data, draw) {
  const wanted = JSON.stringify([data]);
  if (wanted !== drawnFrom.get(holder)) fill(holder, ...[draw()].flat());
  drawnFrom.set(holder, wanted);
}

/** A double click or a held Enter acts once, and never on whatever its first press has brought up. */
export function actOncePerGesture() {
  /** @type {EventTarget | null} */
  let first = null;
  /** @param {MouseEvent | KeyboardEvent} event */
  function guard(event) {
    const { target } = event;
    const isKey = event instanceof KeyboardEvent;
    if (!(target instanceof Element) || (isKey && event.key !== "Enter")) return;
    if (isKey ? !event.repeat : event.detail < 2) {
      if (event.type !== "click") first = target;
    } else if (target !== first || (target.closest(PRESSED) && !target.closest(STEPPERS))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }
  for (const type of /** @type {const} */ (["mousedown", "click", "keydown"])) addEventListener(type, guard, true);
}

/**
 * For work that may take `control` off the page. The focus then goes to the nearest part that is still there.
 * @param {HTMLElement} control @param {() => Promise<unknown>} work
 */
export async function keepingFocus(control, work) {
  const places = [control];
  for (let at = control.parentElement; at; at = at.parentElement) if (at.matches("[id], main")) places.push(at);
  await work();
  // Somebody who has moved on meanwhile is left there.
  if (!document.activeElement?.matches("body, dialog")) return;
  const place = places.find((one) => one.offsetHeight);
  if (place && place !== control) place.tabIndex = -1;
  place?.focus({ preventScroll: true });
}

/** @param {HTMLElement} target @param {object} values */
export function setCssVariables(target, values) {
  for (const [name, value] of Object.entries(values)) target.style.setProperty(`--${name}`, value);
}

/** @param {number} count @param {string} noun */
export const plural = (count, noun, many = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : many}`;

/** A first word with a dot in it is a file's name, which keeps its spelling. @param {string} text */
export const capitalised = (text) => (/^\S+\.\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

/** @param {string} label @param {Properties<"input">} properties @param {(files: File[]) => void} onChosen */
export function fileButton(label, properties, onChosen) {
  const chooser = element("input", { type: "file", hidden: true, ...properties });
  chooser.onchange = () => {
    if (chooser.files?.length) onChosen([...chooser.files]);
    chooser.value = "";
  };
  return element("span", {}, element("button", { type: "button", onclick: () => chooser.click() }, label), chooser);
}

/** Several controls under one label. @param {string} label @param {Child[]} parts */
export const fieldGroup = (label, ...parts) =>
  element("div.field", { role: "group", "aria-label": label }, element("b", {}, label), ...parts);

/** @param {Reason} reason */
export function explanation({ message, hint }) {
  const advice = hint && element("span", {}, capitalised(hint));
  return element("div.explanation", {}, element("strong", {}, capitalised(message)), advice);
}

/** Says why some controls are locked, if they are. @param {Element} holder @param {Reason | null} reason */
export const showLock = (holder, reason) =>
  redraw(holder, reason, () => reason && element("div.lock", {}, explanation(reason)));

/** A notice that goes by itself. @param {string} message */
export function announce(message) {
  const notice = element("div.notice.status", {}, message);
  notices().querySelector(".status")?.remove();
  notices().append(notice);
  setTimeout(() => notice.remove(), STATUS_MS);
}

/** A notice that stays until it is dismissed or out of date. @param {Reason} refusal */
export function showRefusal(refusal) {
  const dismiss = element("button", { onclick: () => notice.remove() }, "OK");
  const notice = element("div.notice.refusal", { role: "alert" }, explanation(refusal), dismiss);
  [...notices().children].find((other) => other.isEqualNode(notice))?.remove();
  notices().append(notice);
}

// An open dialog covers the rest of the page, so the notices move into it.
function notices() {
  const holder = byId("notices");
  const dialog = document.querySelector("dialog[open]");
  if (holder.parentElement !== (dialog ?? document.body)) (dialog ?? document.body).append(holder);
  dialog?.addEventListener("close", () => document.body.append(holder), { once: true });
  return holder;
}
