// Putting a photo on a card, by dropping it or choosing it.

import { capitalised } from "./dom.js";
import { acceptDrops, tooLarge } from "./drops.js";
import { isList } from "./inbox.js";
import { announce, showRefusal } from "./notices.js";
import { addPeople } from "./people.js";
import { cardPath } from "./requests.js";

export const PICTURE_TYPES = "image/*,.heic,.heif,.pdf";
const ON_A_BACK = {
  message: "a photo was dropped on a back, so nothing was changed",
  hint: "drop it on the card’s front; the logo and the picture for the backs are under The deck",
};

export async function sendPhoto(connection, card, [file], field = "picture") {
  const refusal = card.read_only ?? tooLarge(file, connection.state.upload_bytes);
  if (refusal) return showRefusal(refusal);
  try {
    const { problems } = await connection.post(cardPath(card, "photo", { name: file.name, field }), file);
    announce([`${card.name} has a new photo.`, ...problems.map(({ message }) => `${capitalised(message)}.`)].join(" "));
  } catch (refusal) {
    showRefusal(refusal);
  }
}

// `current` gives the card, and the side of it that is showing. Several files are several people.
export function acceptPhotos(target, connection, current) {
  acceptDrops(target, (files) => {
    const { card, side } = current();
    if (files.length > 1 || isList(files[0])) return addPeople(connection, files);
    return side === "back" ? showRefusal(ON_A_BACK) : sendPhoto(connection, card, files);
  });
}
