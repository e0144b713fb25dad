// A text box that says how much room is left. The server measures what is saved, and typing counts on from there.

import { connection, get, query } from "./connection.js";
import { element } from "./dom.js";
import { Field } from "./field.js";

// One is measured at a time, since a browser has few connections, and saving must not wait for one.
let queue = Promise.resolve();

export class MeasuredField extends Field {
  #note = element("span.room", { title: "Characters of average width, at the smallest size that prints well" });
  /** @type {number | null} */ #most = null;
  #edition = 0;
  #isAsking = false;

  /** @param {Target} target @param {Control} control */
  constructor(target, control) {
    super(target, control);
    if (this.shape !== "line" && this.shape !== "text") return;
    this.input.after(this.#note);
    for (const event of ["input", "focus"]) this.input.addEventListener(event, () => this.#showRoom());
  }

  /** @param {Choices} [choices] */
  show(choices) {
    super.show(choices);
    if (this.#note.isConnected) this.#showRoom();
  }

  #showRoom() {
    const left = this.#most === null ? null : this.#most - this.input.value.trim().length;
    this.#note.textContent = left === null ? "" : left < 0 ? `About ${-left} too many` : `Room for about ${left} more`;
    this.#note.classList.toggle("over", left !== null && left < 0);
    // Measuring a setting draws the whole box many times, so it waits until somebody is in it.
    const isWanted = !this.target.setting || this.input.matches(":focus");
    if (isWanted && !this.#isAsking && this.#edition !== connection.state.edition) this.#measure();
  }

  #measure() {
    const { setting, key, field } = this.target;
    this.#isAsking = true;
    queue = queue.then(async () => {
      if (this.#note.checkVisibility()) {
        this.#edition = connection.state.edition;
        const answer = await get(`room?${query({ name: setting ?? field, key: `${key ?? ""}` })}`).catch(() => null);
        this.#most = answer?.most ?? null;
      }
      this.#isAsking = false;
      if (this.#note.checkVisibility()) this.#showRoom();
    });
  }
}
