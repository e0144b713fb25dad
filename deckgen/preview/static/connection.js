// The line to deckgen: the latest state, and edits sent one at a time.

const RETRY_MS = 1000;
const meta = (name) => document.querySelector(`meta[name="deckgen-${name}"]`).content;

export class Refusal extends Error {
  constructor({ message, hint, code }) {
    super(message);
    Object.assign(this, { hint, code });
  }
}

export class Connection {
  state = null;
  isOnline = true;
  pending = 0;
  run = meta("run");
  #token = meta("token");
  #listeners = [];
  #queue = Promise.resolve();
  // Where each of our own edits led. An edit begun before another of ours finished is not a conflict.
  #ownSteps = new Map();

  listen(listener) {
    this.#listeners.push(listener);
  }

  async follow() {
    for (;;) {
      let news = null;
      try {
        news = await this.get(`/state?run=${this.run}&after=${this.isOnline ? (this.state?.version ?? 0) : 0}`);
      } catch {
        await new Promise((resume) => setTimeout(resume, this.isOnline ? 0 : RETRY_MS));
      }
      if (news && news.run !== this.run) return location.reload();
      this.isOnline = news !== null;
      this.#take(news);
    }
  }

  async get(path, options) {
    let response;
    try {
      response = await fetch(path, options);
    } catch {
      throw new Refusal({ message: "the preview has stopped", hint: "run deckgen preview again" });
    }
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer.refusal);
    return answer;
  }

  // After every edit made so far.
  post(path, body = {}) {
    return this.#inTurn(() => this.#send(path, body));
  }

  // `revision` is what the user saw on beginning it. After an edit that `movesCards`, their positions mean nothing.
  edit(path, body = {}, { revision = this.state.revision, movesCards = false } = {}) {
    return this.#inTurn(async () => {
      for (let step; (step = this.#ownSteps.get(revision)); revision = step.to) {
        if (step.movesCards && /^\/cards\/\d/.test(path)) break;
      }
      const answer = await this.#send(`${path}${path.includes("?") ? "&" : "?"}revision=${revision}`, body);
      const to = answer.state.revision;
      if (to === revision + 1) this.#ownSteps.set(revision, { to, movesCards });
      this.#take(answer.state);
      return answer;
    });
  }

  #inTurn(work) {
    this.pending += 1;
    this.#take(null);
    const done = this.#queue.then(work).finally(() => {
      this.pending -= 1;
      this.#take(null);
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  #send(path, body) {
    const isFile = body instanceof Blob;
    const type = isFile ? "application/octet-stream" : "application/json";
    const headers = { "X-Deckgen-Token": this.#token, "Content-Type": type };
    return this.get(path, { method: "POST", headers, body: isFile ? body : JSON.stringify(body) });
  }

  #take(state) {
    if (state?.version > (this.state?.version ?? 0)) this.state = state;
    if (this.state) for (const listener of this.#listeners) listener(this.state);
  }
}
