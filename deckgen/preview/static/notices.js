// Short messages at the foot of the window. Refusals stay until they are dismissed.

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
  holder().replaceChildren(notice);
}

// An open dialog covers the rest of the page, so the notices go wherever the user is.
function holder() {
  const notices = byId("notices");
  const dialog = document.querySelector("dialog[open]");
  if (notices.parentElement !== (dialog ?? document.body)) (dialog ?? document.body).append(notices);
  dialog?.addEventListener("close", () => document.body.append(notices), { once: true });
  return notices;
}
