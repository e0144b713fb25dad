// Typing that has not reached the server, or that the server has refused. All the rest is in its history.

import { asRefusal, connection } from "./connection.js";
import { announce, byId, element, explanation, redraw } from "./dom.js";

const PAUSE_MS = 600;
// After one of these refusals, the draft is tried again whenever the deck is read.
const TEMPORARY = ["broken", "stopped", "card-gone", "changed-on-disk", "cannot-write", "cannot-encode"];

const storageKey = () => `typing ${connection.run.deck_id}`;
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
      if (!this.#lastTried) this.#restore();
      this.#lastTried = now;
      if (!broken && connection.isOnline) for (const draft of this.all.filter(canRetry)) this.save(draft.target);
    });
  }

  get all() {
    return [...this.#all.values()];
  }

  // Those that wait for the user, or for a mended file.
  get stuck() {
    return this.all.filter((draft) => draft.refusal);
  }

  /** @param {Target} target */
  of(target) {
    return this.#all.get(idOf(target));
  }

  /** Undefined when its card has gone. @param {Target} target */
  saved({ setting, key, field }) {
    return setting === undefined ? connection.card(key)?.fields[field] : connection.state.deck?.settings[setting];
  }

  /**
   * One Undo takes back all changes with the same `undoGroup`. With `waits`, the text is saved only when asked.
   * @param {Target} target @param {string} text @param {{undoGroup?: string, waits?: boolean, base?: string}} options
   */
  type(target, text, { undoGroup, waits, base = this.saved(target) } = {}) {
    const earlier = this.of(target) ?? { target, text, base };
    const refusal = canRetry(earlier) ? earlier.refusal : null;
    const timer = waits ? undefined : setTimeout(() => this.save(target), PAUSE_MS);
    clearTimeout(earlier.timer);
    this.#all.delete(idOf(target)); // so that the latest comes last
    this.#all.set(idOf(target), { target, text, base: earlier.base, undoGroup, refusal, timer });
    this.#store();
  }

  /** Sends it as it is now, so that no later change is merged into it. @param {Target} target @returns {Promise<void>} */
  async save(target) {
    const draft = this.of(target);
    if (!draft || draft.saving) return draft?.saving;
    clearTimeout(draft.timer);
    const { text, base, undoGroup } = draft;
    const { setting, key, field } = target;
    const body = { field, text, base, undo_group: undoGroup };
    draft.saving = connection
      .post(setting ? `settings/${setting}` : `cards/${key}/field`, body)
      .then(({ also }) => {
        if (also) announce(also);
        if (this.of(target) === draft) this.#all.delete(idOf(target));
      })
      .catch((error) => {
        const { code, message, hint } = asRefusal(error);
        draft.refusal = { code, message, hint };
        draft.refusedAt = canRetry(draft) ? undefined : connection.state.edition;
      })
      .finally(() => {
        draft.saving = undefined;
        this.#store();
      });
    return draft.saving;
  }

  /** Refused text is sent again only if the refusal may have passed. */
  saveAll() {
    return Promise.all(
      this.all.filter((draft) => !draft.refusal || canRetry(draft)).map(({ target }) => this.save(target)),
    );
  }

  /** @param {Target} target */
  discard(target) {
    clearTimeout(this.of(target)?.timer);
    this.#all.delete(idOf(target));
    this.#store();
  }

  #store() {
    const kept = this.all.map(({ target, text, base }) => ({ target, text, base }));
    sessionStorage.setItem(storageKey(), JSON.stringify(kept));
    connection.notify();
  }

  /** After a reload. */
  #restore() {
    const refusal = { code: "stopped", message: "this is not saved yet" };
    for (const draft of JSON.parse(sessionStorage.getItem(storageKey()) ?? "[]")) {
      this.#all.set(idOf(draft.target), { ...draft, refusal });
    }
  }
}

export const drafts = new Drafts();

/** @param {string} text */
export const quote = (text) => element("blockquote", { dir: "auto" }, text || "(nothing)");

/** Why a draft is not saved, with buttons to settle it; nothing if all is well. @param {Target} target */
function draftError(target, onPress = () => {}) {
  /** @type {(label: string, action: "save" | "discard") => Child} */
  const button = (label, action) => {
    const onclick = () => {
      drafts[action](target);
      onPress();
    };
    return element("button", { onclick }, label);
  };
  const refusal = drafts.of(target)?.refusal;
  const buttons = [button("Try again", "save"), button("Discard mine", "discard")];
  return refusal && element("div.refused", { role: "alert" }, explanation(refusal), ...buttons);
}

/** @param {Element} holder @param {Target} target @param {() => void} [onPress] */
export const showDraftError = (holder, target, onPress) =>
  redraw(holder, drafts.of(target)?.refusal, () => draftError(target, onPress));

/** @param {(target: Target) => boolean} isInView whether its own control shows it @param {OpenCard} openCard */
export function showUnsaved(isInView, openCard) {
  /** @param {Draft} draft */
  function item({ target, text }) {
    const link = element("button.link", { onclick: () => openCard(target.key) }, "Open card");
    const label = element("b", {}, target.label);
    return element("div.unsaved", {}, label, connection.card(target.key) && link, quote(text), draftError(target));
  }

  connection.listen(() => {
    const stuck = drafts.stuck.filter(({ target }) => !isInView(target));
    const shown = stuck.map(({ target, text, refusal }) => [target, text, refusal]);
    redraw(byId("unsaved"), shown, () => {
      const parts = [element("h2", {}, "Not saved yet"), ...stuck.map(item)];
      return stuck.length && element("section.panel.banner", { "aria-label": "Not saved yet" }, ...parts);
    });
  });
}
