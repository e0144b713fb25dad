// The start page: opening a deck from the folder, or making a new one.

import { byId, element, fileButton, plural } from "./dom.js";
import { acceptDrops } from "./drops.js";
import { isList, NEWS, PEOPLE_TYPES, sendAll } from "./inbox.js";
import { modelsOffer } from "./models.js";
import { explanation, showRefusal } from "./notices.js";
import { get, post } from "./requests.js";

const form = byId("new");
let files = [];
let starters = [];

function take(more) {
  const isSame = (one, other) => ["name", "size", "lastModified"].every((key) => one[key] === other[key]);
  files = [...files, ...more.filter((file) => !files.some((known) => isSame(file, known)))];
  const [lists, photos] = [files.filter(isList), files.filter((file) => !isList(file))];
  const counted = [photos.length && plural(photos.length, "photo"), ...lists.map((file) => file.name)].filter(Boolean);
  const clear = element("button.link", { type: "button", onclick: () => ((files = []), take([])) }, "Clear");
  byId("chosen").replaceChildren(...(files.length ? [element("b", {}, `Ready: ${counted.join(" and ")}. `), clear] : []));
}

function starterChoice({ name, title, about }, index) {
  return element(
    "label",
    {},
    element("input", { type: "radio", name: "source", value: name, checked: index === 0 }),
    element("img", { src: `/static/starters/${name}.svg`, alt: "" }),
    element("b", {}, title),
    element("span.quiet", {}, about),
  );
}

// The title follows the game until the user types one.
function followChoice() {
  const chosen = starters.find(({ name }) => name === form.elements.source.value);
  const title = byId("title");
  if (!title.value || starters.some((one) => one.deck_title === title.value)) title.value = chosen.deck_title;
  byId("people").hidden = !chosen.takes_people;
}

byId("games").onchange = followChoice;

form.onsubmit = async (event) => {
  event.preventDefault();
  const deck = { source: form.elements.source.value, title: byId("title").value };
  const say = (text) => byId("doing").replaceChildren(element("p.waiting", {}, text));
  byId("choices").disabled = true;
  try {
    const made = await sendAll(byId("people").hidden ? [] : files, say, (batch) => post("decks", { ...deck, batch }));
    sessionStorage.setItem(NEWS, JSON.stringify({ ...made.people, is_new: true }));
    location.assign(`decks/${made.id}/`);
  } catch (refusal) {
    byId("doing").replaceChildren(element("div.refused", { role: "alert" }, explanation(refusal)));
    byId("choices").disabled = false;
  }
};

// Also on coming back to the page, when the browser may show it as it was left.
addEventListener("pageshow", async () => {
  byId("doing").replaceChildren();
  try {
    const { folder, decks, starters: offered } = await get("decks");
    if (!starters.length) byId("games").append(...offered.map(starterChoice));
    starters = offered;
    followChoice();
    byId("choices").disabled = false;
    const link = ({ id, title, file }) => element("a", { href: `decks/${id}/` }, element("b", {}, title), element("span.quiet", {}, file));
    byId("deck-list").replaceChildren(...decks.map((deck) => element("li", {}, link(deck))));
    byId("decks").hidden = !decks.length;
    byId("where").replaceChildren("It gets a new folder of its own in ", element("code", {}, folder), ". Nothing is overwritten.");
  } catch (refusal) {
    showRefusal(refusal);
  }
});

byId("chosen").before(fileButton("Choose photos…", { accept: PEOPLE_TYPES, multiple: true }, take));
byId("people").append(modelsOffer());
acceptDrops(document.documentElement, take);
