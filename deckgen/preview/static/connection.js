// The line to deckgen: the latest state, and edits sent one at a time.

import { get, post, RUN } from "./requests.js";

const RETRY_MS = 1000;

export class Connection {
  state = null;
  isOnline = true;
  pending = 0;
  #listeners = [];
  #queue = Promise.resolve();

  listen(listener) {
    this.#listeners.push(listener);
  }

  tell() {
    if (this.state) for (const listener of this.#listeners) listener(this.state);
  }

  card(key) {
    return this.state.deck?.cards.find((card) => card.key === key);
  }

  async follow(onRestart) {
    for (;;) {
      let news = null;
      try {
        news = await get(`state?run=${RUN}&after=${this.isOnline ? (this.state?.version ?? 0) : 0}`);
      } catch {
        await new Promise((resume) => setTimeout(resume, this.isOnline ? 0 : RETRY_MS));
      }
      if (news && news.run !== RUN) return onRestart();
      this.isOnline = news !== null;
      this.#take(news);
    }
  }

  // After every edit made so far.
  post(path, body) {
    this.pending += 1;
    this.tell();
    const done = this.#queue
      .then(() => post(path, body))
      .then((answer) => {
        this.#take(answer.state);
        return answer;
      })
      .finally(() => {
        this.pending -= 1;
        this.tell();
      });
    this.#queue = done.catch(() => {});
    return done;
  }

  #take(state) {
    if (state?.version > (this.state?.version ?? 0)) this.state = state;
    this.tell();
  }
}
