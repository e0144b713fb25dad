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
  redraw,
  required,
  showRefusal,
} from "./dom.js";
import { ProposalTable, summaryOf } from "./proposal.js";
import { acceptDrops, modelsOffer, PEOPLE_TYPES, withProgress } from "./uploads.js";

/** @type {Choices} */
const AUDIENCES = { lab: "A lab", office: "An office", family: "A family", friends: "Friends, or anybody" };

const titleBox = find("#title", HTMLInputElement);
const languageBox = find("#language", HTMLSelectElement);
const peopleOf = find("#people-of", HTMLSelectElement);
const choices = find("#choices", HTMLFieldSetElement);
/** @type {Starter[]} */ let starters = [];
/** The people whom the user has confirmed. @type {ProposalTable | null} */ let table = null;
let isFillingChosen = false;
const loaded = Promise.withResolvers();

actOncePerGesture();

/** @param {string} name of some radio buttons */
const chosen = (name) => document.querySelector(`[name=${name}]:checked`)?.getAttribute("value") ?? "";
const chosenStarter = () => required(starters.find(({ name }) => name === chosen("source")));

/** @param {File[]} files */
async function addFiles(files) {
  await loaded.promise; // they may be dropped before the games are listed
  if (choices.disabled) return;
  if (!chosenStarter().takes_people) return showRefusal({ message: "this game has no cards for people" });
  function confirmed() {
    setTable(opened);
    peopleOf.value = "";
    followChoice();
    find("#make", HTMLButtonElement).focus();
  }
  // A copy of any earlier table, so that cancelling leaves that one as it was.
  const opened = new ProposalTable({ label: "Use these people", source: chosen("source"), confirmed }, table);
  opened.add(files);
}

/** @param {ProposalTable | null} confirmed */
function setTable(confirmed) {
  if (table !== confirmed) table?.discard();
  table = confirmed;
  const again = element("button.link", { type: "button", onclick: () => addFiles([]) }, "Look again");
  const clear = element("button.link", { type: "button", onclick: () => setTable(null) }, "Clear");
  const summary = table?.proposal && element("b", {}, `People: ${summaryOf(table.proposal)} `);
  fill(byId("chosen"), ...(summary ? [summary, again, " ", clear] : []));
  offerFilling();
}

// Our invented characters work in a lab, so they are the default only for one.
function offerFilling() {
  const { room } = chosenStarter();
  const count = table?.proposal?.people.filter((person) => person.status === "new").length ?? 0;
  byId("filling").hidden = !(peopleOf.value ? room : count && count < room);
  const legend = `The game has room for ${room} people${peopleOf.value ? "" : `, and you have ${count}`}. To fill it:`;
  find("#filling legend", HTMLLegendElement).textContent = legend;
  const usual = chosen("audience") === "lab" ? "invent" : "repeat";
  if (!isFillingChosen) find(`#filling [value=${usual}]`, HTMLInputElement).checked = true;
}

/** @param {string} value */
function audienceChoice(value) {
  const radio = element("input", { type: "radio", name: "audience", value, checked: value === "friends" });
  return element("label", {}, radio, ` ${AUDIENCES[value] ?? value}`);
}

/** Each is named in itself, as its speakers look for it. @param {string} code */
function languageChoice(code) {
  const tag = code.replace("_", "-");
  const name = new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? tag;
  return element("option", { value: code, lang: tag }, name.charAt(0).toUpperCase() + name.slice(1));
}

/** @param {Starter} starter @param {number} index */
function starterChoice({ name, title, about, photos }, index) {
  const radio = element("input", { type: "radio", name: "source", value: name, checked: index === 0 });
  const picture = element("img", { src: `/static/starters/${name}.svg`, alt: "" });
  const words = [element("b", {}, title), element("span.quiet", {}, about)];
  return element("label", {}, radio, picture, ...words, photos && element("span.suits", {}, `${photos} photos`));
}

