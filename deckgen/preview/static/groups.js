// The deck's groups: a name and a colour for each.

import { capitalised, element, redrawer } from "./dom.js";
import { groundColours } from "./field.js";
import { troubleWith } from "./unsaved.js";

const USUAL = ["green", "yellow", "orange", "blue"];

export class Groups {
  #rows = element("ul.groups");
  #trouble = element("div");
  #drawTrouble = redrawer(this.#trouble, () => [troubleWith(this.drafts, this.target)]);

  constructor(drafts, target) {
    Object.assign(this, { drafts, target });
    const add = element("button.link", { onclick: () => this.#addRow().querySelector("input").focus() }, "Add a group");
    const help = element("p.quiet", {}, "Everybody whose role or group has that name gets its colour.");
    const parts = [element("b", {}, target.label), help, this.#rows, add, this.#trouble];
    this.node = element("div.field", { role: "group", "aria-label": target.label }, ...parts);
  }

  show() {
    const [draft, saved] = [this.drafts.of(this.target), this.drafts.saved(this.target)];
    const wanted = JSON.parse(draft?.text ?? saved);
    if (JSON.stringify(wanted) !== JSON.stringify(this.#pairs)) {
      this.#rows.replaceChildren();
      for (const pair of wanted) this.#addRow(...pair);
    }
    this.#drawTrouble(draft ? [draft.refusal, this.drafts.isConflict(draft) && saved] : null);
  }

  // A row with no name is one that is still being filled in.
  get #pairs() {
    const rows = [...this.#rows.children].map((row) => [...row.querySelectorAll("input, select")]);
    return rows.map((row) => row.map((control) => control.value.trim())).filter(([name]) => name);
  }

  #addRow(name = "", colour) {
    const colours = [...new Set([...USUAL, ...groundColours(this.drafts.connection.state.deck).map(([one]) => one)])];
    const taken = [...this.#rows.querySelectorAll("select")].map((select) => select.value);
    colour ??= colours.find((one) => !taken.includes(one)) ?? colours[0];
    const type = () => this.drafts.type(this.target, JSON.stringify(this.#pairs), { waits: true });
    const save = () => (type(), this.drafts.save(this.target));
    const options = [...new Set([...colours, colour])].map((value) => element("option", { value }, capitalised(value)));
    const menu = element("select", { "aria-label": "Group’s colour", oninput: type, onchange: save }, ...options);
    menu.value = colour;
    const row = element(
      "li",
      {},
      element("input", { value: name, "aria-label": "Group’s name", dir: "auto", oninput: type, onchange: save }),
      menu,
      element("button.link", { "aria-label": "Remove this group", onclick: () => (row.remove(), save()) }, "✕"),
    );
    this.#rows.append(row);
    return row;
  }
}
