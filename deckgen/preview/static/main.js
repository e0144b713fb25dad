// A deck's page: starts its parts, and runs the top bar.

import { asRefusal, connection } from "./connection.js";
import { actOncePerGesture, announce, byId, find, plural, showRefusal } from "./dom.js";
import { drafts, showUnsaved } from "./drafts.js";
import { Editor } from "./editor.js";
import { showGame } from "./game.js";
import { offerOrder } from "./order.js";
import { addPeople, showAddedPeople } from "./photos.js";
import { showProblems } from "./problems.js";
import { showSettings } from "./settings.js";
import { acceptDrops } from "./uploads.js";
import { showViews } from "./view.js";

const TEXT_BOXES = "textarea, input:not([type=checkbox], [type=range], [type=radio])";

const editor = new Editor();
const undoButtons = [".bar .undo", "#editor .undo"].map((selector) => find(selector, HTMLButtonElement));
let isRestarting = false;
let lastEdition = 0;

async function undo() {
  try {
    await drafts.saveAll();
    const { undone } = await connection.post("undo");
    editor.closeIfGone();
    announce(`Undid ${undone}.`);
  } catch (error) {
    showRefusal(asRefusal(error));
  }
}

connection.listen(({ deck, file, edition, undo: undoable }) => {
  const { isOnline } = connection;
  byId("title").textContent = deck?.title ?? file;
  document.title = `${deck?.title ?? file} · deckgen`;
  const subtitle = deck ? [deck.subtitle, plural(deck.card_count, "card")] : [];
  byId("subtitle").textContent = subtitle.filter(Boolean).join(" · ");
  byId("offline").hidden = isOnline;
  byId("side").hidden = !deck;
  find("#build", HTMLButtonElement).disabled = !isOnline;
  for (const button of undoButtons) {
    button.disabled = !undoable || !isOnline;
    button.title = undoable ? `Undo ${undoable}` : "";
  }
  // A refusal was about the deck as it was, so it goes when the deck changes or the server comes back.
  if (isOnline && edition !== lastEdition) for (const one of document.querySelectorAll(".notice.refusal")) one.remove();
  lastEdition = isOnline ? edition : 0;
});

for (const button of undoButtons) button.onclick = undo;
addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  if (isUndo && !document.activeElement?.matches(TEXT_BOXES) && connection.isLoaded && connection.state.undo) {
    event.preventDefault();
    undo();
  }
});
// Drafts survive a reload, but not the closing of the tab.
addEventListener("beforeunload", (event) => {
  if (!isRestarting && (drafts.all.length || connection.pending)) event.preventDefault();
});

actOncePerGesture();
byId("all-decks").hidden = location.pathname === "/";
find("#game", HTMLDetailsElement).open = matchMedia("(min-width: 62rem)").matches;
showUnsaved((target) => editor.shows(target), editor.open);
showAddedPeople(editor.open);
showProblems(editor.open);
showViews(editor.open);
showSettings();
showGame();
offerOrder(editor.open);
acceptDrops(document.documentElement, addPeople);
connection.poll().then(() => {
  isRestarting = true;
  location.reload();
});