/** @param {ListedDeck} deck */
function deckItem({ id, title, file }) {
  const link = element("a", { href: `decks/${id}/` }, element("b", {}, title), element("span.quiet", {}, file));
  return element("li", {}, link);
}

/** A deck's "Another game" link names it in the address. @param {ListedDeck[]} decks */
function offerPeople(decks) {
  const wanted = peopleOf.options.length ? peopleOf.value : new URLSearchParams(location.search).get("people");
  const options = decks.map(({ id, title, file }) =>
    element("option", { value: id, selected: id === wanted }, `The same people as ${title} (${file})`),
  );
  fill(peopleOf, element("option", { value: "" }, "New photos"), ...options);
  peopleOf.hidden = !decks.length;
}

// The title follows the game and the language until the user types one.
function followChoice() {
  const { deck_titles, takes_people, audiences } = chosenStarter();
  const isOurs = starters.some((one) => Object.values(one.deck_titles).includes(titleBox.value));
  if (isOurs || !titleBox.value) titleBox.value = deck_titles[languageBox.value];
  byId("people").hidden = !takes_people;
  byId("well").hidden = Boolean(peopleOf.value);
  byId("audiences").hidden = !audiences.length;
  if (audiences.length) {
    redraw(byId("audiences"), audiences, () => [
      element("legend", {}, "Who is it for?"),
      ...audiences.map(audienceChoice),
    ]);
  }
  offerFilling();
}

byId("games").onchange = languageBox.onchange = peopleOf.onchange = followChoice;
byId("audiences").onchange = offerFilling;
byId("filling").onchange = () => {
  isFillingChosen = true;
};

byId("new").onsubmit = async (event) => {
  event.preventDefault();
  const { name, takes_people, audiences } = chosenStarter();
  const deck = {
    source: name,
    title: titleBox.value,
    language: languageBox.value,
    audience: audiences.length ? chosen("audience") : "",
    repeat: !byId("filling").hidden && chosen("filling") === "repeat",
  };
  const people = peopleOf.value ? { people: peopleOf.value } : table?.request;
  /** @type {ShowStatus} */
  const show = (text) => {
    fill(byId("doing"), element("p.waiting", {}, text));
    byId("doing").scrollIntoView({ block: "nearest" });
  };
  choices.disabled = true;
  try {
    const { id } = await withProgress(show, () => post("decks", { ...deck, ...(takes_people && people) }));
    table = null;
    location.assign(`decks/${id}/`);
  } catch (error) {
    const refusal = asRefusal(error);
    const isStale = refusal.code === "proposal-changed"; // another game may print other answers
    fill(byId("doing"), !isStale && element("div.refused", { role: "alert" }, explanation(refusal)));
    byId("doing").scrollIntoView({ block: "nearest" });
    choices.disabled = false;
    if (isStale) addFiles([]);
  }
};

// Also on coming back to the page, when the browser may show it as it was left.
addEventListener("pageshow", async () => {
  fill(byId("doing"));
  try {
    const { folder, decks, starters: offered, languages } = await get("decks");
    if (!starters.length) byId("games").append(...offered.map(starterChoice));
    if (!languageBox.length) languageBox.append(...languages.map(languageChoice));
    starters = offered;
    offerPeople(decks);
    followChoice();
    setTable(table);
    choices.disabled = false;
    loaded.resolve(null);
    fill(byId("deck-list"), ...decks.map(deckItem));
    byId("decks").hidden = !decks.length || Boolean(peopleOf.value);
    const place = element("code", {}, folder);
    fill(byId("where"), "It gets a new folder of its own in ", place, ". Nothing is overwritten.");
  } catch (error) {
    showRefusal(asRefusal(error));
  }
});

byId("chosen").before(fileButton("Choose photos…", { accept: PEOPLE_TYPES, multiple: true }, addFiles));
byId("people").append(modelsOffer());
acceptDrops(document.documentElement, addFiles);
