// The deck's own settings: what it says, and how it is printed.

import { byId, element, fileButton, redrawer } from "./dom.js";
import { tooLarge } from "./drops.js";
import { Field } from "./field.js";
import { Groups } from "./groups.js";
import { explanation, showRefusal } from "./notices.js";
import { PICTURE_TYPES } from "./photos.js";
import { query } from "./requests.js";

export const FOR_THE_SHOP = ["print.shop", "print.sets", "print.shop_extras", "print.rules_card"];
const PANELS = {
  "deck-body": ["title", "subtitle", "logo", "dedication", "blurb", "link", "back", "groups"],
  "printing-body": ["size", ...FOR_THE_SHOP, "print.paper", "print.sides", "print.flip", "print.card_thickness", "print.low_ink"],
};
const CONTROLS = {
  dedication: { shape: "text", help: "Starts the rulebook, and goes under the box." },
  blurb: { shape: "text" },
  "print.sets": { shape: "number" },
  "print.shop_extras": { shape: "switch" },
  "print.rules_card": { shape: "switch" },
  "print.low_ink": { shape: "switch" },
  "print.card_thickness": { help: "It sizes the box. Measure a stack of ten, in their sleeves if they have any, and divide by ten." },
  "print.paper": { help: "For printing at home. A copy shop uses SRA3 unless you choose A3 or larger." },
};

export function showSettings(connection, drafts) {
  for (const [id, names] of Object.entries(PANELS)) byId(id).append(settingControls(connection, drafts, () => names));
}

// Controls for those of `namesIn(deck)` that the deck has, which keep themselves up to date.
export function settingControls(connection, drafts, namesIn, control = (name) => CONTROLS[name]) {
  const [lock, holder] = [element("div"), element("fieldset.settings")];
  let controls = [];
  const drawLock = redrawer(lock, (reason) => [reason && element("div.lock", {}, explanation(reason))]);
  const draw = redrawer(holder, (names) => {
    const { labels, choices } = connection.state.deck;
    controls = names.map((setting) => {
      const target = { setting, label: labels[setting] };
      if (setting === "groups") return new Groups(drafts, target);
      if (["logo", "back"].includes(setting)) return new PictureSetting(drafts, target);
      return new Field(drafts, target, { label: target.label, ...(setting in choices && { shape: "choice" }), ...control(setting) });
    });
    return controls.map((one) => one.node);
  });
  connection.listen(({ deck }) => {
    holder.disabled = !deck || Boolean(deck.read_only);
    if (!deck) return;
    drawLock(deck.read_only);
    draw(namesIn(deck).filter((name) => name in deck.settings));
    for (const one of controls) one.show(deck.choices[one.target.setting]);
  });
  return element("div", {}, lock, holder);
}

class PictureSetting {
  #name = element("span.quiet");
  #remove;

  constructor(drafts, target) {
    Object.assign(this, { drafts, target });
    const { connection } = drafts;
    const path = `settings/${target.setting}`;
    const choose = fileButton("Choose…", { accept: PICTURE_TYPES }, ([file]) => {
      const refusal = tooLarge(file, connection.state.upload_bytes);
      return refusal ? showRefusal(refusal) : connection.post(`${path}/picture${query({ name: file.name })}`, file).catch(showRefusal);
    });
    this.#remove = element("button.link", { onclick: () => connection.post(path, { text: "" }).catch(showRefusal) }, "Remove");
    const row = element("div.chosen", {}, choose, this.#name, this.#remove);
    this.node = element("div.field", { role: "group", "aria-label": target.label }, element("b", {}, target.label), row);
  }

  show() {
    const path = this.drafts.saved(this.target);
    this.#name.textContent = path.split("/").at(-1);
    this.#remove.hidden = !path;
  }
}
