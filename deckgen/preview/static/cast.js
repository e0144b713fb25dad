// Decks that put people on their cards: what the grid shows, and who is on the card in the editor.

import { connection } from "./connection.js";
import { element, redraw, showRefusal } from "./dom.js";

export const FIGURE = {
  message: "this drawn figure fills an empty seat",
  hint: "add a person, and they take its place",
};
const SEVERAL = { message: "this card shows several people", hint: "open the one whose photo you want to change" };
/** @type {Omit<Card, keyof Printed>} */
const UNWRITTEN = {
  index: -1,
  kind: "",
  is_person: false,
  where: "",
  fields: {},
  pictures: [],
  has_figures: false,
  has_reminder: false,
  crop: null,
  read_only: FIGURE,
};

/**
 * Each card as it is printed, with the key of whomever a click on it edits; then those that are left out.
 * `owners` are the identities whose problems it shows.
 * @param {Deck} deck @returns {(Card & {owners: string[]})[]}
 */
export function tilesOf({ cards, printed }) {
  const byKey = new Map(cards.map((card) => [card.key, card]));
  const shown = new Set(printed?.flatMap(({ key, people }) => [key, ...people]));
  const tiles = (printed ?? []).map((one) => {
    const own = one.key === null ? undefined : byKey.get(one.key);
    const opens = !own || own.is_person ? own : (byKey.get(one.people[0]) ?? own);
    const isCrowd = opens !== own && one.people.length > 1;
    const owners = [...new Set([one.identity, isCrowd ? "" : (opens?.identity ?? "")])];
    return { ...(opens ?? UNWRITTEN), ...one, key: opens?.key ?? -1, owners, ...(isCrowd && { read_only: SEVERAL }) };
  });
  return [
    ...tiles,
    ...cards.filter(({ key }) => !shown.has(key)).map((card) => ({ ...card, owners: [card.identity] })),
  ];
}

/** The printed card to show while this one is edited: `wanted` if it can be. @param {Card} card @param {string} [wanted] */
export function printedWith({ key }, wanted) {
  const all = connection.state.deck?.printed ?? [];
  const candidates = [...all.filter((one) => one.key === key), ...all.filter((one) => one.people.includes(key))];
  return candidates.find(({ identity }) => identity === wanted) ?? candidates.at(0);
}

/** @param {HTMLElement} holder @param {Card} card @param {Printed | undefined} printed @param {OpenCard} openCard */
export function showWhoIsOn(holder, card, printed, openCard) {
  const everybody = connection.state.deck?.cards.filter((one) => one.is_person) ?? [];
  const names = everybody.map(({ key, name }) => [key, name]);
  redraw(holder, [card.key, printed?.identity, printed?.people, printed?.takes_choice, names], () => {
    if (!printed) return [];
    const on = printed.identity;
    const keys = [...new Set([...printed.people, printed.key ?? card.key])];
    const links = keys.map((key) => {
      const label = everybody.find((one) => one.key === key)?.name ?? "The card itself";
      return element("button", { ariaPressed: String(key === card.key), onclick: () => openCard(key, { on }) }, label);
    });
    return [
      printed.takes_choice && chooser(printed, everybody, openCard),
      keys.length > 1 && element("div.editing", { role: "group", "aria-label": "What to edit" }, "Edit:", ...links),
    ];
  });
}

/** @param {Printed} printed @param {Card[]} everybody @param {OpenCard} openCard */
function chooser({ identity, people }, everybody, openCard) {
  const options = everybody.map(({ key, name }) =>
    element("option", { value: `${key}`, selected: key === people[0] }, name),
  );
  const nobody = !people.length && element("option", { selected: true, disabled: true }, "Nobody");
  const menu = element("select", { dir: "auto" }, nobody, ...options);
  menu.onchange = () => {
    const key = Number(menu.value);
    connection.post(`cards/${key}/put`, { identity }).then(() => openCard(key, { on: identity }), showRefusal);
  };
  return element("label.chooser", {}, "Who is on this card", menu);
}
