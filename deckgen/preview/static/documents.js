// The pages of the sheets, the box, the rulebook and the rest, as their PDFs have them.

import { byId, capitalised, element } from "./dom.js";
import { explanation } from "./notices.js";
import { Picture, pixelsFor } from "./picture.js";
import { get } from "./requests.js";

const PAGES_AT_A_TIME = 48;
const POINTS_PER_MM = 72 / 25.4;

export class Documents {
  #wanted = "";
  #output = "";
  #documents = [];
  #sections = new Map(); // by file name, kept so that the old pages stay up while the new ones load

  constructor(connection, view) {
    Object.assign(this, { connection, view });
  }

  async draw() {
    const holder = byId("documents");
    const { tab } = this.view;
    const wanted = `${tab} ${this.connection.state.edition}`;
    if (wanted === this.#wanted) return this.#layOut();
    if (tab !== this.#output) this.#say(element("p.waiting", {}, "Making the PDF…"));
    [this.#wanted, this.#output] = [wanted, tab];
    holder.ariaBusy = "true";
    const answer = await get(`documents/${tab}`).catch((refusal) => refusal);
    if (wanted !== this.#wanted) return;
    holder.ariaBusy = "false";
    if (answer instanceof Error) return this.#say(element("div.panel", {}, explanation(answer)));
    if (!answer.length) return this.#say(element("p.waiting", {}, "This cannot be made until the errors are mended."));
    this.#documents = answer;
    holder.replaceChildren(...answer.map(({ name }) => this.#section(name).node));
    this.#layOut();
  }

  #say(message) {
    this.#documents = [];
    byId("documents").replaceChildren(message);
  }

  #section(name) {
    if (!this.#sections.has(name)) {
      const showMore = () => {
        section.most += PAGES_AT_A_TIME;
        this.#layOut();
      };
      const section = { most: PAGES_AT_A_TIME, pictures: [], about: element("p.quiet"), list: element("ul.pages") };
      section.more = element("button", { onclick: showMore }, "Show more pages");
      const parts = [element("h2", {}, name), section.about, section.list, element("div.pager", {}, section.more)];
      section.node = element("article.document", {}, ...parts);
      this.#sections.set(name, section);
    }
    return this.#sections.get(name);
  }

  #layOut() {
    const { deck, edition } = this.connection.state;
    for (const { name, about, key, pages } of this.#documents) {
      const section = this.#section(name);
      const shown = pages.slice(0, section.most);
      section.about.textContent = capitalised(about);
      section.list.classList.toggle("zoomed", this.view.scale > 1);
      section.more.hidden = shown.length === pages.length;
      while (section.pictures.length > shown.length) section.pictures.pop().node.parentElement.remove();
      shown.forEach(([width, height, bleed], at) => {
        if (!section.pictures[at]) {
          section.pictures.push(new Picture("page"));
          section.list.append(element("li", {}, section.pictures[at].node, element("span.quiet", {}, `${at + 1}`)));
        }
        const picture = section.pictures[at];
        const shownWidth = Math.max(width * 0.8, 180) * this.view.scale;
        const size = {
          width: width - 2 * bleed,
          height: height - 2 * bleed,
          bleed,
          safe: deck.size.safe * POINTS_PER_MM,
        };
        picture.node.parentElement.style.width = `${shownWidth}px`;
        picture.node.classList.toggle("uncut", !bleed);
        const address = `documents/${this.#output}/${key}/${at}?width=${pixelsFor(shownWidth)}`;
        picture.show(address, size, `Page ${at + 1} of ${name}`, edition);
      });
    }
  }
}
