// The whole photo, with a window to drag over the part that the card shows.

import { element, setShares } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, PageUp: -5, PageDown: 5, Home: -99, End: 99 };
const STEP = 0.02;
const SMALLEST = 0.05; // of the photo, at full zoom
const PAUSE_MS = 200; // so the card follows whenever the hand rests
const FRAME_ON_CARD = 0.8; // about how much of a card's width its photo takes

export class Cropper {
  image = element("img", { alt: "", draggable: false });
  #crop;
  #follow = null; // while the pointer is down: from its position to the window's
  #isUnsaved = false;
  #saving = 0;
  #timer;
  #undoGroup;
  #window = element("div.window", {
    tabIndex: 0,
    role: "slider",
    "aria-label": "Crop",
    onfocus: () => (this.#undoGroup = crypto.randomUUID()),
    onkeydown: (event) => this.#pressed(event),
  });
  node = element("div.cropper", {}, this.image, this.#window);
  zoom = element("input", {
    type: "range",
    min: 0,
    max: 100,
    onfocus: () => (this.#undoGroup = crypto.randomUUID()),
    oninput: () => this.#zoomed(),
    onchange: () => this.save(),
  });

  // `send` saves a field's text, and `redraw` calls `show`. The photo can be dragged on the `card` too.
  constructor(send, redraw, card) {
    Object.assign(this, { send, redraw, card });
    this.#draggable(this.node, (event) => {
      const [{ left, top, width, height }, box] = [this.#crop, this.image.getBoundingClientRect()];
      const at = ({ clientX, clientY }) => [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
      const [x, y] = event.target === this.#window ? [at(event)[0] - left, at(event)[1] - top] : [width / 2, height / 2];
      this.#window.focus();
      return (now) => [at(now)[0] - x, at(now)[1] - y];
    });
    this.#draggable(card, (start) => {
      const { left, top, width, aspect } = this.#crop;
      const share = width / (card.clientWidth * FRAME_ON_CARD);
      return (now) => [left - (now.clientX - start.clientX) * share, top - (now.clientY - start.clientY) * share * aspect];
    });
  }

  get isBusy() {
    return Boolean(this.#isUnsaved || this.#saving || this.#follow);
  }

  // Null for a card with no photo.
  show(crop, isOnCard) {
    this.card.classList.toggle("draggable", Boolean(crop) && isOnCard);
    if (this.isBusy) return;
    this.#crop = crop && { ...crop };
    this.node.hidden = !crop;
    if (crop) this.#place();
  }

  close() {
    this.card.classList.remove("draggable");
    this.card.onpointerdown = this.card.onpointermove = this.card.onlostpointercapture = null;
    this.#follow = null;
    this.save();
  }

  async save() {
    clearTimeout(this.#timer);
    if (!this.#isUnsaved) return;
    const { field, left, top, width, height } = this.#crop;
    const shares = field === "crop" ? [left, top, width, height] : [left + width / 2, top + height / 2];
    this.#isUnsaved = false;
    this.#saving += 1;
    await this.send(field, shares.map((share) => `${Math.round(share * 1000) / 10}%`).join(" "), this.#undoGroup);
    this.#saving -= 1;
    this.redraw();
  }

  #draggable(node, grab) {
    node.onpointerdown = (event) => {
      const isOff = this.node.closest("fieldset").disabled || (node === this.card && !node.matches(".draggable"));
      if (event.button || isOff || event.target.closest("button")) return;
      this.#follow = grab(event);
      this.#undoGroup = crypto.randomUUID();
      node.setPointerCapture(event.pointerId);
      event.preventDefault();
      this.#moveTo(...this.#follow(event));
    };
    node.onpointermove = (event) => this.#follow && this.#moveTo(...this.#follow(event));
    node.onlostpointercapture = () => {
      this.#follow = null;
      this.save();
    };
  }

  #zoomed() {
    const crop = this.#crop;
    const scale = SMALLEST ** (this.zoom.value / 100) / Math.max(crop.width, crop.height);
    const [x, y] = [crop.left + crop.width / 2, crop.top + crop.height / 2];
    Object.assign(crop, { field: "crop", width: crop.width * scale, height: crop.height * scale });
    this.#moveTo(x - crop.width / 2, y - crop.height / 2, true);
  }

  // With only a focus, the frame spans the photo one way, so any arrow moves it the other way.
  #pressed(event) {
    if (!(event.key in STEPS) || this.node.closest("fieldset").disabled) return;
    event.preventDefault();
    const step = STEPS[event.key] * STEP;
    const isAcross = ["ArrowLeft", "ArrowRight"].includes(event.key);
    const [across, down] = this.#crop.field === "focus" ? [step, step] : isAcross ? [step, 0] : [0, step];
    this.#moveTo(this.#crop.left + across, this.#crop.top + down);
  }

  #moveTo(x, y, isResized = false) {
    const crop = this.#crop;
    const within = (share, size) => Math.max(Math.min(share, 1 - size), 0);
    const [left, top] = [within(x, crop.width), within(y, crop.height)];
    if (!isResized && Math.abs(left - crop.left) + Math.abs(top - crop.top) < 1e-6) return;
    Object.assign(crop, { left, top });
    this.#isUnsaved = true;
    this.#place();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE_MS);
  }

  #place() {
    const { aspect, left, top, width, height } = this.#crop;
    setShares(this.node, { aspect, left, top, across: width, down: height });
    this.zoom.value = (100 * Math.log(Math.max(width, height))) / Math.log(SMALLEST);
    const isTall = height < width;
    const middle = Math.round(100 * (isTall ? top + height / 2 : left + width / 2));
    this.#window.ariaOrientation = isTall ? "vertical" : "horizontal";
    this.#window.ariaValueNow = middle;
    this.#window.ariaValueText = `${middle}% of the way ${isTall ? "down" : "across"}`;
  }
}
