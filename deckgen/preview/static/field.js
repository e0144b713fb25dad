// One box of the card editor. It saves as the user types, and never throws away what they typed.

import { element } from "./dom.js";
import { explanation, showRefusal } from "./notices.js";

const PAUSE_MS = 600;
const LABELS = { name: "Name", role: "Role", text: "Text", power: "Power", colour: "Colour" };
const HELP = {
  text: "**bold**, *italic* and icons such as {llama} work.",
  reminder: "To add a joke and keep the rule up to date, write {reminder} where the rule should go.",
  power: "A house rule for this card, also printed in the rulebook.",
};
const NOT_GROUNDS = ["ink", "cream", "white", "black"];

export const isTyped = (name) => name in LABELS;

export class Field {
  #begunAt = null; // the revision on screen when the unsaved typing began
  #saving = 0;
  #timer;
  #burst;
  #saved = "";
  #swatches = [];
  #refusal = element("div.refused", { role: "alert", hidden: true });

  constructor(name, connection, currentCard) {
    Object.assign(this, { name, connection, currentCard });
    const id = `field-${name}`;
    const isLong = name === "text" || name === "power";
    this.input = element(isLong ? "textarea" : "input", {
      id,
      dir: "auto",
      autocomplete: "off",
      onfocus: () => (this.#burst = crypto.randomUUID()),
      oninput: () => this.#typed(),
      onblur: () => this.save(),
      onkeydown: (event) => event.key === "Enter" && !isLong && !event.isComposing && this.save(),
    });
    const isReminder = name === "text" && connection.state.deck.game && currentCard().kind !== connection.state.deck.addable;
    const help = HELP[isReminder ? "reminder" : name];
    if (help) this.input.setAttribute("aria-describedby", `${id}-help`);
    this.node = element(
      `div.field.${name}`,
      {},
      element("label", { htmlFor: id }, LABELS[name]),
      name === "colour" ? element("div.swatches", {}, ...this.#makeSwatches(), this.input) : this.input,
      help && element("p.quiet", { id: `${id}-help` }, help),
      this.#refusal,
    );
  }

  get isUnsaved() {
    return this.#begunAt !== null || this.isRefused;
  }

  get isRefused() {
    return !this.#refusal.hidden;
  }

  show(text) {
    this.#saved = text;
    if (!this.isUnsaved && !this.#saving && this.input.value.trim() !== text) this.input.value = text;
    for (const swatch of this.#swatches) swatch.ariaPressed = swatch.value === text.toLowerCase();
  }

  async save() {
    clearTimeout(this.#timer);
    if (this.#begunAt === null) return;
    const revision = this.#begunAt;
    const edit = { field: this.name, text: this.input.value, burst: this.#burst };
    this.#begunAt = null;
    this.#saving += 1;
    try {
      await this.connection.edit(`/cards/${this.currentCard().index}/field`, edit, { revision });
      this.#refusal.hidden = true;
    } catch (refusal) {
      this.#refuse(refusal);
    }
    this.#saving -= 1;
    this.show(this.#saved);
  }

  #typed() {
    this.#begunAt ??= this.connection.state.revision;
    clearTimeout(this.#timer);
    // Half a colour's name, or a name wiped to be typed afresh, is not yet an answer.
    const canWait = this.name === "colour" || !this.input.value.trim();
    if (!canWait) this.#timer = setTimeout(() => this.save(), PAUSE_MS);
  }

  #saveNow(text) {
    this.input.value = text;
    this.#begunAt = this.connection.state.revision;
    this.save();
  }

  #refuse(refusal) {
    if (!this.node.closest("dialog")?.open) return showRefusal(refusal);
    const discard = () => {
      this.#refusal.hidden = true;
      this.show(this.#saved);
      this.input.focus();
    };
    const retry = () => {
      this.input.focus();
      this.#saveNow(this.input.value);
    };
    this.#refusal.replaceChildren(
      explanation(refusal),
      element("button", { onclick: retry }, refusal.code === "changed-on-disk" ? "Save mine" : "Try again"),
      element("button", { onclick: discard }, "Discard mine"),
    );
    this.#refusal.hidden = false;
  }

  #makeSwatches() {
    const palette = Object.entries(this.connection.state.deck.palette);
    for (const [value, colour] of palette.filter(([name]) => !NOT_GROUNDS.includes(name))) {
      const onclick = () => {
        this.#burst = undefined;
        this.#saveNow(value);
      };
      this.#swatches.push(element("button.swatch", { value, title: value, "aria-label": value, onclick }));
      this.#swatches.at(-1).style.background = colour;
    }
    return this.#swatches;
  }
}
