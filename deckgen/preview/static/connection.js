// Requests to the server, and the deck's latest state. Paths are relative, since a deck may be below the start page.

import { find, required } from "./dom.js";

const RETRY_MS = 1000;
export const STOPPED = { code: "stopped", message: "the preview has stopped", hint: "run deckgen preview again" };

// A reloaded tab stays the same one. A duplicated tab has a copy of the storage, but is another.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
export const TAB = (arrival.type === "reload" && sessionStorage.getItem("tab")) || crypto.randomUUID();
sessionStorage.setItem("tab", TAB);

let token = find('meta[name="deckgen-token"]', HTMLMetaElement).content;

export class Refusal extends Error {
  /** @param {Reason} reason */
  constructor({ message, hint, code }) {
    super(message);
    this.hint = hint;
    this.code = code;
  }
}

/** @param {unknown} error */
export const asRefusal = (error) => (error instanceof Refusal ? error : new Refusal({ message: String(error) }));

/** @param {string} path @param {RequestInit} [options] */
async function request(path, options) {
  const response = await fetch(path, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response || !answer) throw new Refusal(STOPPED);
  if (!response.ok) throw new Refusal(answer.refusal);
  return answer;
}

/** @type {<Path extends keyof Gets>(path: Path) => Promise<Gets[Path]>} */
export const get = request;

/** @template {keyof Posts} Path @param {Path} path @param {object} body @returns {Promise<Posts[Path]>} */
export function post(path, body = {}) {
  const isFile = body instanceof Blob;
  const type = isFile ? "application/octet-stream" : "application/json";
  const headers = { "X-Deckgen-Token": token, "X-Deckgen-Tab": TAB, "Content-Type": type };
  return request(path, { method: "POST", headers, body: isFile ? body : JSON.stringify(body) });
}

/** @param {Record<string, string>} values */
export const query = (values) => new URLSearchParams(values).toString();

class Connection {
  isOnline = true;
  isReplaced = false; // this address now serves another deck, or another release
  pending = 0;
  /** @type {Run | undefined} */ #run;
  /** @type {State | undefined} */ #state;
  /** @type {((state: State) => void)[]} */ #listeners = [];
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();

  get isLoaded() {
    return Boolean(this.#state);
  }

  get state() {
    return required(this.#state);
  }

  get run() {
    return required(this.#run);
  }

  get deck() {
    return required(this.state.deck);
  }

  /** @param {number | undefined} key */
  card(key) {
    return this.state.deck?.cards.find((card) => card.key === key);
  }

  /** @param {(state: State) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  notify() {
    if (this.#state) for (const listener of this.#listeners) listener(this.#state);
  }

  /** Keeps the state up to date. When the server is restarted, the page goes on as it is. */
  async poll() {
    for (;;) {
      const after = this.isOnline ? (this.#state?.version ?? 0) : 0;
      const answer = await get(`state?after=${after}`).catch(() => null);
      this.#run ??= answer ?? undefined;
      this.isReplaced = answer !== null && (answer.deck_id !== this.run.deck_id || answer.release !== this.run.release);
      if (answer && !this.isReplaced) {
        [token, this.isOnline] = [answer.token, true];
        this.#update("deck" in answer ? answer : null);
      } else {
        await new Promise((resume) => setTimeout(resume, this.isOnline ? 0 : RETRY_MS));
        this.isOnline = false;
        this.notify();
      }
    }
  }

  /** Waits for earlier ones. @template {keyof Posts} Path @param {Path} path @param {object} [body] */
  post(path, body) {
    this.pending += 1;
    this.notify();
    const done = this.#queue
      .then(() => (this.isOnline ? post(path, body) : Promise.reject(new Refusal(STOPPED))))
      .then((answer) => {
        this.#update("state" in answer ? answer.state : null);
        return answer;
      })
      .finally(() => {
        this.pending -= 1;
        this.notify();
      });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {State | null} state */
  #update(state) {
    if (state && state.version > (this.#state?.version ?? 0)) this.#state = state;
    this.notify();
  }
}

export const connection = new Connection();
