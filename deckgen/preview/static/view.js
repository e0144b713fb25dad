// What the user has chosen to look at: the tab, the zoom, the search and the cut lines.

import { Documents } from "./documents.js";
import { byId, element, redrawer } from "./dom.js";
import { Grid } from "./grid.js";

const TABS = {
  cards: "Cards",
  backs: "Backs",
  sheets: "Sheets",
  box: "Box",
  rulebook: "Rulebook",
  tokens: "Tokens",
  press: "Print shop",
};

export function showViews(connection, openCard) {
  const view = { tab: "cards", scale: 1, search: "" };
  const grid = new Grid(connection, view, openCard);
  const documents = new Documents(connection, view);
  const drawTabs = redrawer(byId("tabs"), (tabs) =>
    tabs.map((tab) => element("a", { href: `#show-${tab}` }, TABS[tab])),
  );

  function draw() {
    const deck = connection.state?.deck;
    byId("tools").hidden = byId("cards").hidden = byId("documents").hidden = !deck;
    if (!deck) return;
    const tabs = ["cards", ...(deck.cards.some((card) => card.back) ? ["backs"] : []), ...deck.documents];
    view.tab = tabs.find((tab) => `#show-${tab}` === location.hash) ?? "cards";
    view.scale = 1.3 ** byId("zoom").valueAsNumber;
    view.search = byId("search").value.trim().toLowerCase();
    drawTabs(tabs);
    for (const link of byId("tabs").children) link.ariaCurrent = link.hash === `#show-${view.tab}` ? "page" : null;

    const isDocument = deck.documents.includes(view.tab);
    const hasOwnCutMarks = isDocument && view.tab !== "press";
    byId("guides").parentElement.hidden = hasOwnCutMarks;
    document.body.classList.toggle("guides", byId("guides").checked && !hasOwnCutMarks);
    byId("cards").hidden = byId("search").hidden = isDocument;
    byId("documents").hidden = !isDocument;
    (isDocument ? documents : grid).draw();
  }

  connection.listen(draw);
  addEventListener("hashchange", draw);
  for (const id of ["zoom", "search", "guides"]) byId(id).oninput = draw;
}
