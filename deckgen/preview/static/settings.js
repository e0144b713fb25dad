// The deck's own settings: what it says, its groups, and how it is printed.

import { connection, query } from "./connection.js";
import { byId, element, fieldGroup, fileButton, redraw, showLock, showRefusal } from "./dom.js";
import { drafts, showDraftError } from "./drafts.js";
import { backgroundColours, menuOptions } from "./field.js";
import { MeasuredField } from "./room.js";
import { acceptDrops, PICTURE_TYPES, tooLarge } from "./uploads.js";

export const SHOP_SETTINGS = [
  "print.shop",
  "print.sets",
  "print.shop_extras",
  "print.rules_card",
  "print.box_markings",
];
const HOME_SETTINGS = ["print.paper", "print.sides", "print.flip", "print.card_thickness", "print.low_ink"];
const DECK_SETTINGS = ["title", "subtitle", "logo", "dedication", "blurb", "link", "back", "groups"];
const ONE_PICTURE = { message: "this takes one picture, so nothing was changed", hint: "drop just one here" };
const GROUPS_HELP =
  "Adding a group gives its colour to all whose role has that name. To move somebody later, choose the Group on their card.";
const USUAL_COLOURS = ["green", "yellow", "orange", "blue"];
/** @type {Record<string, Control>} */
const CONTROLS = {
  dedication: { shape: "text", help: "Starts the rulebook, and goes under the box." },
  blurb: { shape: "text" },
  "print.sets": { shape: "number" },
  "print.shop_extras": { shape: "switch" },
  "print.rules_card": { shape: "switch" },
  "print.box_markings": { shape: "text", help: "Such as where it was made, and by whom. It goes under the box." },
  "print.low_ink": { shape: "switch" },
  "print.card_thickness": {
    help: "It sizes the box. Measure a stack of ten, in their sleeves if they have any, and divide by ten.",
  },
  "print.paper": { help: "For printing at home. A copy shop uses SRA3 unless you choose A3 or larger." },
};

export function showSettings() {
  byId("deck-body").append(settingControls(() => DECK_SETTINGS));
  byId("printing-body").append(settingControls(() => ["size", ...SHOP_SETTINGS, ...HOME_SETTINGS]));
}

/**
 * Controls for those of `namesIn(deck)` that the deck has. They keep themselves up to date.
 * @param {(deck: Deck) => string[]} namesIn @param {(name: string) => Control | undefined} controlOf
 */
export function settingControls(namesIn, controlOf = (name) => CONTROLS[name]) {
  const [lock, holder] = [element("div"), element("fieldset.settings")];
  /** @type {(MeasuredField | Groups | PictureSetting)[]} */
  let controls = [];
  connection.listen(({ deck }) => {
    holder.disabled = !deck || Boolean(deck.read_only);
    if (!deck) return;
    showLock(lock, deck.read_only);
    const names = namesIn(deck).filter((name) => name in deck.settings);
    redraw(holder, [names, names.map((name) => deck.labels[name])], () => {
      controls = names.map((setting) => {
        const target = { setting, label: deck.labels[setting] };
        if (setting === "groups") return new Groups(target);
        if (["logo", "back"].includes(setting)) return new PictureSetting(target);
        const shape = setting in deck.choices ? "choice" : "line";
        return new MeasuredField(target, { label: target.label, shape, ...controlOf(setting) });
      });
      return controls.map((one) => one.node);
    });
    for (const [at, name] of names.entries()) controls[at].show(deck.choices[name]);
  });
  return element("div", {}, lock, holder);
}

class PictureSetting {
  #name = element("span.quiet");
  #remove = element("button.link", {}, "Remove");

  /** @param {SettingTarget} target */
  constructor(target) {
    this.target = target;
    /** @param {File[]} files */
    const send = ([file, another]) => {
      const refusal = another ? ONE_PICTURE : tooLarge(file, connection.state.upload_bytes);
      if (refusal) return showRefusal(refusal);
      connection.post(`settings/${target.setting}/picture?${query({ name: file.name })}`, file).catch(showRefusal);
    };
    const choose = fileButton("Choose…", { accept: PICTURE_TYPES }, send);
    this.#remove.onclick = () => connection.post(`settings/${target.setting}`, { text: "" }).catch(showRefusal);
    this.node = fieldGroup(target.label, element("div.chosen", {}, choose, this.#name, this.#remove));
    acceptDrops(this.node, send);
  }

  show() {
    const path = drafts.saved(this.target) ?? "";
    this.#name.textContent = path.slice(path.lastIndexOf("/") + 1);
    this.#remove.hidden = !path;
  }
}

/** A name and a colour for each group. Its text is the JSON of those pairs. */
class Groups {
  #rows = element("ul.groups");
  /** The saved value that the rows were last given. @type {string | undefined} */ #base;
  #error = element("div");

  /** @param {SettingTarget} target */
  constructor(target) {
    this.target = target;
    const add = element("button.link", { onclick: () => this.#addRow().focus() }, "Add a group");
    const help = element("p.quiet", {}, GROUPS_HELP);
    this.#rows.addEventListener("focusout", () => setTimeout(() => this.show()));
    this.node = fieldGroup(target.label, help, this.#rows, add, this.#error);
  }

  show() {
    /** @type {[string, string][]} */
    const wanted = JSON.parse(drafts.of(this.target)?.text ?? drafts.saved(this.target) ?? "[]");
    const isHeld = this.#rows.contains(document.activeElement); // nothing rewrites a box that has the focus
    if (!isHeld) this.#base = drafts.saved(this.target);
    if (!isHeld && JSON.stringify(wanted) !== this.#text) {
      this.#rows.replaceChildren();
      for (const pair of wanted) this.#addRow(...pair);
    }
    showDraftError(this.#error, this.target);
  }

  get #colours() {
    return [...this.#rows.querySelectorAll("select")].map((menu) => menu.value);
  }

  // A row with no name is still being filled in.
  get #text() {
    const pairs = [...this.#rows.querySelectorAll("input")].map((input, at) => [input.value.trim(), this.#colours[at]]);
    return JSON.stringify(pairs.filter(([name]) => name));
  }

  /** Returns the box for its name. */
  #addRow(name = "", colour = "") {
    const offered = [...USUAL_COLOURS, ...backgroundColours().map(([one]) => one)];
    colour ||= offered.find((one) => !this.#colours.includes(one)) ?? offered[0];
    const oninput = () => drafts.type(this.target, this.#text, { waits: true, base: this.#base });
    const onchange = () => {
      oninput();
      drafts.save(this.target);
    };
    const input = element("input", { value: name, "aria-label": "Group’s name", dir: "auto", oninput, onchange });
    const options = menuOptions([...new Set([...offered, colour])].map((one) => [one, one]));
    const menu = element("select", { "aria-label": "Group’s colour", oninput, onchange }, ...options);
    const remove = element("button.link", { "aria-label": "Remove this group" }, "✕");
    const row = element("li", {}, input, menu, remove);
    menu.value = colour;
    remove.onclick = () => {
      row.remove();
      onchange();
    };
    this.#rows.append(row);
    return input;
  }
}
