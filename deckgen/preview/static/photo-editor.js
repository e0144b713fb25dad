// A card's photo: choosing it, cropping it, picking a face, choosing its treatment and brightening it.

import { connection, get } from "./connection.js";
import { announce, element, fieldGroup, fileButton, redraw, required, setCssVariables, showRefusal } from "./dom.js";
import { sendPhoto } from "./photos.js";
import { modelsOffer, PICTURE_TYPES } from "./uploads.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, PageUp: -5, PageDown: 5, Home: -99, End: 99 };
const STEP = 0.02;
const SMALLEST = 0.05; // of the photo, at full zoom
const PAUSE_MS = 200; // a drag is saved when it pauses, so that the card follows it
const FRAME_ON_CARD = 0.8; // about how much of a card's width its photo takes
const TREATMENTS = { yes: "Cut out", round: "Round", no: "Rectangle" };

/** Where the pointer puts the crop's top left corner. @typedef {(now: PointerEvent) => [number, number]} Drag */

const cutOutEverybody = () =>
  connection.post("cutouts").then(() => announce("Cut out the people whose photos allow it."), showRefusal);

export class PhotoEditor {
  /** @type {Region[]} */ #faces = [];
  #address = "";
  #pending = 0;
  #isReframing = false; // a drag or a zoom now would start from the old frame, and undo the new one
  #help = element("p.quiet");
  #faceButtons = element("div");
  #base = ""; // the framing that the user saw, so that somebody else's change to it is a conflict
  #wanted = ""; // the treatment, which outlasts a drag that takes the crop off a cut-out
  #outcome = ""; // the framing after the last edit made here
  #treatments = Object.keys(TREATMENTS).map((treatment) => {
    const onchange = () => this.#reframe("treatment", { treatment });
    return element("input", { type: "radio", name: "treatment", value: treatment, onchange });
  });
  #treatmentGroup = element(
    "div.treatments",
    { role: "radiogroup", "aria-label": "Show the photo" },
    ...Object.values(TREATMENTS).map((label, at) => element("label.option", {}, this.#treatments[at], label)),
  );
  #brightness = element("input", { type: "range", min: "0", max: "100", step: "5" });
  #models = modelsOffer(cutOutEverybody);
  #cropper;
  #sliders;

  /** @param {Card} card @param {HTMLElement} face the card's picture, on which the photo can be dragged too */
  constructor(card, face) {
    this.card = card;
    this.#cropper = new Cropper((edit) => this.#send("framing", { ...edit, treatment: this.#wanted }), face);
    this.#cropper.node.append(this.#faceButtons);
    this.#brightness.onchange = () => {
      const percent = this.#brightness.valueAsNumber;
      this.#send("framing", { field: "brighten", text: percent ? `${percent}%` : "", treatment: this.#wanted });
    };
    const zoom = element("label.option.slider", {}, "Zoom in", this.#cropper.zoom);
    this.#sliders = element("div", {}, zoom, element("label.option.slider", {}, "Brightness", this.#brightness));
    const choose = fileButton("Choose a photo…", { accept: PICTURE_TYPES }, (files) => sendPhoto(this.card, files));
    const beside = element("div", {}, choose, this.#treatmentGroup, this.#sliders, this.#help);
    this.node = fieldGroup("Photo", element("div.well", {}, this.#cropper.node, beside, this.#models));
    this.node.classList.add("photo");
  }

  /** @param {Card} card @param {Side} side */
  show(card, side) {
    this.card = card;
    const { crop } = card;
    this.#cropper.show(crop, side === "front" && !this.#isReframing);
    this.#cropper.node.inert = this.#sliders.inert = this.#isReframing;
    this.#sliders.hidden = !crop?.can_zoom;
    this.#treatmentGroup.hidden = !crop?.is_portrait;
    this.#models.classList.toggle("unwanted", !crop?.is_portrait);
    this.#load(card);
    // The face that is framed already needs no button, which would only be in the way of dragging.
    const framed = this.#faces.filter((face) => crop && isCentreInside(face, crop));
    const others = this.#faces.filter((face) => framed.length !== 1 || face !== framed[0]);
    redraw(this.#faceButtons, others, () => others.map((face) => this.#faceButton(face)));
    this.#help.textContent = crop
      ? `Drag the frame, or the photo on the card.${others.length ? " Click a ringed face to choose it." : ""}`
      : "Or drop one here. It is copied beside the deck.";
    if (this.#pending || this.#cropper.isBusy || !crop) return;
    this.#base = crop.base;
    if (crop.base !== this.#outcome) [this.#wanted, this.#outcome] = [crop.treatment, ""];
    for (const choice of this.#treatments) choice.checked = choice.value === crop.treatment;
    if (!this.#brightness.matches(":active")) this.#brightness.valueAsNumber = crop.brighten;
  }

  close() {
    this.#cropper.close();
  }

  /** Fetches the photo and finds its faces, if it has changed. @param {Card} card */
  async #load({ index, crop }) {
    const address = crop ? `photos/${index}/${crop.photo}` : "";
    if (address === this.#address) return;
    if (this.#address) this.node.scrollIntoView({ block: "nearest" });
    [this.#address, this.#faces] = [address, []];
    if (crop) this.#cropper.image.src = address;
    if (!crop?.is_portrait) return;
    const faces = await get(`photos/${index}/${crop.photo}/faces`).catch(() => []);
    if (address !== this.#address) return;
    this.#faces = faces;
    connection.notify();
  }

  /** @param {Region} face */
  #faceButton(face) {
    const { x, y, width, height } = face;
    const label = `Choose face ${this.#faces.indexOf(face) + 1} from the left`;
    const onclick = () => this.#reframe("face", { x: x + width / 2, y: y + height / 2 });
    const button = element("button.face", { "aria-label": label, onclick });
    setCssVariables(button, { left: x, top: y, across: width, down: height });
    return button;
  }

  /** @param {string} action @param {object} body */
  async #reframe(action, body) {
    this.#isReframing = true;
    await this.#send(action, body);
    this.#isReframing = false;
    this.#outcome = "";
    connection.notify();
  }

  /** @param {string} action @param {object} body */
  async #send(action, body) {
    this.#pending += 1;
    await connection.post(`cards/${this.card.key}/${action}`, { ...body, base: this.#base }).catch(showRefusal);
    this.#outcome = connection.card(this.card.key)?.crop?.base ?? "";
    this.#pending -= 1;
    connection.notify();
  }
}

/** @param {Region} face @param {Crop} crop */
const isCentreInside = ({ x, y, width, height }, crop) =>
  Math.abs(x + width / 2 - crop.left - crop.width / 2) < crop.width / 2 &&
  Math.abs(y + height / 2 - crop.top - crop.height / 2) < crop.height / 2;

/** Keeps a span of this length on the photo. @param {number} start @param {number} length */
const within = (start, length) => Math.max(Math.min(start, 1 - length), 0);

/** The whole photo, with a window to drag over the part that the card shows. */
class Cropper {
  /** @type {Crop | null} */ #shown = null;
  /** @type {Crop | null} */ #saved = null;
  /** @type {Drag | null} */ #drag = null;
  #isUnsaved = false;
  #saving = 0;
  #timer = 0;
  #undoGroup = "";
  #window = element("div.window", { tabIndex: 0, role: "slider", "aria-label": "Crop" });
  image = element("img", { alt: "", draggable: false });
  node = element("div.cropper", {}, this.image, this.#window);
  zoom = element("input", { type: "range", min: "0", max: "100" });

  /** @param {(edit: object) => Promise<void>} send @param {HTMLElement} face */
  constructor(send, face) {
    this.send = send;
    this.face = face;
    this.#window.onfocus = this.zoom.onfocus = () => (this.#undoGroup = crypto.randomUUID());
    this.#window.onkeydown = (event) => this.#onKey(event);
    this.zoom.oninput = () => this.#onZoom();
    this.zoom.onchange = () => this.#save();
    this.#makeDraggable(this.node, (start) => {
      const [{ left, top, width, height }, box] = [this.#crop, this.image.getBoundingClientRect()];
      /** @type {Drag} */
      const at = ({ clientX, clientY }) => [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
      const isOnWindow = start.target === this.#window;
      const [x, y] = isOnWindow ? [at(start)[0] - left, at(start)[1] - top] : [width / 2, height / 2];
      this.#window.focus();
      return (now) => [at(now)[0] - x, at(now)[1] - y];
    });
    this.#makeDraggable(face, ({ clientX: x, clientY: y }) => {
      const { left, top, shows, aspect } = this.#crop;
      const perPixel = shows.width / (face.clientWidth * FRAME_ON_CARD);
      return (now) => [left - (now.clientX - x) * perPixel, top - (now.clientY - y) * perPixel * aspect];
    });
  }

  get #crop() {
    return required(this.#shown);
  }

  get isBusy() {
    return Boolean(this.#isUnsaved || this.#saving || this.#drag);
  }

  get #isDisabled() {
    return Boolean(this.node.closest("fieldset")?.disabled);
  }

  /** @param {Crop | null} crop @param {boolean} isOnFace */
  show(crop, isOnFace) {
    this.face.classList.toggle("draggable", Boolean(crop) && isOnFace);
    if (this.isBusy) return;
    this.#saved = crop;
    this.#shown = crop && { ...crop };
    this.node.hidden = !crop;
    if (crop) this.#draw();
  }

  close() {
    this.face.classList.remove("draggable");
    this.face.onpointerdown = this.face.onpointermove = this.face.onlostpointercapture = null;
    this.#drag = null;
    this.#save();
  }

  async #save() {
    clearTimeout(this.#timer);
    if (!this.#isUnsaved) return;
    const { field, left, top, width, height } = this.#crop;
    const fractions = field === "crop" ? [left, top, width, height] : [left + width / 2, top + height / 2];
    const text = fractions.map((fraction) => `${Math.round(fraction * 1000) / 10}%`).join(" ");
    this.#isUnsaved = false;
    this.#saving += 1;
    await this.send({ field, text, undo_group: this.#undoGroup });
    this.#saving -= 1;
    connection.notify();
  }

  /** @param {HTMLElement} node @param {(start: PointerEvent) => Drag} startDrag */
  #makeDraggable(node, startDrag) {
    node.onpointerdown = (event) => {
      const isOff = this.#isDisabled || (node === this.face && !node.matches(".draggable"));
      if (event.button || isOff || event.target instanceof HTMLButtonElement) return;
      this.#drag = startDrag(event);
      this.#undoGroup = crypto.randomUUID();
      node.setPointerCapture(event.pointerId);
      event.preventDefault();
      this.#moveTo(...this.#drag(event));
    };
    node.onpointermove = (event) => this.#drag && this.#moveTo(...this.#drag(event));
    node.onlostpointercapture = () => {
      this.#drag = null;
      this.#save();
      connection.notify();
    };
  }

  #onZoom() {
    const crop = this.#crop;
    const scale = SMALLEST ** (this.zoom.valueAsNumber / 100) / Math.max(crop.width, crop.height);
    const [x, y] = [crop.left + crop.width / 2, crop.top + crop.height / 2];
    Object.assign(crop, { field: "crop", width: crop.width * scale, height: crop.height * scale });
    this.#moveTo(x - crop.width / 2, y - crop.height / 2, true);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!(event.key in STEPS) || this.#isDisabled) return;
    event.preventDefault();
    const step = STEPS[event.key] * STEP;
    const isAcross = ["ArrowLeft", "ArrowRight"].includes(event.key);
    // With only a focus, the frame spans the photo one way, so any arrow moves it the other way.
    const [across, down] = this.#crop.field === "focus" ? [step, step] : isAcross ? [step, 0] : [0, step];
    this.#moveTo(this.#crop.left + across, this.#crop.top + down);
  }

  /** @param {number} x @param {number} y */
  #moveTo(x, y, isResized = false) {
    const crop = this.#crop;
    const [left, top] = [within(x, crop.width), within(y, crop.height)];
    if (!isResized && Math.abs(left - crop.left) + Math.abs(top - crop.top) < 1e-6) return;
    Object.assign(crop, { left, top });
    this.#isUnsaved = true;
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), PAUSE_MS);
  }

  #draw() {
    const { aspect, left, top, width, height } = this.#crop;
    // The card may show more than the crop. Until a move is saved, the window moves and grows as the crop does.
    const saved = required(this.#saved);
    const [{ shows }, scale] = [saved, width / saved.width];
    const [across, down] = [Math.min(shows.width * scale, 1), Math.min(shows.height * scale, 1)];
    const [x, y] = [left + (shows.x - saved.left) * scale, top + (shows.y - saved.top) * scale];
    setCssVariables(this.node, { aspect, left: within(x, across), top: within(y, down), across, down });
    this.#window.classList.toggle("round", saved.treatment === "round");
    this.zoom.valueAsNumber = (100 * Math.log(Math.max(width, height))) / Math.log(SMALLEST);
    const isTall = height < width;
    const middle = Math.round(100 * (isTall ? top + height / 2 : left + width / 2));
    this.#window.ariaOrientation = isTall ? "vertical" : "horizontal";
    this.#window.ariaValueNow = `${middle}`;
    this.#window.ariaValueText = `${middle}% of the way ${isTall ? "down" : "across"}`;
  }
}
