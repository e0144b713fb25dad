// What the user has typed and deckgen has not yet saved. It stays here until it is saved or discarded.
//
// A target is one value: {setting}, or a card's {key, field}. Each also has a `label` for people.

import { cardPath, RUN } from "./requests.js";

const PAUSE_MS = 600;
// These pass by themselves, so the draft is tried again whenever the deck is read.
const PASSING = ["broken", "stopped", "card-gone", "changed-on-disk", "cannot-write", "conflict"];
const STORE = `drafts ${location.pathname}`;

const idOf = (target) => target.setting ?? `${target.key} ${target.field}`;

export class Drafts {
  #all = new Map();
  #tried = null;

  constructor(connection) {
    this.connection = connection;
    connection.listen((state) => {
      if (this.#tried === null && state.deck) this.#recall(state);
      const moment = `${state.edition} ${connection.isOnline}`;
      if (moment === this.#tried || !state.deck) return;
      this.#tried = moment;
      if (state.broken || !connection.isOnline) return;
      for (const draft of this.all) if (PASSING.includes(draft.refusal?.code)) this.save(draft.target);
    });
  }

  get all() {
    return [...this.#all.values()];
  }

  // Those that need the user, or a mended file.
  get stuck() {
    return this.all.filter((draft) => draft.refusal || this.isConflict(draft));
  }

  of(target) {
    return this.#all.get(idOf(target));
  }

  // Undefined when its card has gone.
  saved({ setting, key, field }, { deck } = this.connection.state) {
    return setting ? deck?.settings[setting] : deck?.cards.find((card) => card.key === key)?.fields[field];
  }

  isConflict({ target, base, text, isSaving }) {
    return !isSaving && ![undefined, base, text.trim()].includes(this.saved(target));
  }

  // `undoGroup` is the same for changes that one Undo takes back. With `waits`, it is saved only when asked.
  type(target, text, { undoGroup, waits = false } = {}) {
    const draft = this.of(target) ?? { target, base: this.saved(target) ?? "" };
    this.#all.set(idOf(target), Object.assign(draft, { text, undoGroup }));
    if (!PASSING.includes(draft.refusal?.code)) draft.refusal = null;
    clearTimeout(draft.timer);
    if (!waits) draft.timer = setTimeout(() => this.save(target), PAUSE_MS);
    this.#changed();
  }

  async save(target) {
    const draft = this.of(target);
    if (!draft) return;
    clearTimeout(draft.timer);
    if (draft.isSaving) return void (draft.isDue = true);
    if (this.isConflict(draft)) return;
    const { text, base, undoGroup } = draft;
    const path = target.setting ? `settings/${target.setting}` : cardPath(target, "field");
    Object.assign(draft, { isSaving: true, isDue: false });
    try {
      const { state } = await this.connection.post(path, { field: target.field, text, base, undo_group: undoGroup });
      Object.assign(draft, { base: this.saved(target, state), refusal: null });
      if (draft.text === text && this.of(target) === draft) this.#all.delete(idOf(target));
    } catch ({ code, message, hint }) {
      draft.refusal = { code, message, hint };
    }
    draft.isSaving = false;
    this.#changed();
    if (draft.isDue && draft.text !== text) await this.save(target);
  }

  saveAll() {
    return Promise.all(this.all.map((draft) => this.save(draft.target)));
  }

  // The user has seen the other value, and wants theirs.
  overwrite(target) {
    this.of(target).base = this.saved(target);
    return this.save(target);
  }

  discard(target) {
    clearTimeout(this.of(target)?.timer);
    this.#all.delete(idOf(target));
    this.#changed();
  }

  #changed() {
    const kept = this.all.map(({ target, text, base }) => {
      const identity = this.connection.card(target.key)?.identity ?? target.identity;
      return { target: { ...target, identity }, text, base };
    });
    sessionStorage.setItem(STORE, JSON.stringify({ run: RUN, kept }));
    this.connection.tell();
  }

  // After a reload. Keys last for one run of deckgen, so in another the card goes by its name.
  #recall({ deck }) {
    const { run, kept = [] } = JSON.parse(sessionStorage.getItem(STORE) ?? "{}");
    kept.forEach((draft, at) => {
      const { target } = draft;
      if (run !== RUN && !target.setting) {
        target.key = deck.cards.find((card) => card.identity === target.identity)?.key ?? -2 - at;
      }
      this.#all.set(idOf(target), { ...draft, refusal: { code: "stopped", message: "this is not saved yet" } });
    });
  }
}
