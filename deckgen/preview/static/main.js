// A deck's page: starts its parts, and runs the top bar.

import { showCategories } from "./categories.js";
import { connection } from "./connection.js";
import { actOncePerGesture, byId, find, plural } from "./dom.js";
import { drafts, showUnsaved } from "./drafts.js";
import { Editor } from "./editor.js";
import { showGame } from "./game.js";
import { offerUndo, showLost } from "./history.js";
import { offerOrder } from "./order.js";
import { addPeople } from "./photos.js";
import { showProblems } from "./problems.js";
import { showSettings } from "./settings.js";
import { acceptDrops } from "./uploads.js";
import { showViews } from "./view.js";

const editor = new Editor();
let lastEdition = 0;

connection.listen(({ deck, file, edition }) => {
  const { isOnline } = connection;
  byId("title").textContent = deck?.title ?? file;
  document.title = `${deck?.title ?? file} · deckgen`;
  const subtitle = deck ? [deck.subtitle, plural(deck.card_count, "card")] : [];
  byId("subtitle").textContent = subtitle.filter(Boolean).join(" · ");
  byId("offline").hidden = isOnline;
  byId("side").hidden = !deck;
  const another = find("#another-game", HTMLAnchorElement);
  another.hidden = !deck?.has_people;
  another.href = `${location.pathname === "/" ? "start/" : "../../"}?people=${connection.run.deck_id}`;
  find("#build", HTMLButtonElement).disabled = !isOnline;
  // A refusal was about the deck as it was, so it goes when the deck changes or the server comes back.
  if (isOnline && edition !== lastEdition) for (const one of document.querySelectorAll(".notice.refusal")) one.remove();
  lastEdition = isOnline ? edition : 0;
  if (connection.isReplaced && !drafts.all.length) location.reload();
});

// Drafts survive a reload, but not the closing of the tab.
addEventListener("beforeunload", (event) => {
  if (drafts.all.length || connection.pending) event.preventDefault();
});

actOncePerGesture();
byId("all-decks").hidden = location.pathname === "/";
find("#game", HTMLDetailsElement).open = matchMedia("(min-width: 62rem)").matches;
offerUndo(() => editor.closeIfGone());
showLost();
showUnsaved((target) => editor.shows(target), editor.open);
showProblems(editor.open);
showViews(editor.open);
showSettings();
showGame();
showCategories();
offerOrder(editor.open);
acceptDrops(document.documentElement, addPeople);
connection.poll();
