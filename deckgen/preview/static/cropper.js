// The whole photo, with a window to drag over the part that the card shows.

import { element, setShares } from "./dom.js";
import { showRefusal } from "./notices.js";
import { sendPhoto } from "./photos.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, PageUp: -5, PageDown: 5, Home: -99, End: 99 };
const STEP = 0.02;
const SMALLEST = 0.05; // of the photo, at full zoom
const PAUSE_MS = 250;

export class Cropper {
  #crop; // null for a card with no photo
  #grip = null; // where in the window the pointer holds it
  #begunAt = null;
  #saving = 0;
  #timer;
  #burst;
  #image = element("img", { alt: "", draggable: false });
  #window = element("div.window", {
    tabIndex: 0,
    role: "slider",
    "aria-label": "Crop",
    onfocus: () => (this.#burst = crypto.randomUUID()),
    onkeydown: (event) => this.#pressed(event),
  });
  #photo = element("div.cropper", {}, this.#image, this.#window);
  #help = element("p.quiet");
  #zoom = element("input", { type: "range", min: 0, max: 100, oninput: () => this.#zoomed(), onchange: () => this.save() });
  #cutout = element("input", { type: "checkbox", onchange: () => this.#send("cutout", this.#cutout.checked ? "yes" : "no") });
  #zoomLabel = element("label.option", {}, "Zoom in", this.#zoom);
  #cutoutLabel = element("label.option", {}, this.#cutout, "Remove the background");

  constructor(connection, currentCard) {
    Object.assign(this, { connection, currentCard });
    const chooser = element("input", { type: "file", accept: "image/*,.heic,.heif", hidden: true });
    chooser.onchange = () => {
      if (chooser.files.length) sendPhoto(connection, currentCard(), [...chooser.files]);
      chooser.value = "";
    };
    const choose = element("button", { onclick: () => chooser.click() }, "Choose a photo…");
    const beside = element("div", {}, choose, chooser, this.#zoomLabel, this.#cutoutLabel, this.#help);
    const well = element("div.well", {}, this.#photo, beside);
    this.node = element("div.field.photo", { role: "group", "aria-label": "Photo" }, element("b", {}, "Photo"), well);

    this.#photo.onpointerdown = (event) => this.#grabbed(event);
    this.#photo.onpointermove = (event) => this.#dragged(event);
    this.#photo.onlostpointercapture = () => {
      this.#grip = null;
      this.save();
    };
  }

  get isUnsaved() {
    return this.#begunAt !== null;
  }

  show(card) {
    if (this.isUnsaved || this.#saving || this.#grip) return;
    const isNewPhoto = this.#crop !== undefined && this.#crop?.photo !== card.crop?.photo;
    this.#crop = card.crop && { ...card.crop };
    this.#photo.hidden = !card.crop;
    this.#zoomLabel.hidden = card.crop?.field !== "crop";
    this.#cutoutLabel.hidden = (card.crop?.cutout ?? null) === null;
    this.#cutout.checked = Boolean(card.crop?.cutout);
    this.#help.textContent = card.crop
      ? "Drag the frame, or use the arrow keys, to set the crop. Drop another photo here to swap it."
      : "Or drop one here. It is copied beside the deck.";
    if (!card.crop) return;
    const address = `/photos/${card.index}/${card.crop.photo}`;
    if (this.#image.getAttribute("src") !== address) this.#image.src = address;
    this.#place();
    if (isNewPhoto) this.node.scrollIntoView({ block: "nearest" });
  }

  async save() {
    clearTimeout(this.#timer);
    if (!this.isUnsaved) return;
    const { field, left, top, width, height } = this.#crop;
    const shares = field === "crop" ? [left, top, width, height] : [left + width / 2, top + height / 2];
    await this.#send(field, shares.map((share) => `${Math.round(share * 1000) / 10}%`).join(" "));
  }

  async #send(field, text) {
    const [revision, edit] = [this.#begunAt ?? this.connection.state.revision, { field, text, burst: this.#burst }];
    this.#begunAt = null;
    this.#saving += 1;
    await this.connection.edit(`/cards/${this.currentCard().index}/field`, edit, { revision }).catch(showRefusal);
    this.#saving -= 1;
    if (this.node.isConnected && this.currentCard()) this.show(this.currentCard());
  }

  #grabbed(event) {
    if (event.button || this.node.closest("fieldset").disabled) return;
    const [x, y] = this.#pointer(event);
    const { left, top, width, height } = this.#crop;
    this.#grip = event.target === this.#window ? [x - left, y - top] : [width / 2, height / 2];
    this.#photo.setPointerCapture(event.pointerId);
    event.preventDefault();
    this.#window.focus();
    this.#burst = crypto.randomUUID();
    this.#dragged(event);
  }

  #dragged(event) {
    if (!this.#grip) return;
    const [x, y] = this.#pointer(event);
    this.#moveTo(x - this.#grip[0], y - this.#grip[1]);
  }

  #zoomed() {
    const crop = this.#crop;
    const scale = SMALLEST ** (this.#zoom.value / 100) / Math.max(crop.width, crop.height);
    const [x, y] = [crop.left + crop.width / 2, crop.top + crop.height / 2];
    this.#begunAt ??= this.connection.state.revision;
    Object.assign(crop, { width: crop.width * scale, height: crop.height * scale });
    this.#moveTo(x - crop.width / 2, y - crop.height / 2);
    this.#place();
  }

  // With only a focus, the frame spans the photo one way, so any arrow moves it the other way.
  #pressed(event) {
    if (!(event.key in STEPS) || this.node.closest("fieldset").disabled) return;
    event.preventDefault();
    const step = STEPS[event.key] * STEP;
    const isAcross = ["ArrowLeft", "ArrowRight"].includes(event.key);
    const [across, down] = this.#crop.field === "focus" ? [step, step] : isAcross ? [step, 0] : [0, step];
    this.#moveTo(this.#crop.left + across, this.#crop.top + down);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE_MS);
  }

  #pointer(event) {
    const box = this.#image.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }

  #moveTo(x, y) {
    const crop = this.#crop;
    const within = (share, size) => Math.max(Math.min(share, 1 - size), 0);
    const [left, top] = [within(x, crop.width), within(y, crop.height)];
    if (Math.abs(left - crop.left) + Math.abs(top - crop.top) < 1e-6) return;
    this.#begunAt ??= this.connection.state.revision;
    Object.assign(crop, { left, top });
    this.#place();
  }

  #place() {
    const { aspect, left, top, width, height } = this.#crop;
    setShares(this.#photo, { aspect, left, top, across: width, down: height });
    this.#zoom.value = (100 * Math.log(Math.max(width, height))) / Math.log(SMALLEST);
    const isTall = height < width;
    const middle = Math.round(100 * (isTall ? top + height / 2 : left + width / 2));
    this.#window.ariaOrientation = isTall ? "vertical" : "horizontal";
    this.#window.ariaValueNow = middle;
    this.#window.ariaValueText = `${middle}% of the way ${isTall ? "down" : "across"}`;
  }
}
