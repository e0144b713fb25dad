// A deck's categories, and a table in which everybody's figures are typed.

import { connection } from "./connection.js";
import { byId, element, redraw, showLock } from "./dom.js";
import { drafts, showDraftError } from "./drafts.js";
import { Field, menuOptions } from "./field.js";

/** @type {SettingTarget} */
const TARGET = { setting: "categories", label: "Categories" };
/** @type {[string, string][]} */
const WINS = [
  ["higher", "Higher wins"],
  ["lower", "Lower wins"],
];
const HELP = "Name four to six categories, and type everybody’s figure for each, such as 12, 1.5 or 3 cups.";

export function showCategories() {
  const [headings, body, lock] = [new Headings(), element("tbody"), element("div")];
  const table = element("table", {}, element("thead", {}, headings.row), body);
  const summary = element("summary", {}, element("h2", {}, "Categories and figures"));
  const parts = [element("p.quiet", {}, HELP), lock, headings.error, element("div.scroller", {}, table)];
  const panel = element("details.panel.categories", { hidden: true }, summary, ...parts);
  byId("problems").before(panel); // below them, it would move while it is typed in

  /** @type {Field[]} */
  let fields = [];
  connection.listen(({ deck }) => {
    const wasHidden = panel.hidden;
    panel.hidden = !deck || !(TARGET.setting in deck.settings);
    if (!deck || panel.hidden) return;
    const { categories } = deck;
    const cards = deck.cards.filter((card) => card.has_figures);
    if (wasHidden) panel.open = cards.some((card) => categories.some(({ field }) => !card.fields[field]));
    showLock(lock, deck.read_only ?? cards.find((card) => card.read_only)?.read_only ?? null);
    headings.show();
    redraw(body, [categories, cards.map(({ key, name, read_only }) => [key, name, read_only])], () => {
      // Tab leads from a renamed category into the table, which is then drawn again.
      const focused = fields.findIndex(({ input }) => input === document.activeElement);
      const rows = cards.map((card) => categories.map((category) => figureField(card, category)));
      fields = rows.flat();
      queueMicrotask(() => fields[focused]?.input.focus());
      return rows.map((row, at) => {
        const name = element("th", { scope: "row", dir: "auto" }, cards[at].name);
        return element("tr", {}, name, ...row.map(({ node }) => element("td", {}, node)));
      });
    });
    for (const field of fields) field.show();
  });
}

/** @param {Card} card @param {Category} category */
function figureField({ key, name, read_only }, { field, heading }) {
  const label = `${heading} of ${name}`;
  const made = new Field({ key, field, label }, { label });
  Object.assign(made.input, { disabled: Boolean(read_only), required: true });
  return made;
}

/** A name for each category, and which end wins. Its text is the JSON of those pairs. */
class Headings {
  #add = element("button", { onclick: () => this.#addColumn().focus() }, "Add a category");
  /** The saved value that the columns were last given. @type {string | undefined} */ #base;
  row = element("tr", {}, element("td", {}, this.#add));
  error = element("div");

  constructor() {
    this.row.addEventListener("focusout", () => setTimeout(() => this.show()));
  }

  show() {
    /** @type {[string, string][]} */
    const wanted = JSON.parse(drafts.of(TARGET)?.text ?? drafts.saved(TARGET) ?? "[]");
    const isHeld = this.row.contains(document.activeElement); // nothing rewrites a box that has the focus
    if (!isHeld || JSON.stringify(wanted) === this.#text) this.#base = drafts.saved(TARGET);
    if (!isHeld && JSON.stringify(wanted) !== this.#text) {
      for (const cell of this.row.querySelectorAll("th")) cell.remove();
      for (const pair of wanted) this.#addColumn(...pair);
    }
    showDraftError(this.error, TARGET);
  }

  // A column with no name is still being filled in.
  get #text() {
    const menus = this.row.querySelectorAll("select");
    const pairs = [...this.row.querySelectorAll("input")].map((input, at) => [input.value.trim(), menus[at].value]);
    return JSON.stringify(pairs.filter(([name]) => name));
  }

  /** Returns the box for its name. */
  #addColumn(name = "", wins = "higher") {
    const oninput = () => drafts.type(TARGET, this.#text, { waits: true, base: this.#base });
    const onchange = () => {
      oninput();
      drafts.save(TARGET);
    };
    const input = element("input", { value: name, "aria-label": "Category’s name", dir: "auto", oninput, onchange });
    const menu = element("select", { "aria-label": "Which figure wins", onchange }, ...menuOptions(WINS));
    const remove = element("button.link", { "aria-label": "Remove this category" }, "✕");
    const cell = element("th", { scope: "col" }, input, element("div", {}, menu, remove));
    menu.value = wins;
    remove.onclick = () => {
      cell.remove();
      onchange();
    };
    this.row.append(cell);
    return input;
  }
}
