// The card editor: one card, large, beside the boxes that change it.

import { FIGURE, printedWith, showWhoIsOn } from "./cast.js";
import { connection, STOPPED } from "./connection.js";
import {
  announce,
  byId,
  capitalised,
  fieldGroup,
  fileButton,
  fill,
  find,
  plural,
  redraw,
  required,
  setCssVariables,
  showLock,
  showRefusal,
} from "./dom.js";
import { drafts } from "./drafts.js";
import { PhotoEditor } from "./photo-editor.js";
import { acceptPhotos, sendPhoto } from "./photos.js";
import { Picture } from "./picture.js";
import { problemList, worstFirst } from "./problems.js";
import { MeasuredField } from "./room.js";
import { PICTURE_TYPES } from "./uploads.js";

const FACE_WIDTH = 400;
const KEPT = "what you type is kept, and is saved as soon as it can be";
const OFFLINE = { ...STOPPED, hint: `${STOPPED.hint}; ${KEPT}` };
const BROKEN = { message: "the deck cannot be read at the moment", hint: KEPT };
const GONE = {
  message: "this card is no longer in the deck",
  hint: "another program removed it, or changed it too much to be recognised; what you type stays on this page, to be copied",
};
/** @type {Record<string, Control>} */
const CONTROLS = {
  text: { shape: "text", help: "**bold**, *italic* and icons such as {point} work." },
  power: { shape: "text", help: "A house rule for this card, also printed in the rulebook." },
  colour: { shape: "colour" },
  group: { help: "People in the same group share a colour, or a family." },
  set_name: { label: "Family’s name", help: "Renames the family that this person is first in." },
  count: { shape: "number", label: "Copies", least: 0 },
};
const SIZE_HELP = "One length across it, such as 19mm, or two sides, such as 20mm x 30mm.";
const REMINDER_HELP = "{reminder} prints this card’s rule, and keeps it up to date. Add your own words round it.";

/** @param {string} name */
const labelOf = (name) =>
  connection.deck.categories.find(({ field }) => field === name)?.heading ?? capitalised(name.replaceAll("_", " "));

/** @param {Card} card @param {string} name */
function cardField(card, name) {
  const isLong = card.fields[name].length > 40 || card.fields[name].includes("\n");
  /** @type {Control} */
  const control = { label: labelOf(name), shape: isLong ? "text" : "line", ...CONTROLS[name] };
  if (name in connection.deck.card_choices) control.shape = "choice";
  if (name === "size" && card.kind === "token") control.help = SIZE_HELP;
  if (name === "text" && card.has_reminder) control.help = REMINDER_HELP;
  const label = `${control.label} of ${card.name}`;
  return new MeasuredField({ key: card.key, field: name, label }, control);
}

export class Editor {
  #dialog = find("#editor", HTMLDialogElement);
  #form = find("#editor-fields", HTMLFieldSetElement);
  #photoForm = find("#editor-photo", HTMLFieldSetElement);
  #done = find("#editor .close", HTMLButtonElement);
  #picture = new Picture("card");
  /** @type {Card | undefined} */ #lastSeen;
  /** The identity of the printed card that was clicked. @type {string | undefined} */ #on;
  /** @type {Side} */ #side = "front";
  /** @type {MeasuredField[]} */ #fields = [];
  /** @type {PhotoEditor | null} */ #photo = null;

