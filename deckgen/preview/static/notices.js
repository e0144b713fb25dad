// Short messages at the foot of the window. Refusals stay until they are dismissed or out of date.

import { byId, capitalised, element } from "./dom.js";

const NEWS_MS = 5000;

export function explanation({ message, hint }) {
  return element(
    "div.explanation",
    {},
    element("strong", {}, capitalised(message)),
    hint && element("span", {}, capitalised(hint)),
  );
}

export function announce(message) {
  const notice = element("div.notice.news", {}, message);
  holder().querySelector(".news")?.remove();
  holder().append(notice);
  setTimeout(() => notice.remove(), NEWS_MS);
}

export function showRefusal(refusal) {
  const dismiss = element("button", { onclick: () => notice.remove() }, "OK");
  const notice = element("div.notice.refusal", { role: "alert" }, explanation(refusal), dismiss);
  [...holder().children].find((other) => other.textContent === notice.textContent)?.remove();
  holder().append(notice);
}

// A refusal was about the deck as it was, so it goes when the deck changes or deckgen comes back.
export function expireRefusals(connection) {
  let moment;
  connection.listen(({ edition }) => {
    if (!connection.isOnline) return void (moment = null);
    if (moment !== edition) for (const notice of byId("notices").querySelectorAll(".refusal")) notice.remove();
    moment = edition;
  });
}

// An open dialog covers the rest of the page, so the notices go wherever the user is.
function holder() {
  const notices = byId("notices");
  const dialog = document.querySelector("dialog[open]");
  if (notices.parentElement !== (dialog ?? document.body)) (dialog ?? document.body).append(notices);
  dialog?.addEventListener("close", () => document.body.append(notices), { once: true });
  return notices;
}
