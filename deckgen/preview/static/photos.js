// Putting a photo on a card, by dropping it or choosing it.

import { capitalised } from "./dom.js";
import { announce, showRefusal } from "./notices.js";

export async function sendPhoto(connection, card, files) {
  const [file] = files;
  const limit = connection.state.upload_bytes;
  if (card.read_only) return showRefusal(card.read_only);
  if (!("picture" in card.fields)) {
    return showRefusal({ message: "this card has no place for a photo", hint: "its layout does not use $picture" });
  }
  if (files.length !== 1) {
    return showRefusal({ message: "drop one photo at a time", hint: "drag its file from a folder on this computer" });
  }
  if (file.size > limit) {
    return showRefusal({ message: `${file.name} is over the limit of ${limit / 1e6} MB`, hint: "save a smaller copy" });
  }
  try {
    const address = `/cards/${card.index}/photo?name=${encodeURIComponent(file.name)}`;
    const { remarks } = await connection.edit(address, file);
    announce([`${card.name} has a new photo.`, ...remarks.map(({ message }) => `${capitalised(message)}.`)].join(" "));
  } catch (refusal) {
    showRefusal(refusal);
  }
}

export function acceptPhotos(target, connection, currentCard) {
  const whenFiles = (act) => (event) => {
    if (event.dataTransfer.types.includes("Files")) act(event);
  };
  target.ondragover = whenFiles(() => target.classList.add("dropping"));
  target.ondragleave = () => target.classList.remove("dropping");
  target.ondrop = whenFiles((event) => {
    target.classList.remove("dropping");
    event.preventDefault();
    sendPhoto(connection, currentCard(), [...event.dataTransfer.files]);
  });
}

// Left alone, the browser would leave this page to show a photo that misses its card.
export function catchStrayDrops() {
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (event.defaultPrevented || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    announce("Drop the photo onto a card.");
  });
}