  constructor() {
    byId("editor-face").append(this.#picture.node);
    acceptPhotos(this.#dialog, () => ({ card: this.#card, side: this.#side }));
    byId("previous").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    byId("remove").onclick = () => this.#remove();
    byId("turn").onclick = () => {
      this.#side = this.#side === "front" ? "back" : "front";
      this.#draw();
    };
    this.#done.onclick = () => this.#dialog.close();
    this.#dialog.onclose = () => this.#dialog.open || this.#leave();
    connection.listen(() => this.#dialog.open && this.#draw());
  }

  get #card() {
    return required(this.#lastSeen);
  }

  /** @param {Target} target */
  shows(target) {
    return this.#dialog.open && target.key === this.#card.key;
  }

  /** @type {OpenCard} */
  open = (key, { isNew = false, on } = {}) => {
    const card = connection.card(key);
    if (!card) return on && showRefusal(FIGURE);
    this.#leave();
    [this.#lastSeen, this.#side, this.#on] = [card, "front", on];
    const typed = Object.keys(card.fields).filter((name) => !card.pictures.includes(name));
    this.#fields = typed.map((name) => cardField(card, name));
    this.#photo = card.pictures.includes("picture") ? new PhotoEditor(card, byId("editor-face")) : null;
    const others = card.pictures.filter((name) => name !== "picture").map((name) => this.#pictureChooser(name));
    const nodes = this.#fields.map((field) => field.node);
    // The number of copies goes last, since it is seldom wanted.
    fill(this.#form, ...nodes.slice(0, -1), ...others, nodes.at(-1));
    fill(this.#photoForm, this.#photo?.node);
    this.#draw();
    if (this.#dialog.open) return;
    this.#dialog.showModal();
    connection.notify();
    const first = this.#fields[0]?.input;
    // A phone's keyboard would cover the card.
    const wantsTyping = first?.matches(":enabled") && (isNew || matchMedia("(pointer: fine)").matches);
    (wantsTyping ? first : this.#done).focus({ preventScroll: true });
    if (isNew && first && "select" in first) first.select();
  };

  closeIfGone() {
    if (this.#dialog.open && !connection.card(this.#card.key)) this.#dialog.close();
  }

  /** For any other picture that a user's own layout prints. @param {string} name */
  #pictureChooser(name) {
    const choose = fileButton("Choose a picture…", { accept: PICTURE_TYPES }, (files) =>
      sendPhoto(this.#card, files, name),
    );
    return fieldGroup(labelOf(name), choose);
  }

  #leave() {
    const [fields, photo] = [this.#fields, this.#photo];
    [this.#fields, this.#photo] = [[], null];
    photo?.close();
    for (const { target } of fields) drafts.save(target);
    if (!this.#dialog.open) connection.notify();
  }

  #draw() {
    const { deck, problems, broken, lost } = connection.state;
    const current = connection.card(this.#card.key);
    this.#lastSeen = current ?? this.#card;
    const card = this.#card;
    const lock = !connection.isOnline ? OFFLINE : broken ? BROKEN : current ? card.read_only : GONE;
    const printed = printedWith(card, this.#on);
    if (current) this.#picture.showCard({ ...card, ...printed, key: card.key }, this.#side, FACE_WIDTH);
    showWhoIsOn(byId("editor-people"), card, printed, this.open);
    const size = deck?.piles[card.pile]?.size;
    if (size) setCssVariables(byId("editor-face"), { aspect: size.width / size.height });
    byId("editor-title").textContent = card.name;
    // Beside a workbook, which is never written to, new cards are kept in the deck's file.
    const isApart = card.read_only || deck?.cards.some((one) => one.read_only?.code === "workbook");
    const showing = deck?.printed?.filter(({ key, people }) => key === card.key || people.includes(card.key)) ?? [];
    const total = showing.reduce((sum, { count }) => sum + count, 0);
    const noun = card.kind === "token" ? "token" : "card";
    const copies = card.is_person && total ? `On ${plural(total, "card")}` : plural(card.count, noun);
    byId("remove").textContent = card.is_person ? "Remove person" : `Remove ${noun}`;
    byId("editor-place").textContent = copies + (isApart ? ` · kept in ${card.where}` : "");
    // Only a lasting reason disables the boxes, since that takes the focus away in mid-sentence.
    this.#form.disabled = this.#photoForm.disabled = Boolean(card.read_only);
    find("#turn", HTMLButtonElement).disabled = !card.back;
    byId("remove").hidden =
      Boolean(lock) || !deck || !(noun === "token" || card.kind in deck.addable || "" in deck.addable);
    for (const field of this.#fields) field.show(deck?.card_choices[field.name]);
    this.#photo?.show(card, this.#side);
    const isStuck = drafts.stuck.some(({ target }) => target.key === card.key);
    const isSaving = connection.pending || drafts.all.some(({ target }) => target.key === card.key);
    const isContested = lost.some(({ id, theirs }) => theirs !== null && id.startsWith(`${card.key} `));
    const atRest = isContested ? "Waiting for your choice" : "Changes save as you go";
    const progress = isSaving ? "Saving…" : atRest;
    byId("editor-saving").textContent = isStuck ? "Not saved" : lock ? "" : progress;
    // Each cause is given once: not again under every box, nor beside the offer to put this card back.
    const isOffered = lock === GONE && lost.some(({ id }) => id === `${card.key} `);
    showLock(byId("editor-lock"), isOffered ? null : lock);
    this.#form.classList.toggle("locked", Boolean(lock));
    const own = problems.filter((one) => (broken ? one.severity === "error" : current && one.card === card.identity));
    redraw(byId("editor-problems"), [own, lock, lost.length], () => {
      // Problems and notices take room from the form, and could push the box in use out of sight.
      requestAnimationFrame(() => this.#form.querySelector(":focus")?.scrollIntoView({ block: "nearest" }));
      return problemList(worstFirst(own));
    });
  }

  /** @param {number} by */
  #step(by) {
    const { cards } = connection.deck;
    this.open(cards.at((this.#card.index + by) % cards.length)?.key);
  }

  #remove() {
    const { key, name } = this.#card;
    for (const { target } of this.#fields) drafts.discard(target);
    this.#dialog.close();
    connection
      .post(`cards/${key}/remove`)
      .then(({ also }) => announce(`Removed ${name}. Undo brings it back. ${also}`), showRefusal);
  }
}
