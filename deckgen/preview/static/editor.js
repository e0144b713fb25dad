// One card, large, beside the boxes that change it.

import { byId, capitalised, element, plural, redrawer } from "./dom.js";
import { Field } from "./field.js";
import { announce, explanation, showRefusal } from "./notices.js";
import { PhotoEditor, pictureChooser } from "./photo-editor.js";
import { acceptPhotos } from "./photos.js";
import { Picture } from "./picture.js";
import { problemList, worstFirst } from "./problems.js";
import { cardPath, STOPPED } from "./requests.js";

const FACE_WIDTH = 400;
const KEPT = "what you type is kept, and is saved as soon as it can be";
const BROKEN = { message: "the deck cannot be read at the moment", hint: KEPT };
const GONE = {
  message: "this card is no longer in the deck",
  hint: "another program removed it, or changed it too much to be recognised; what you typed is kept",
};
const CONTROLS = {
  text: { shape: "text", help: "**bold**, *italic* and icons such as {point} work." },
  power: { shape: "text", help: "A house rule for this card, also printed in the rulebook." },
  colour: { shape: "colour" },
  count: { shape: "number", label: "Copies", least: 0 },
};
const REMINDER = { help: "{reminder} prints this card’s rule, and keeps it up to date. Add your own words round it." };

export class Editor {
  #dialog = byId("editor");
  #picture = new Picture("card");
  #card = null; // as it was last seen
  #side = "front";
  #fields = [];
  #photo = null;
  #drawLock = redrawer(byId("editor-lock"), (reason) => [reason && element("div.lock", {}, explanation(reason))]);
  #drawProblems = redrawer(byId("editor-problems"), (problems) => {
    // On a phone they lie over the foot of the form.
    requestAnimationFrame(() => byId("editor-fields").querySelector(":focus")?.scrollIntoView({ block: "nearest" }));
    return [problems.length && problemList(problems, this.connection)];
  });

  constructor(connection, drafts) {
    Object.assign(this, { connection, drafts });
    byId("editor-face").append(this.#picture.node);
    acceptPhotos(this.#dialog, connection, () => ({ card: this.#card, side: this.#side }));
    byId("previous").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    byId("remove").onclick = () => this.#remove();
    byId("turn").onclick = () => {
      this.#side = this.#side === "front" ? "back" : "front";
      this.#draw();
    };
    this.#dialog.querySelector(".close").onclick = () => this.#dialog.close();
    this.#dialog.onclose = () => this.#dialog.open || this.#leave();
    connection.listen(() => this.#dialog.open && this.#draw());
  }

  shows(target) {
    return this.#dialog.open && target.key === this.#card.key;
  }

  open(key, { isNew = false } = {}) {
    const card = this.connection.card(key);
    if (!card) return;
    this.#leave();
    [this.#card, this.#side] = [card, "front"];
    const typed = Object.keys(card.fields).filter((name) => !card.pictures.includes(name));
    this.#fields = typed.map((name) => this.#field(card, name));
    const current = () => this.#card;
    this.#photo = card.pictures.includes("picture") ? new PhotoEditor(this.connection, current, byId("editor-face")) : null;
    const others = card.pictures.filter((name) => name !== "picture");
    const nodes = this.#fields.map((field) => field.node);
    // The photo goes before the number of copies, which is seldom wanted.
    nodes.splice(-1, 0, this.#photo?.node, ...others.map((name) => pictureChooser(this.connection, current, name)));
    byId("editor-fields").replaceChildren(...nodes.filter(Boolean));
    this.#draw();
    if (this.#dialog.open) return;
    this.#dialog.showModal();
    this.connection.tell();
    const first = this.#fields[0]?.input;
    // A phone's keyboard would cover the card.
    const wantsTyping = first?.matches(":enabled") && (isNew || matchMedia("(pointer: fine)").matches);
    (wantsTyping ? first : this.#dialog.querySelector(".close")).focus({ preventScroll: true });
    if (isNew) first?.select();
  }

  closeIfGone() {
    if (this.#dialog.open && !this.connection.card(this.#card.key)) this.#dialog.close();
  }

  #field(card, name) {
    const control = {
      label: capitalised(name.replaceAll("_", " ")),
      shape: card.fields[name].length > 40 || card.fields[name].includes("\n") ? "text" : "line",
      ...CONTROLS[name],
      ...(name in this.connection.state.deck.card_choices && { shape: "choice" }),
      ...(name === "text" && card.has_reminder && REMINDER),
    };
    const target = { key: card.key, field: name, identity: card.identity, label: `${control.label} of ${card.name}` };
    return new Field(this.drafts, target, control);
  }

  #leave() {
    const [fields, photo] = [this.#fields, this.#photo];
    [this.#fields, this.#photo] = [[], null];
    photo?.close();
    for (const { target } of fields) this.drafts.save(target);
    if (!this.#dialog.open) this.connection.tell();
  }

  #draw() {
    const { deck, problems, broken } = this.connection.state;
    const isGone = !this.connection.card(this.#card.key);
    const card = (this.#card = this.connection.card(this.#card.key) ?? this.#card);
    const stopped = !this.connection.isOnline && { ...STOPPED, hint: `${STOPPED.hint}; ${KEPT}` };
    const lock = stopped || (broken ? BROKEN : isGone ? GONE : card.read_only);
    if (!isGone) this.#picture.showCard(this.connection, card, this.#side, FACE_WIDTH);
    if (deck) byId("editor-face").style.setProperty("--aspect", deck.size.width / deck.size.height);
    byId("editor-title").textContent = card.name;
    byId("editor-place").textContent = `${plural(card.count, "card")} · ${card.where}`;
    // Only a lasting reason disables the boxes, since that takes the focus away in mid-sentence.
    byId("editor-fields").disabled = Boolean(card.read_only);
    this.#dialog.classList.toggle("broken", broken);
    byId("turn").disabled = !card.back;
    byId("remove").hidden = Boolean(lock) || !(card.kind in deck.addable || "" in deck.addable);
    for (const field of this.#fields) field.show(deck?.card_choices[field.target.field] ?? {});
    this.#photo?.show(card, this.#side);
    const isStuck = this.drafts.stuck.some(({ target }) => target.key === card.key);
    const isSaving = this.connection.pending || this.drafts.all.some(({ target }) => target.key === card.key);
    byId("editor-saving").textContent = isStuck ? "Not saved" : lock ? "" : isSaving ? "Saving…" : "Changes save as you go";
    this.#drawLock(lock);
    const own = (problem) => (broken ? problem.severity === "error" : !isGone && problem.card === card.identity);
    this.#drawProblems(worstFirst(problems.filter(own)));
  }

  #step(by) {
    const { cards } = this.connection.state.deck;
    this.open(cards.at((this.#card.index + by) % cards.length).key);
  }

  async #remove() {
    const card = this.#card;
    for (const { target } of this.#fields) this.drafts.discard(target);
    this.#dialog.close();
    try {
      await this.connection.post(cardPath(card, "remove"));
      announce(`Removed ${card.name}. Undo brings it back.`);
    } catch (refusal) {
      showRefusal(refusal);
    }
  }
}
