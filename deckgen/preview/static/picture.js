// A card or a page, with its cut lines. It is fetched only when it is near the screen.

import { element, setShares } from "./dom.js";
import { RUN } from "./requests.js";

// Few widths, so that zooming mostly finds its pictures in the browser's cache.
const WIDTHS = [320, 480, 720, 1080, 1600, 2400, 3200];

export const pixelsFor = (shown) => WIDTHS.find((width) => width >= shown * 1.15 * devicePixelRatio) ?? WIDTHS.at(-1);

export class Picture {
  #image = element("img", {
    loading: "lazy",
    draggable: false,
    onload: () => this.node.classList.remove("failed"),
    onerror: () => this.node.classList.add("failed"),
  });
  #edition;

  constructor(kind) {
    this.node = element(`span.picture.${kind}`, {}, this.#image, element("span.cut"), element("span.safe-area"));
  }

  // `size` has the trimmed width and height, and the bleed and safe margins, all in one unit.
  show(address, size, description, edition) {
    setShares(this.node, size);
    this.node.classList.toggle("blank", !address);
    this.#image.alt = description;
    const mayWorkNow = this.node.classList.contains("failed") && edition !== this.#edition;
    if (address && (mayWorkNow || this.#image.getAttribute("src") !== address)) this.#image.src = address;
    this.#edition = edition;
  }

  showCard(connection, card, side, shownWidth) {
    const { deck, edition } = connection.state;
    const query = `width=${pixelsFor(shownWidth)}&bleed=${deck.size.bleed}&run=${RUN}`;
    const description = side === "back" ? `The back of ${card.name}` : card.name;
    this.node.classList.toggle("left-out", !card.count);
    this.show(card[side] && `faces/${card[side]}?${query}`, deck.size, description, edition);
  }
}
