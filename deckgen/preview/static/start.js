// The start page: opening a deck from the folder, or making a new one.

import { asRefusal, get, post } from "./connection.js";
import {
  actOncePerGesture,
  byId,
  element,
  explanation,
  fileButton,
  fill,
  find,
  plural,
  required,
  showRefusal,
} from "./dom.js";
import { ADDED_STORE, acceptDrops, isList, modelsOffer, PEOPLE_TYPES, sendAll } from "./uploads.js";

const titleBox = find("#title", HTMLInputElement);
const choices = find("#choices", HTMLFieldSetElement);
/** @type {File[]} */ let files = [];
/** @type {Starter[]} */ let starters = [];

actOncePerGesture();

const chosenSource = () => find("[name=source]:checked", HTMLInputElement).value;

/** @param {File} a @param {File} b */
const isSameFile = (a, b) => a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

/** @param {File[]} more */
const addFiles = (more) => setFiles([...files, ...more.filter((file) => !files.some((one) => isSameFile(file, one)))]);

/** @param {File[]} all */
function setFiles(all) {
  files = all;
  const lists = files.filter(isList).map((file) => file.name);
  const photos = files.length - lists.length;
  const summary = (photos ? [plural(photos, "photo"), ...lists] : lists).join(" and ");
  const clear = element("button.link", { type: "button", onclick: () => setFiles([]) }, "Clear");
  fill(byId("chosen"), ...(files.length ? [element("b", {}, `Ready: ${summary}. `), clear] : []));
}

/** @param {Starter} starter @param {number} index */
function starterChoice({ name, title, about }, index) {
  const radio = element("input", { type: "radio", name: "source", value: name, checked: index === 0 });
  const picture = element("img", { src: `/static/starters/${name}.svg`, alt: "" });
  return element("label", {}, radio, picture, element("b", {}, title), element("span.quiet", {}, about));
}

/** @param {ListedDeck} deck */
function deckItem({ id, title, file }) {
  const link = element("a", { href: `decks/${id}/` }, element("b", {}, title), element("span.quiet", {}, file));
  return element("li", {}, link);
}

// The title follows the game until the user types one.
function followChoice() {
  const chosen = required(starters.find(({ name }) => name === chosenSource()));
  if (!titleBox.value || starters.some((one) => one.deck_title === titleBox.value)) titleBox.value = chosen.deck_title;
  byId("people").hidden = !chosen.takes_people;
}

byId("games").onchange = followChoice;

byId("new").onsubmit = async (event) => {
  event.preventDefault();
  const deck = { source: chosenSource(), title: titleBox.value };
  /** @type {ShowStatus} */
  const show = (text) => fill(byId("doing"), element("p.waiting", {}, text));
  choices.disabled = true;
  try {
    const sent = byId("people").hidden ? [] : files;
    const { id, people } = await sendAll(sent, show, (batch) => post("decks", { ...deck, batch }));
    if (people.added.length || people.problems.length) sessionStorage.setItem(ADDED_STORE, JSON.stringify(people));
    location.assign(`decks/${id}/`);
  } catch (error) {
    fill(byId("doing"), element("div.refused", { role: "alert" }, explanation(asRefusal(error))));
    choices.disabled = false;
  }
};

// Also on coming back to the page, when the browser may show it as it was left.
addEventListener("pageshow", async () => {
  fill(byId("doing"));
  try {
    const { folder, decks, starters: offered } = await get("decks");
    if (!starters.length) byId("games").append(...offered.map(starterChoice));
    starters = offered;
    followChoice();
    choices.disabled = false;
    fill(byId("deck-list"), ...decks.map(deckItem));
    byId("decks").hidden = !decks.length;
    const place = element("code", {}, folder);
    fill(byId("where"), "It gets a new folder of its own in ", place, ". Nothing is overwritten.");
  } catch (error) {
    showRefusal(asRefusal(error));
  }
});

byId("chosen").before(fileButton("Choose photos…", { accept: PEOPLE_TYPES, multiple: true }, addFiles));
byId("people").append(modelsOffer());
acceptDrops(document.documentElement, addFiles);
