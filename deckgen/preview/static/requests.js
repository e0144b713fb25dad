// Asking deckgen for something. Paths are relative, since a deck may live below the start page.

const meta = (name) => document.querySelector(`meta[name="deckgen-${name}"]`).content;

export const RUN = meta("run");
export const STOPPED = { code: "stopped", message: "the preview has stopped", hint: "run deckgen preview again" };

export class Refusal extends Error {
  constructor({ message, hint, code }) {
    super(message);
    Object.assign(this, { hint, code });
  }
}

export async function get(path, options) {
  let response, answer;
  try {
    response = await fetch(path, options);
    answer = await response.json();
  } catch {
    throw new Refusal(STOPPED);
  }
  if (!response.ok) throw new Refusal(answer.refusal);
  return answer;
}

export function post(path, body = {}) {
  const isFile = body instanceof Blob;
  const type = isFile ? "application/octet-stream" : "application/json";
  const headers = { "X-Deckgen-Token": meta("token"), "Content-Type": type };
  return get(path, { method: "POST", headers, body: isFile ? body : JSON.stringify(body) });
}

export const query = (values) => `?${new URLSearchParams(values)}`;

// By its key, so that it is the same card however the files have changed.
export const cardPath = (card, action, more = {}) => `cards/${card.key}/${action}${query(more)}`;
