// Work that is not in the files: typing that is not saved yet, and edits that another program has undone.

import { asRefusal, connection, RUN } from "./connection.js";
import { byId, element, explanation, plural, redraw, required, showRefusal } from "./dom.js";

const PAUSE_MS = 600;
// After one of these refusals, the draft is tried again whenever the deck is read.
const TEMPORARY = ["broken", "stopped", "card-gone", "changed-on-disk", "cannot-write", "conflict"];
const STORE = `drafts ${location.pathname}`;

/** @param {Target} target */
const idOf = (target) => target.setting ?? `${target.key} ${target.field}`;
/** @param {Draft} draft */
const canRetry = (draft) => TEMPORARY.includes(draft.refusal?.code ?? "");

/** Holds what is typed until it is saved or discarded. */
class Drafts {
  /** @type {Map<string, Draft>} */ #all = new Map();
  #lastTried = "";

  constructor() {
    connection.listen(({ deck, edition, broken }) => {
      const now = `${edition} ${connection.isOnline}`;
      if (now === this.#lastTried || !deck) return;
      if (!this.#lastTried) this.#restore(deck);
      this.#lastTried = now;
      if (!broken && connection.isOnline) for (const draft of this.all.filter(canRetry)) this.save(draft.target);
    });
  }

  get all() {
    return [...this.#all.values()];
  }

  // Those that wait for the user, or for a mended file.
  get stuck() {
    return this.all.filter((draft) => draft.refusal || this.isConflict(draft));
  }

  /** @param {Target} target */
  of(target) {
    return this.#all.get(idOf(target));
  }

  /** Undefined when its card has gone. @param {Target} target */
  saved({ setting, key, field }, { deck } = connection.state) {
    return setting === undefined
      ? deck?.cards.find((card) => card.key === key)?.fields[field]
      : deck?.settings[setting];
  }

  /** @param {Draft} draft */
  isConflict({ target, base, text, isSaving }) {
    return !isSaving && ![undefined, base, text.trim()].includes(this.saved(target));
  }

  /**
   * One Undo takes back all changes with the same `undoGroup`. With `waits`, the text is saved only when asked.
   * @param {Target} target @param {string} text @param {{undoGroup?: string, waits?: boolean}} options
   */
  type(target, text, { undoGroup, waits } = {}) {
    const draft = this.of(target) ?? { target, text, base: this.saved(target) ?? "" };
    this.#all.set(idOf(target), Object.assign(draft, { text, undoGroup }));
    if (!canRetry(draft)) draft.refusal = null;
    clearTimeout(draft.timer);
    if (!waits) draft.timer = setTimeout(() => this.save(target), PAUSE_MS);
    this.#store();
  }

  /** @param {Target} target */
  async save(target) {
    const draft = this.of(target);
    if (!draft) return;
    clearTimeout(draft.timer);
    draft.isDue = draft.isSaving;
    if (draft.isSaving || this.isConflict(draft)) return;
    const { text, base, undoGroup } = draft;
    const { setting, key, field } = target;
    const body = { field, text, base, undo_group: undoGroup };
    draft.isSaving = true;
    try {
      const { state } = await connection.post(setting ? `settings/${setting}` : `cards/${key}/field`, body);
      Object.assign(draft, { base: this.saved(target, state), refusal: null });
      if (draft.text === text && this.of(target) === draft) this.#all.delete(idOf(target));
    } catch (error) {
      const { code, message, hint } = asRefusal(error);
      draft.refusal = { code, message, hint };
    }
    draft.isSaving = false;
    this.#store();
    if (draft.isDue && draft.text !== text) await this.save(target);
  }

  saveAll() {
    return Promise.all(this.all.map((draft) => this.save(draft.target)));
  }

  /** Saves over another program's value, which the user has seen. @param {Target} target */
  overwrite(target) {
    required(this.of(target)).base = this.saved(target);
    return this.save(target);
  }

  /** @param {Target} target */
  discard(target) {
    clearTimeout(this.of(target)?.timer);
    this.#all.delete(idOf(target));
    this.#store();
  }

  #store() {
    const kept = this.all.map(({ target, text, base }) => {
      const identity = connection.card(target.key)?.identity ?? target.identity;
      return { target: { ...target, identity }, text, base };
    });
    sessionStorage.setItem(STORE, JSON.stringify({ run: RUN, kept }));
    connection.notify();
  }

  /** After a reload. Keys last for one run of the server; in another, cards go by identity. @param {Deck} deck */
  #restore(deck) {
    /** @type {{run?: string, kept?: Draft[]}} */
    const { run, kept = [] } = JSON.parse(sessionStorage.getItem(STORE) ?? "{}");
    for (const [at, draft] of kept.entries()) {
      const { target } = draft;
      if (run !== RUN && !target.setting) {
        target.key = deck.cards.find((card) => card.identity === target.identity)?.key ?? -2 - at;
      }
      this.#all.set(idOf(target), { ...draft, refusal: { code: "stopped", message: "this is not saved yet" } });
    }
  }
}

export const drafts = new Drafts();

/** Why a draft is not saved, with buttons to settle it; nothing if all is well. @param {Target} target */
function draftError(target, onPress = () => {}) {
  /** @type {(label: string, action: "overwrite" | "save" | "discard") => Child} */
  const button = (label, action) => {
    const onclick = () => {
      onPress();
      drafts[action](target);
    };
    return element("button", { onclick }, label);
  };
  const draft = drafts.of(target);
  if (draft && drafts.isConflict(draft)) {
    const heading = explanation({ message: "Another program changed this meanwhile, to:" });
    const buttons = [button("Use mine", "overwrite"), button("Use theirs", "discard")];
    return element("div.refused", { role: "alert" }, heading, quote(drafts.saved(target)), ...buttons);
  }
  const buttons = [button("Try again", "save"), button("Discard mine", "discard")];
  return draft?.refusal && element("div.refused", { role: "alert" }, explanation(draft.refusal), ...buttons);
}

/** @param {string | undefined} text */
const quote = (text) => element("blockquote", { dir: "auto" }, text || "(nothing)");

/** @param {Element} holder @param {Target} target @param {() => void} [onPress] */
export function showDraftError(holder, target, onPress) {
  const draft = drafts.of(target);
  const shown = draft && [draft.refusal, drafts.isConflict(draft) && drafts.saved(target)];
  redraw(holder, shown, () => draftError(target, onPress));
}

/** @param {(target: Target) => boolean} isInView whether its own control shows it @param {OpenCard} openCard */
export function showUnsaved(isInView, openCard) {
  /** @param {Draft} draft */
  function item({ target, text }) {
    const link = element("button.link", { onclick: () => openCard(target.key) }, "Open card");
    const label = element("b", {}, target.label);
    return element("div.unsaved", {}, label, connection.card(target.key) && link, quote(text), draftError(target));
  }

  connection.listen(({ lost }) => {
    const stuck = drafts.stuck.filter(({ target }) => !isInView(target));
    const shown = stuck.map(({ target, text, refusal }) => [target, text, refusal, drafts.saved(target)]);
    redraw(byId("unsaved"), shown, () => {
      const parts = [element("h2", {}, "Not saved yet"), ...stuck.map(item)];
      return stuck.length && element("section.panel.banner", { "aria-label": "Not saved yet" }, ...parts);
    });
    const isEditing = byId("editor").hasAttribute("open");
    showLost(byId("lost"), isEditing ? [] : lost);
    showLost(byId("editor-lost"), isEditing ? lost : []);
  });
}

/** @param {Element} holder @param {string[]} lost */
function showLost(holder, lost) {
  const restore = () => connection.post("lost/restore").catch(showRefusal);
  const forget = () => connection.post("lost/forget").catch(showRefusal);
  const panel = () =>
    element(
      "section.panel.banner",
      { role: "alert" },
      element("h2", {}, `Another program undid ${plural(lost.length, "edit")} of yours`),
      element("p", {}, "It saved an older copy of the file. Close the file there, so that it does not happen again."),
      element("ul.lost", {}, ...lost.map((edit) => element("li", { dir: "auto" }, edit))),
      element(
        "p.buttons",
        {},
        element("button.primary", { onclick: restore }, "Put them back"),
        element("button", { onclick: forget }, "Let them go"),
      ),
    );
  redraw(holder, lost, () => lost.length && panel());
}
