// The main area: its tabs, zoom and search, the grid of cards, and the pages of the PDFs.

import { tilesOf } from "./cast.js";
import { asRefusal, connection, get, Refusal } from "./connection.js";
import {
  announce,
  byId,
  capitalised,
  element,
  explanation,
  fileButton,
  fill,
  find,
  plural,
  redraw,
  required,
  showRefusal,
} from "./dom.js";
import { acceptPhotos, addPeople } from "./photos.js";
import { Picture, pixelsFor } from "./picture.js";
import { isSerious, tally, worstFirst } from "./problems.js";
import { PEOPLE_TYPES } from "./uploads.js";

/** @type {Record<string, string>} */
const TABS = {
  cards: "Cards",
  backs: "Backs",
  sheets: "Sheets",
  box: "Box",
  rulebook: "Rulebook",
  tokens: "Tokens",
  press: "Print shop",
};
const CARDS_AT_A_TIME = 120;
const PAGES_AT_A_TIME = 48;
const CARD_WIDTH = 168;
const POINTS_PER_MM = 72 / 25.4;

const view = { tab: "cards", scale: 1, search: "" };

/** @param {OpenCard} openCard */
export function showViews(openCard) {
  const [grid, documents] = [new Grid(openCard), new Documents()];
  const [zoom, search, guides] = ["#zoom", "#search", "#guides"].map((id) => find(id, HTMLInputElement));

  function draw() {
    const deck = connection.isLoaded && connection.state.deck;
    byId("tools").hidden = byId("cards").hidden = byId("documents").hidden = !deck;
    if (!deck) return;
    const tabs = ["cards", ...(deck.cards.some((card) => card.back) ? ["backs"] : []), ...deck.documents];
    view.tab = tabs.find((tab) => `#show-${tab}` === location.hash) ?? "cards";
    view.scale = 1.3 ** zoom.valueAsNumber;
    view.search = search.value.trim().toLowerCase();
    redraw(byId("tabs"), tabs, () => tabs.map((tab) => element("a", { href: `#show-${tab}` }, TABS[tab])));
    for (const [at, tab] of tabs.entries()) byId("tabs").children[at].ariaCurrent = tab === view.tab ? "page" : null;

    const isDocument = deck.documents.includes(view.tab);
    const hasOwnCutMarks = isDocument && view.tab !== "press";
    required(guides.parentElement).hidden = hasOwnCutMarks;
    document.body.classList.toggle("guides", guides.checked && !hasOwnCutMarks);
    byId("cards").hidden = search.hidden = isDocument;
    byId("documents").hidden = !isDocument;
    (isDocument ? documents : grid).draw();
  }

  connection.listen(draw);
  addEventListener("hashchange", draw);
  zoom.oninput = search.oninput = guides.oninput = draw;
}

const { compare } = new Intl.Collator("en", { sensitivity: "base" });
const PLAIN_LETTERS = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe"];

/** Without case, accents or line breaks. The collator knows letters such as ł and ø. @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[æ-ɏ]/g, (letter) => PLAIN_LETTERS.find((plain) => !compare(plain, letter)) ?? letter)
    .replaceAll("’", "'")
    .replace(/\s+/g, " ");

/** @returns {Side} */
const shownSide = () => (view.tab === "backs" ? "back" : "front");

class Tile {
  #picture = new Picture("card");
  #name = element("span.name", { dir: "auto" });
  #copies = element("span.copies");
  #flag = element("span");
  #message = element("span.trouble");
  #button;

