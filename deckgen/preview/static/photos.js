// Photos dropped on a deck or chosen for it: one changes a card's picture, and several add people.

import { asRefusal, connection, query } from "./connection.js";
import { announce, capitalised, find, showRefusal } from "./dom.js";
import { ProposalTable, withPlace } from "./proposal.js";
import { acceptDrops, isList, tooLarge } from "./uploads.js";

const NOBODY = { message: "this game has no cards for people", hint: "drop one photo on a card to change its picture" };
const ON_A_BACK = {
  message: "a photo was dropped on a back, so nothing was changed",
  hint: "drop it on the card’s front; the logo and the picture for the backs are under The deck",
};

/** @param {Card} card @param {File[]} files */
export async function sendPhoto(card, [file], field = "picture") {
  const refusal = card.read_only ?? tooLarge(file, connection.state.upload_bytes);
  if (refusal) return showRefusal(refusal);
  try {
    const { problems } = await connection.post(`cards/${card.key}/photo?${query({ name: file.name, field })}`, file);
    const { name } = connection.deck.cards.find(({ key }) => key === card.key) ?? card; // it may be newly renamed
    announce([`${name} has a new photo.`, ...problems.map(({ message }) => `${capitalised(message)}.`)].join(" "));
  } catch (error) {
    showRefusal(asRefusal(error));
  }
}

/** @param {HTMLElement} target @param {() => {card: Card, side: Side}} showing */
export function acceptPhotos(target, showing) {
  acceptDrops(target, (files) => {
    const { card, side } = showing();
    if (files.length > 1 || isList(files[0])) return addPeople(files);
    return side === "back" ? showRefusal(ON_A_BACK) : sendPhoto(card, files);
  });
}

/** @param {File[]} files */
export function addPeople(files) {
  if (connection.state.deck?.people === null) return showRefusal(NOBODY);
  find("#editor", HTMLDialogElement).close();
  /** @type {Problem[]} */
  let warnings = [];
  let also = "";
  const table = new ProposalTable({
    label: "Save to the deck",
    async confirm() {
      ({ problems: warnings, also } = await connection.post("people", table.request));
      scrollTo(0, 0);
    },
    confirmed() {
      announce(`Saved. One Undo takes it all back. ${also}`);
      for (const same of Map.groupBy(warnings, ({ code }) => code).values()) {
        const { message, hint } = withPlace(same[0]);
        showRefusal({ message: same.length > 1 ? `${message} (and ${same.length - 1} more)` : message, hint });
      }
    },
  });
  table.add(files);
}
