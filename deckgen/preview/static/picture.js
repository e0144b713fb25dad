// A card or a page, with its cut lines. It is fetched only when it is near the screen.

import { connection } from "./connection.js";
import { element, setCssVariables } from "./dom.js";

// Few widths, so that zooming mostly finds its pictures in the browser's cache.
const WIDTHS = [320, 480, 720, 1080, 1600, 2400, 3200];

/** @param {number} shown */
export const pixelsFor = (shown) => WIDTHS.find((width) => width >= shown * 1.15 * devicePixelRatio) ?? WIDTHS.at(-1);

export class Picture {
  #image = element("img", { loading: "lazy", draggable: false });
  #edition = 0;

  /** @param {"card" | "page"} kind */
  constructor(kind) {
    this.node = element(`span.picture.${kind}`, {}, this.#image, element("span.cut"), element("span.safe-area"));
    this.#image.onload = () => this.node.classList.remove("failed");
    this.#image.onerror = () => this.node.classList.add("failed");
  }

  /** @param {string | null} address @param {Size} size @param {string} description */
  show(address, size, description) {
    const { edition } = connection.state;
    setCssVariables(this.node, size);
    this.node.classList.toggle("blank", !address);
    this.#image.alt = description;
    const mayWorkNow = this.node.classList.contains("failed") && edition !== this.#edition;
    if (address && (mayWorkNow || this.#image.getAttribute("src") !== address)) this.#image.src = address;
    this.#edition = edition;
  }

  /** @param {Card} card @param {Side} side @param {number} shownWidth */
  showCard(card, side, shownWidth) {
    const { size, shape } = connection.deck.piles[card.pile];
    this.node.dataset.shape = shape;
    const query = `width=${pixelsFor(shownWidth)}&bleed=${size.bleed}&release=${connection.run.release}`;
    const description = side === "back" ? `The back of ${card.name}` : card.name;
    this.node.classList.toggle("left-out", !card.count);
    this.show(card[side] && `faces/${card[side]}?${query}`, size, description);
  }
}
