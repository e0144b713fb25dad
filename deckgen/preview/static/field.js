// One control for one value, of a card or of the deck. What is typed in it goes to the drafts.

import { capitalised, element, redrawer } from "./dom.js";
import { troubleWith } from "./unsaved.js";

const NOT_GROUNDS = ["ink", "cream", "white", "black"];
let made = 0;

// `shape` is line, text, number, colour, choice or switch. A choice has `choices`: values, and their names.
export class Field {
  #undoGroup;
  #swatches = [];
  #trouble = element("div");
  #drawTrouble;
  #drawChoices;

  constructor(drafts, target, { label, shape = "line", help, least = 1 }) {
    Object.assign(this, { drafts, target, shape });
    const id = `field-${(made += 1)}`;
    const isPicked = shape === "choice" || shape === "switch";
    this.input = element({ text: "textarea", choice: "select" }[shape] ?? "input", {
      id,
      autocomplete: "off",
      ...({ number: { type: "number", min: least }, switch: { type: "checkbox", role: "switch" } }[shape] ?? { dir: "auto" }),
      onfocus: () => (this.#undoGroup = isPicked ? undefined : crypto.randomUUID()),
      oninput: () => this.#typed(),
      onchange: () => drafts.save(target),
      onblur: () => drafts.save(target),
      onkeydown: (event) => event.key === "Enter" && shape !== "text" && !event.isComposing && drafts.save(target),
    });
    this.help = help && element("p.quiet", { id: `${id}-help` }, help);
    if (help) this.input.setAttribute("aria-describedby", this.help.id);
    const control = shape === "colour" ? element("div.swatches", {}, ...this.#makeSwatches(), this.input) : this.input;
    const parts = [element("label", { htmlFor: id }, label), control, this.help, this.#trouble];
    this.node = element(`div.field.${shape}`, { "data-name": target.setting ?? target.field }, ...parts);
    this.#drawTrouble = redrawer(this.#trouble, () => [troubleWith(drafts, target, () => this.input.focus())]);
    this.#drawChoices = redrawer(this.input, (choices) =>
      Object.entries(choices).map(([value, name]) => element("option", { value }, capitalised(name))),
    );
  }

  show(choices) {
    const [draft, saved] = [this.drafts.of(this.target), this.drafts.saved(this.target)];
    const text = draft?.text ?? saved ?? this.input.value;
    if (this.shape === "choice") this.#drawChoices(text in choices || !text ? choices : { ...choices, [text]: text });
    // Setting the same text again would move the caret.
    if (this.shape === "switch") this.input.checked = text === "yes";
    else if (this.shape === "choice") this.input.value = text || Object.keys(choices)[0];
    else if (this.input.value !== text && (draft || this.input.value.trim() !== text)) this.input.value = text;
    for (const swatch of this.#swatches) swatch.ariaPressed = swatch.value === text.toLowerCase();
    this.#drawTrouble(draft ? [draft.refusal, this.drafts.isConflict(draft) && saved] : null);
  }

  #typed() {
    const text = this.shape === "switch" ? (this.input.checked ? "yes" : "no") : this.input.value;
    // Half a number or a colour's name, or a box wiped to be typed afresh, is not yet an answer.
    const waits = !["line", "text"].includes(this.shape) || !text.trim();
    this.drafts.type(this.target, text, { undoGroup: this.#undoGroup, waits });
  }

  #makeSwatches() {
    for (const [value, colour] of groundColours(this.drafts.connection.state.deck)) {
      const onclick = () => {
        this.drafts.type(this.target, value);
        this.drafts.save(this.target);
      };
      this.#swatches.push(element("button.swatch", { value, title: value, "aria-label": value, onclick }));
      this.#swatches.at(-1).style.background = colour;
    }
    return this.#swatches;
  }
}

export const groundColours = (deck) => Object.entries(deck.palette).filter(([name]) => !NOT_GROUNDS.includes(name));
