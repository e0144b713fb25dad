// The cards, laid out on the table. A big deck is shown a page at a time.

import { byId, element, fileButton, plural, redrawer } from "./dom.js";
import { PEOPLE_TYPES } from "./inbox.js";
import { showRefusal } from "./notices.js";
import { addPeople } from "./people.js";
import { acceptPhotos } from "./photos.js";
import { Picture } from "./picture.js";
import { tally, worstFirst } from "./problems.js";

const PER_PAGE = 120;
const CARD_WIDTH = 168;

class Tile {
  #picture = new Picture("card");
  #name = element("span.name", { dir: "auto" });
  #copies = element("span.copies");
  #flag = element("span");
  #trouble = element("span.trouble");
  #button;

  constructor(connection, openCard) {
    this.connection = connection;
    const caption = element("span.caption", {}, this.#name, this.#copies);
    const parts = [this.#picture.node, this.#flag, caption, this.#trouble];
    this.#button = element("button.tile", { onclick: () => openCard(this.card.key) }, ...parts);
    this.node = element("li", {}, this.#button);
    acceptPhotos(this.#button, connection, () => this);
  }

  show(card, side, width, problems) {
    Object.assign(this, { card, side });
    this.#picture.showCard(this.connection, card, side, width);
    this.#name.textContent = card.name;
    this.#copies.textContent = card.count === 1 ? "" : `×${card.count}`;
    const [worst] = problems;
    this.#flag.className = worst ? `flag ${worst.severity}` : "";
    this.#flag.textContent = worst ? tally(problems.filter((one) => one.severity === worst.severity)) : "";
    this.#trouble.textContent = worst && worst.severity !== "note" ? worst.message : "";
    this.#button.ariaLabel = worst ? `${card.name}, ${tally(problems)}` : card.name;
  }
}

export class Grid {
  #tiles = [];
  #page = 0;
  #search = "";
  #list = element("ul.grid");
  #addSlot = element("li.adding");
  #drawAdders = redrawer(this.#addSlot, ({ addable, people }) => [
    people !== null &&
      fileButton("Add people from photos", { accept: PEOPLE_TYPES, multiple: true }, (files) =>
        addPeople(this.connection, files),
      ),
    ...Object.entries(addable).map(([kind, noun]) =>
      element("button", { onclick: (event) => event.detail > 1 || this.#addCard(kind) }, `Add a ${noun}`),
    ),
  ]);
  #isAdding = false;
  #range = element("span.quiet", { role: "status" });
  #earlier = element("button", { onclick: () => this.#turn(-1) }, "Earlier cards");
  #later = element("button", { onclick: () => this.#turn(1) }, "Later cards");

  constructor(connection, view, openCard) {
    Object.assign(this, { connection, view, openCard });
    this.#list.append(this.#addSlot);
    byId("cards").append(this.#list, element("div.pager", {}, this.#earlier, this.#range, this.#later));
  }

  draw() {
    const { deck, problems, broken } = this.connection.state;
    const { search, scale, tab } = this.view;
    const found = deck.cards.filter((card) => !search || folded(card.words).includes(folded(search)));
    const lastPage = Math.max(Math.ceil(found.length / PER_PAGE) - 1, 0);
    this.#page = search === this.#search ? Math.min(this.#page, lastPage) : 0;
    this.#search = search;
    const start = this.#page * PER_PAGE;
    const cards = found.slice(start, start + PER_PAGE);

    while (this.#tiles.length > cards.length) this.#tiles.pop().node.remove();
    while (this.#tiles.length < cards.length) {
      this.#tiles.push(new Tile(this.connection, this.openCard));
      this.#addSlot.before(this.#tiles.at(-1).node);
    }
    const width = CARD_WIDTH * scale * Math.max(deck.size.width / deck.size.height / 0.72, 1) ** 0.7;
    this.#list.style.setProperty("--tile", `${width}px`);
    const byCard = Map.groupBy(worstFirst(problems), (problem) => problem.card);
    const side = tab === "backs" ? "back" : "front";
    cards.forEach((card, at) => this.#tiles[at].show(card, side, width * 1.15, byCard.get(card.identity) ?? []));

    this.#drawAdders({ addable: deck.addable, people: deck.people });
    this.#addSlot.hidden = !this.#addSlot.children.length || broken || side === "back" || Boolean(search);
    this.#addSlot.style.aspectRatio = deck.size.width / deck.size.height;
    this.#earlier.hidden = this.#later.hidden = lastPage === 0;
    this.#earlier.disabled = this.#page === 0;
    this.#later.disabled = this.#page === lastPage;
    const range = lastPage ? `${start + 1} to ${start + cards.length} of ${plural(found.length, "card")}` : "";
    this.#range.textContent = search && !found.length ? "No card has those words." : range;
  }

  #turn(pages) {
    this.#page += pages;
    this.draw();
    scrollTo(0, 0);
    this.#list.querySelector("button").focus({ preventScroll: true });
  }

  async #addCard(kind) {
    if (this.#isAdding) return;
    this.#isAdding = true;
    try {
      const { card, state } = await this.connection.post("cards/add", { kind });
      this.openCard(state.deck.cards[card].key, { isNew: true });
    } catch (refusal) {
      showRefusal(refusal);
    }
    this.#isAdding = false;
  }
}

// Without case, accents or line breaks.
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/\s+/g, " ").toLowerCase();
