// Photos dropped on a deck or chosen for it: one changes a card's picture, and several add people.

import { asRefusal, connection, query } from "./connection.js";
import { announce, byId, capitalised, element, find, plural, redraw, showRefusal } from "./dom.js";
import { fixButtons, problemList } from "./problems.js";
import { ADDED_STORE, acceptDrops, isList, sendAll, tooLarge, withProgress } from "./uploads.js";

const NOBODY = { message: "this game has no cards for people", hint: "drop one photo on a card to change its picture" };
const ON_A_BACK = {
  message: "a photo was dropped on a back, so nothing was changed",
  hint: "drop it on the card’s front; the logo and the picture for the backs are under The deck",
};

let status = "";
/** The result of the last import, until it is dismissed. @type {AddedPeople | null} */
let result = JSON.parse(sessionStorage.getItem(ADDED_STORE) ?? "null");
sessionStorage.removeItem(ADDED_STORE);

/** @param {Card} card @param {File[]} files */
export async function sendPhoto(card, [file], field = "picture") {
  const refusal = card.read_only ?? tooLarge(file, connection.state.upload_bytes);
  if (refusal) return showRefusal(refusal);
  try {
    const { problems } = await connection.post(`cards/${card.key}/photo?${query({ name: file.name, field })}`, file);
    announce([`${card.name} has a new photo.`, ...problems.map(({ message }) => `${capitalised(message)}.`)].join(" "));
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
export async function addPeople(files) {
  if (connection.state.deck?.people === null) return showRefusal(NOBODY);
  await runImport(() => sendAll(files, showStatus, addBatch));
}

/** @param {string} batch */
const addBatch = (batch) => connection.post("people", { batch });

/** @param {string} text */
function showStatus(text) {
  status = text;
  connection.notify();
}

/** @param {() => Promise<WithPeople>} send */
async function runImport(send) {
  find("#editor", HTMLDialogElement).close();
  scrollTo(0, 0);
  try {
    result = (await send()).people;
  } catch (error) {
    showRefusal(asRefusal(error));
  }
  showStatus("");
}

/** @param {OpenCard} openCard */
export function showAddedPeople(openCard) {
  connection.listen(({ problems, deck }) => {
    const oversize = problems.find(({ code, fixes }) => code === deck?.game?.oversize_note && fixes.length);
    redraw(byId("people"), [status, result, oversize], () =>
      status
        ? element("p.panel.waiting", { role: "status" }, status)
        : result && resultPanel(result, oversize, openCard),
    );
  });
}

/** @param {AddedPeople} people @param {Problem | undefined} oversize @param {OpenCard} openCard */
function resultPanel({ added, problems, size_note, without_photo, spare_photos, spare_batch }, oversize, openCard) {
  const dismiss = () => {
    result = null;
    connection.notify();
  };
  const addSpare = () => runImport(() => withProgress(showStatus, () => addBatch(spare_batch)));
  /** @param {string} heading @param {string[]} names */
  const list = (heading, names) => names.length && element("p", {}, element("b", {}, `${heading} `), names.join(", "));
  const linked = problems.map((problem) => {
    const owner = connection.deck.cards.find((card) => card.fields.picture?.endsWith(`/${problem.where}`));
    return { ...problem, card: owner?.identity };
  });
  const heading = added.length ? `Added ${plural(added.length, "person", "people")}` : "Nobody new was added";
  return element(
    "section.panel.added-people",
    { role: "status" },
    element("header", {}, element("h2", {}, heading), element("button", { onclick: dismiss }, "OK")),
    element("p", { dir: "auto" }, added.join(", ") || "Anybody who had a card already keeps it."),
    size_note && element("p", {}, size_note),
    list("No photo yet for:", without_photo),
    list("Not used, since nobody in the list matches:", spare_photos),
    spare_photos.length && element("button", { onclick: addSpare }, "Give them cards too"),
    problemList(linked, openCard),
    oversize && element("p", {}, "The deck is now larger than usual. ", fixButtons(oversize)),
  );
}