  /** @param {Card} card @param {OpenCard} openCard */
  constructor(card, openCard) {
    this.card = card;
    const caption = element("span.caption", {}, this.#name, this.#copies);
    const parts = [this.#picture.node, this.#flag, caption, this.#message];
    this.#button = element(
      "button.tile",
      { onclick: () => openCard(this.card.key, { on: this.card.identity }) },
      ...parts,
    );
    this.node = element("li", {}, this.#button);
    acceptPhotos(this.#button, () => ({ card: this.card, side: shownSide() }));
  }

  /** @param {Card} card @param {number} width @param {Problem[]} problems */
  show(card, width, problems) {
    this.card = card;
    this.#picture.showCard(card, shownSide(), width);
    this.#name.textContent = card.name;
    this.#copies.textContent = card.count === 1 ? "" : `×${card.count}`;
    const [worst] = problems;
    this.#flag.className = worst ? `flag ${worst.severity}` : "";
    this.#flag.textContent = worst ? tally(problems.filter((one) => one.severity === worst.severity)) : "";
    this.#message.textContent = worst && isSerious(worst) ? worst.message : "";
    this.#button.ariaLabel = worst ? `${card.name}, ${tally(problems)}` : card.name;
  }
}

/** The cards of one pile that are on this page, and the buttons that add to it. */
class PileView {
  /** @type {Tile[]} */ #tiles = [];
  #isAdding = false;
  #heading = element("h2");
  #addSlot = element("li.adding");
  #list = element("ul.grid", {}, this.#addSlot);
  node = element("section.pile", {}, this.#heading, this.#list);

  /** @param {OpenCard} openCard @param {number} index */
  constructor(openCard, index) {
    this.openCard = openCard;
    this.index = index;
  }

  /** @param {ReturnType<typeof tilesOf>} cards @param {Map<string | null, Problem[]>} problems */
  show(cards, problems) {
    const { deck, state } = connection;
    const [{ name, is_tokens, measure, size }, main] = [deck.piles[this.index], deck.piles[deck.main_pile].size];
    const all = tilesOf(deck).filter((card) => card.pile === this.index);
    const isOneOfSeveral = deck.piles.length > 1;
    const copies = plural(
      all.reduce((sum, card) => sum + card.count, 0),
      is_tokens ? "token" : "card",
    );
    this.#heading.hidden = !isOneOfSeveral;
    fill(this.#heading, capitalised(name || "main deck"), " ", element("span.quiet", {}, `${copies}, ${measure}`));

    // Every pile is at the main one's scale.
    const perMm = (CARD_WIDTH * view.scale * Math.max(main.width / main.height / 0.72, 1) ** 0.7) / main.width;
    const width = size.width * perMm;
    this.#list.style.setProperty("--tile", `${width}px`);
    this.#list.classList.toggle("to-scale", isOneOfSeveral);
    for (const tile of this.#tiles.splice(cards.length)) tile.node.remove();
    for (const [at, card] of cards.entries()) {
      if (at === this.#tiles.length) {
        this.#tiles.push(new Tile(card, this.openCard));
        this.#addSlot.before(this.#tiles[at].node);
      }
      this.#tiles[at].show(
        card,
        width * 1.15,
        card.owners.flatMap((identity) => problems.get(identity) ?? []),
      );
    }

    const takesPeople = deck.people !== null && !name;
    const addable = Object.entries(deck.addable).filter(([kind]) => !is_tokens && !(name && kind));
    const lastToken = is_tokens && all.at(-1)?.key;
    /** @type {(label: string, path: `cards/${string}`, body?: object) => Child} */
    const adder = (label, path, body) => element("button", { onclick: () => this.#add(path, body) }, label);
    redraw(this.#addSlot, [addable, takesPeople, name, lastToken], () => [
      takesPeople && fileButton("Add people from photos", { accept: PEOPLE_TYPES, multiple: true }, addPeople),
      ...addable.map(([kind, noun]) => adder(`Add a ${noun}`, "cards/add", { kind, pile: name })),
      is_tokens && adder("Add a token", `cards/${lastToken}/another`),
    ]);
    const canAdd = this.#addSlot.children.length && !state.broken && shownSide() === "front" && !view.search;
    this.#addSlot.hidden = !canAdd;
    this.#addSlot.style.aspectRatio = isOneOfSeveral ? "" : `${size.width / size.height}`;
    this.node.hidden = !cards.length && !(canAdd && name && !all.length);
  }

  /** @param {`cards/${string}`} path @param {object} [body] */
  async #add(path, body) {
    if (this.#isAdding) return;
    this.#isAdding = true;
    try {
      const { card, state, also } = await connection.post(path, body);
      this.openCard(state.deck?.cards[required(card)].key, { isNew: true });
      if (also) announce(also);
    } catch (error) {
      showRefusal(asRefusal(error));
    }
    this.#isAdding = false;
  }
}

/** The cards, pile by pile. A big deck is shown a page at a time. */
class Grid {
  /** @type {PileView[]} */ #piles = [];
  #page = 0;
  #search = "";
  #holder = element("div");
  #range = element("span.quiet", { role: "status" });
  #earlier = element("button", { onclick: () => this.#turn(-1) }, "Earlier cards");
  #later = element("button", { onclick: () => this.#turn(1) }, "Later cards");

  /** @param {OpenCard} openCard */
  constructor(openCard) {
    this.openCard = openCard;
    byId("cards").append(this.#holder, element("div.pager", {}, this.#earlier, this.#range, this.#later));
  }

  draw() {
    const { deck, state } = connection;
    const { search } = view;
    const found = tilesOf(deck).filter((card) => !search || folded(card.words).includes(folded(search)));
    found.sort((one, other) => one.pile - other.pile);
    const lastPage = Math.max(Math.ceil(found.length / CARDS_AT_A_TIME) - 1, 0);
    this.#page = search === this.#search ? Math.min(this.#page, lastPage) : 0;
    this.#search = search;
    const start = this.#page * CARDS_AT_A_TIME;
    const cards = found.slice(start, start + CARDS_AT_A_TIME);

    const byCard = Map.groupBy(worstFirst(state.problems), (problem) => problem.card);
    const byPile = Map.groupBy(cards, (card) => card.pile);
    for (const pile of this.#piles.splice(deck.piles.length)) pile.node.remove();
    for (const at of deck.piles.keys()) {
      if (at === this.#piles.length) {
        this.#piles.push(new PileView(this.openCard, at));
        this.#holder.append(this.#piles[at].node);
      }
      this.#piles[at].show(byPile.get(at) ?? [], byCard);
    }

    this.#earlier.hidden = this.#later.hidden = lastPage === 0;
    this.#earlier.disabled = this.#page === 0;
    this.#later.disabled = this.#page === lastPage;
    const range = lastPage ? `${start + 1} to ${start + cards.length} of ${plural(found.length, "card")}` : "";
    this.#range.textContent = search && !found.length ? "No card has those words." : range;
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#page += pages;
    this.draw();
    scrollTo(0, 0);
    this.#holder.querySelector(".pile:not([hidden])")?.querySelector("button")?.focus({ preventScroll: true });
  }
}

/** The PDFs of the chosen tab. */
class Documents {
  #holder = byId("documents");
  #tab = "";
  #edition = 0;
  /** @type {Pdf[]} */ #pdfs = [];
  /** By file name, and kept so that the old pages stay up while the new ones load. @type {Map<string, PdfPages>} */
  #sections = new Map();

  async draw() {
    const [{ tab }, { edition }] = [view, connection.state];
    const isLatest = () => tab === this.#tab && edition === this.#edition;
    if (isLatest()) return this.#layOut();
    if (tab !== this.#tab) this.#showMessage(element("p.waiting", {}, "Making the PDF…"));
    [this.#tab, this.#edition] = [tab, edition];
    this.#holder.ariaBusy = "true";
    const pdfs = await get(`documents/${tab}`).catch(asRefusal);
    if (!isLatest()) return;
    this.#holder.ariaBusy = "false";
    if (pdfs instanceof Refusal) return this.#showMessage(element("div.panel", {}, explanation(pdfs)));
    if (!pdfs.length)
      return this.#showMessage(element("p.waiting", {}, "This cannot be made until the errors are mended."));
    this.#pdfs = pdfs;
    fill(this.#holder, ...pdfs.map(({ name }) => this.#section(name).node));
    this.#layOut();
  }

  /** @param {Element} message */
  #showMessage(message) {
    this.#pdfs = [];
    fill(this.#holder, message);
  }

  /** @param {string} name */
  #section(name) {
    const section = this.#sections.get(name) ?? new PdfPages(name);
    this.#sections.set(name, section);
    return section;
  }

  #layOut() {
    for (const pdf of this.#pdfs) this.#section(pdf.name).show(this.#tab, pdf);
  }
}

class PdfPages {
  /** @type {Picture[]} */ #pictures = [];
  #most = PAGES_AT_A_TIME;
  #about = element("p.quiet");
  #list = element("ul.pages");
  #more = element("button", {}, "Show more pages");

  /** @param {string} name */
  constructor(name) {
    const pager = element("div.pager", {}, this.#more);
    this.node = element("article.document", {}, element("h2", {}, name), this.#about, this.#list, pager);
  }

  /** @param {string} tab @param {Pdf} pdf */
  show(tab, pdf) {
    const pages = pdf.pages.slice(0, this.#most);
    const safe = connection.deck.piles[0].size.safe * POINTS_PER_MM;
    this.#about.textContent = capitalised(pdf.about);
    this.#list.classList.toggle("zoomed", view.scale > 1);
    this.#more.hidden = pages.length === pdf.pages.length;
    this.#more.onclick = () => {
      this.#most += PAGES_AT_A_TIME;
      this.show(tab, pdf);
    };
    for (const picture of this.#pictures.splice(pages.length)) picture.node.parentElement?.remove();
    for (const [at, [width, height, bleed]] of pages.entries()) {
      if (at === this.#pictures.length) {
        this.#pictures.push(new Picture("page"));
        this.#list.append(element("li", {}, this.#pictures[at].node, element("span.quiet", {}, `${at + 1}`)));
      }
      const picture = this.#pictures[at];
      const shownWidth = Math.max(width * 0.8, 180) * view.scale;
      const size = { width: width - 2 * bleed, height: height - 2 * bleed, bleed, safe };
      required(picture.node.parentElement).style.width = `${shownWidth}px`;
      picture.node.classList.toggle("uncut", !bleed);
      const address = `documents/${tab}/${pdf.key}/${at}?width=${pixelsFor(shownWidth)}`;
      picture.show(address, size, `Page ${at + 1} of ${pdf.name}`);
    }
  }
}
