// A card's photo: choosing it, framing it, picking a face, cutting it out and brightening it.

import { Cropper } from "./cropper.js";
import { capitalised, element, fileButton, redrawer, setShares } from "./dom.js";
import { modelsOffer } from "./models.js";
import { showRefusal } from "./notices.js";
import { PICTURE_TYPES, sendPhoto } from "./photos.js";
import { cardPath, get } from "./requests.js";

export class PhotoEditor {
  #faces = [];
  #address = "";
  #busy = 0;
  #isReframing = false; // a drag or a zoom now would start from the old frame, and undo the new one
  #cropper;
  #help = element("p.quiet");
  #faceButtons = element("div");
  #drawFaces = redrawer(this.#faceButtons, (faces) => faces.map((face) => this.#faceButton(face)));
  #cutout = element("input", { type: "checkbox", onchange: () => this.#setCutout() });
  #brightness = element("input", {
    type: "range",
    min: 0,
    max: 100,
    step: 5,
    onchange: () => this.#set("brighten", this.#brightness.valueAsNumber ? `${this.#brightness.value}%` : ""),
  });
  #cutoutLabel = element("label.option", {}, this.#cutout, "Remove the background");
  #sliders;
  #models;

  constructor(connection, currentCard, face) {
    this.connection = connection;
    this.card = currentCard();
    this.#cropper = new Cropper((...edit) => this.#set(...edit), () => connection.tell(), face);
    this.#cropper.node.append(this.#faceButtons);
    this.#models = modelsOffer(connection);
    const sliders = Object.entries({ "Zoom in": this.#cropper.zoom, Brightness: this.#brightness });
    this.#sliders = element("div", {}, ...sliders.map(([name, input]) => element("label.option.slider", {}, name, input)));
    const choose = fileButton("Choose a photo…", { accept: PICTURE_TYPES }, (files) => sendPhoto(connection, this.card, files));
    const beside = element("div", {}, choose, this.#sliders, this.#cutoutLabel, this.#help);
    const well = element("div.well", {}, this.#cropper.node, beside, this.#models);
    this.node = element("div.field.photo", { role: "group", "aria-label": "Photo" }, element("b", {}, "Photo"), well);
  }

  show(card, side) {
    const { crop } = (this.card = card);
    this.#cropper.show(crop, side === "front" && !this.#isReframing);
    this.#cropper.node.inert = this.#sliders.inert = this.#isReframing;
    this.#sliders.hidden = !crop?.can_zoom;
    this.#cutoutLabel.hidden = !crop?.is_portrait;
    this.#models.classList.toggle("unwanted", !crop?.is_portrait);
    const address = crop ? `photos/${card.index}/${crop.photo}` : "";
    if (address !== this.#address) this.#load(address, crop);
    const isInside = ({ x, y, width, height }) =>
      Math.abs(x + width / 2 - crop.left - crop.width / 2) < crop.width / 2 &&
      Math.abs(y + height / 2 - crop.top - crop.height / 2) < crop.height / 2;
    // The face that is framed already needs no button, which would only be in the way of dragging.
    const framed = this.#faces.filter(isInside);
    const others = this.#faces.filter((face) => framed.length !== 1 || face !== framed[0]);
    this.#drawFaces(others);
    this.#help.textContent = !crop
      ? "Or drop one here. It is copied beside the deck."
      : `Drag the frame, or the photo on the card.${others.length ? " Click a ringed face to choose it." : ""}`;
    if (this.#busy || !crop) return;
    this.#cutout.checked = Boolean(crop.cutout);
    if (!this.#brightness.matches(":active")) this.#brightness.value = crop.brighten;
  }

  close() {
    this.#cropper.close();
  }

  async #load(address, crop) {
    if (this.#address) this.node.scrollIntoView({ block: "nearest" });
    [this.#address, this.#faces] = [address, []];
    if (!address) return;
    this.#cropper.image.src = address;
    const faces = crop.is_portrait ? await get(`${address}/faces`).catch(() => []) : [];
    if (address !== this.#address) return;
    this.#faces = faces.map((face, at) => ({ ...face, number: at + 1 }));
    this.connection.tell();
  }

  #faceButton({ x, y, width, height, number }) {
    const onclick = () => this.#reframe("face", { x: x + width / 2, y: y + height / 2 });
    const button = element("button.face", { "aria-label": `Choose face ${number} from the left`, onclick });
    setShares(button, { left: x, top: y, across: width, down: height });
    return button;
  }

  #setCutout() {
    const isMade = this.card.crop.cutout !== null;
    return isMade ? this.#set("cutout", this.#cutout.checked ? "yes" : "no") : this.#reframe("cutout");
  }

  #set(field, text, undoGroup) {
    return this.#send("field", { field, text, undo_group: undoGroup });
  }

  async #reframe(action, body) {
    this.#isReframing = true;
    await this.#send(action, body);
    this.#isReframing = false;
    this.connection.tell();
  }

  async #send(action, body) {
    this.#busy += 1;
    await this.connection.post(cardPath(this.card, action), body).catch(showRefusal);
    this.#busy -= 1;
    this.connection.tell();
  }
}

// For any other picture that a user's own layout prints.
export function pictureChooser(connection, currentCard, field) {
  const label = capitalised(field.replaceAll("_", " "));
  const send = (files) => sendPhoto(connection, currentCard(), files, field);
  const choose = fileButton("Choose a picture…", { accept: PICTURE_TYPES }, send);
  return element("div.field", { role: "group", "aria-label": label }, element("b", {}, label), choose);
}
