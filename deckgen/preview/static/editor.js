// One card, large, beside the boxes that change it.

import { Cropper } from "./cropper.js";
import { byId, element, plural, redrawer } from "./dom.js";
import { Field, isTyped } from "./field.js";
import { announce, explanation, showRefusal } from "./notices.js";
import { acceptPhotos } from "./photos.js";
import { Picture } from "./picture.js";
import { problemList, worstFirst } from "./problems.js";

const FACE_WIDTH = 400;
const BROKEN = { message: "editing is paused while the deck cannot be read", hint: "mend the file and save it" };

export class Editor {
  #dialog = byId("editor");
  #picture = new Picture("card");
  #card = null;
  #deck = null;
  #side = "front";
  #fields = [];
  #cropper = null;
  #drawLock = redrawer(byId("editor-lock"), (reason) => [reason && element("div.lock", {}, explanation(reason))]);
  #drawProblems = redrawer(byId("editor-problems"), (problems) => [problems.length && problemList(problems)]);

  constructor(connection) {
    this.connection = connection;
    byId("editor-face").append(this.#picture.node);
    acceptPhotos(this.#dialog, connection, () => this.#card);
    byId("previous").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    byId("remove").onclick = () => this.#remove();
    byId("turn").onclick = () => {
      this.#side = this.#side === "front" ? "back" : "front";
      this.#draw();
    };
    this.#dialog.querySelector(".close").onclick = () => this.#dialog.close();
    this.#dialog.onclose = () => this.#dialog.open || this.#leave();
    connection.listen(() => this.#follow());
  }

  get isUnsaved() {
    return this.#dialog.open && this.#controls.some((control) => control.isUnsaved);
  }

  get #controls() {
    return [...this.#fields, this.#cropper].filter(Boolean);
  }

  open(identity, { isNew = false } = {}) {
    const card = this.connection.state.deck.cards.find((one) => one.identity === identity);
    if (!card) return;
    this.#leave();
    [this.#card, this.#deck, this.#side] = [card, this.connection.state.deck, "front"];
    const current = () => this.#card;
    const names = Object.keys(card.fields);
    this.#fields = names.filter(isTyped).map((name) => new Field(name, this.connection, current));
    this.#cropper = names.includes("picture") ? new Cropper(this.connection, current) : null;
    byId("editor-fields").replaceChildren(...this.#controls.map((control) => control.node));
    this.#draw();
    if (this.#dialog.open) return;
    this.#dialog.showModal();
    const first = this.#fields[0]?.input;
    // A phone's keyboard would cover the card.
    const wantsTyping = first?.matches(":enabled") && (isNew || matchMedia("(pointer: fine)").matches);
    (wantsTyping ? first : this.#dialog.querySelector(".close")).focus({ preventScroll: true });
    if (isNew) first?.select();
  }

  #leave() {
    const [fields, controls] = [this.#fields, this.#controls];
    [this.#fields, this.#cropper] = [[], null];
    for (const field of fields.filter((one) => one.isRefused)) {
      showRefusal({
        message: `the ${field.name} of ${this.#card.name} was not saved`,
        hint: `you typed: ${field.input.value}`,
      });
    }
    for (const control of controls) control.save();
  }

  // Renaming a card changes its identity and keeps its position; sorting the spreadsheet does the opposite.
  #follow() {
    const { deck, edited_here } = this.connection.state;
    if (!this.#dialog.open) return;
    if (deck !== this.#deck) {
      const isSameLength = deck?.cards.length === this.#deck.cards.length;
      const inPlace = isSameLength && deck.cards.find((card) => card.index === this.#card.index);
      const byName = deck?.cards.find((card) => card.identity === this.#card.identity);
      const card = (edited_here && inPlace) || byName || inPlace;
      if (!card) return this.#dialog.close();
      [this.#card, this.#deck] = [card, deck];
    }
    this.#draw();
  }

  #draw() {
    const { deck, problems, broken } = this.connection.state;
    const card = this.#card;
    const lock = broken ? BROKEN : card.read_only;
    this.#picture.showCard(this.connection, card, this.#side, FACE_WIDTH);
    byId("editor-face").style.setProperty("--aspect", deck.size.width / deck.size.height);
    byId("editor-title").textContent = card.name;
    byId("editor-place").textContent = `${plural(card.count, "card")} · ${card.where}`;
    byId("editor-fields").disabled = Boolean(lock);
    this.#dialog.classList.toggle("broken", broken);
    byId("turn").disabled = !card.back;
    byId("remove").hidden = Boolean(lock) || (deck.addable !== "" && deck.addable !== card.kind);
    for (const field of this.#fields) field.show(card.fields[field.name] ?? "");
    this.#cropper?.show(card);
    byId("editor-saving").textContent = lock ? "" : this.connection.pending ? "Saving…" : "Changes save as you go";
    this.#drawLock(lock);
    const own = (problem) => (broken ? problem.severity === "error" : problem.card === card.identity);
    this.#drawProblems(worstFirst(problems.filter(own)));
  }

  #step(by) {
    const { cards } = this.#deck;
    this.open(cards.at((cards.indexOf(this.#card) + by) % cards.length).identity);
  }

  async #remove() {
    const { index, name } = this.#card;
    this.#leave();
    this.#dialog.close();
    try {
      await this.connection.edit(`/cards/${index}/remove`, {}, { movesCards: true });
      announce(`Removed ${name}. Undo brings it back.`);
    } catch (refusal) {
      showRefusal(refusal);
    }
  }
}
