// One control for one value, of a card or of the deck. What is typed in it goes to the drafts.

import { connection } from "./connection.js";
import { capitalised, element, redraw } from "./dom.js";
import { drafts, showDraftError } from "./drafts.js";

const NOT_BACKGROUNDS = ["ink", "cream", "white", "black"];

export const backgroundColours = () =>
  Object.entries(connection.deck.palette).filter(([name]) => !NOT_BACKGROUNDS.includes(name));

/** @param {[string, string][]} choices */
export const menuOptions = (choices) => choices.map(([value, name]) => element("option", { value }, capitalised(name)));

/** @param {Control} control */
function inputFor({ shape, least = 1 }) {
  if (shape === "text") return element("textarea", { dir: "auto" });
  if (shape === "choice") return element("select", { dir: "auto" });
  if (shape === "number") return element("input", { type: "number", min: `${least}` });
  return element("input", shape === "switch" ? { type: "checkbox", role: "switch" } : { dir: "auto" });
}

export class Field {
  /** @type {string | undefined} */ #undoGroup;
  /** The saved value that the box was last given. @type {string | undefined} */ #base;
  #error = element("div");
  #newer = element("p.quiet", { role: "status", hidden: true });
  #swatches;

  /** @param {Target} target @param {Control} control */
  constructor(target, control) {
    const { label, help, shape = "line" } = control;
    const id = crypto.randomUUID();
    const save = () => drafts.save(target);
    this.target = target;
    this.name = target.setting ?? target.field;
    this.shape = shape;
    this.input = Object.assign(inputFor(control), { id, autocomplete: "off", onchange: save });
    this.input.onblur = () => {
      save();
      connection.notify();
    };
    this.input.oninput = () => this.#onInput();
    this.input.onfocus = () => {
      this.#undoGroup = shape === "choice" || shape === "switch" ? undefined : crypto.randomUUID();
    };
    this.input.onkeydown = (event) => {
      if (event.key === "Enter" && shape !== "text" && !event.isComposing) save();
    };
    if (help) this.input.setAttribute("aria-describedby", `${id}-help`);
    this.#swatches =
      shape === "colour" ? backgroundColours().map(([name, colour]) => swatch(target, name, colour)) : [];
    this.node = element(
      `div.field.${shape}`,
      { "data-name": this.name },
      element("label", { htmlFor: id }, label),
      shape === "colour" ? element("div.swatches", {}, ...this.#swatches, this.input) : this.input,
      help && element("p.quiet", { id: `${id}-help` }, help),
      this.#newer,
      this.#error,
    );
  }

  /** @param {Choices} choices */
  show(choices = {}) {
    const { input, target } = this;
    const [draft, saved] = [drafts.of(target), drafts.saved(target)];
    const text = draft?.text ?? saved ?? input.value;
    // Nothing rewrites a box that has the focus. A newer value shows beneath, unless the lost edits show it.
    const isHeld = document.activeElement === input && this.shape !== "choice" && !isSwitch(input);
    if (!isHeld) this.#base = saved;
    const isOutdated = isHeld && !draft && text !== input.value.trim();
    this.#newer.hidden = !isOutdated || connection.state.lost.length > 0;
    this.#newer.textContent = `This has been changed to: ${text || "(nothing)"}`;
    if (this.shape === "choice") {
      const offered = text in choices || !text ? choices : { ...choices, [text]: text };
      redraw(input, offered, () => menuOptions(Object.entries(offered)));
      input.value = text || Object.keys(choices)[0];
    } else if (isSwitch(input)) input.checked = text === "yes";
    else if (!isHeld && input.value !== text) input.value = text;
    for (const button of this.#swatches) button.ariaPressed = String(button.value === text.toLowerCase());
    showDraftError(this.#error, target, () => input.focus());
  }

  #onInput() {
    const text = isSwitch(this.input) ? (this.input.checked ? "yes" : "no") : this.input.value;
    // Half a number or a colour's name, or a box emptied to be typed again, must not be saved yet.
    const waits = !["line", "text"].includes(this.shape) || !text.trim();
    drafts.type(this.target, text, { undoGroup: this.#undoGroup, waits, base: this.#base });
  }
}

/** @param {Element} input @returns {input is HTMLInputElement & {type: "checkbox"}} */
const isSwitch = (input) => input.matches("[type=checkbox]");

/** @param {Target} target @param {string} value @param {string} colour */
function swatch(target, value, colour) {
  const button = element("button.swatch", { value, title: value, "aria-label": value });
  button.style.background = colour;
  button.onclick = () => {
    drafts.type(target, value);
    drafts.save(target);
  };
  return button;
}
