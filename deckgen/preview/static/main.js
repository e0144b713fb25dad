// Joins the parts of the page, and looks after the top bar.

import { offerBuild } from "./build.js";
import { Connection } from "./connection.js";
import { byId, plural } from "./dom.js";
import { Editor } from "./editor.js";
import { showGame } from "./game.js";
import { announce, showRefusal } from "./notices.js";
import { catchStrayDrops } from "./photos.js";
import { showProblems } from "./problems.js";
import { showViews } from "./view.js";

const connection = new Connection();
const editor = new Editor(connection);
const openCard = (identity, options) => editor.open(identity, options);
const undoButtons = document.querySelectorAll(".undo");

async function undo() {
  try {
    const { undone } = await connection.edit("/undo", {}, { movesCards: true });
    announce(`Undid ${undone}.`);
  } catch (refusal) {
    showRefusal(refusal);
  }
}

connection.listen(({ deck, file, undo: undoable }) => {
  byId("title").textContent = deck?.title ?? file;
  document.title = `${deck?.title ?? file} · deckgen preview`;
  byId("subtitle").textContent = deck
    ? [deck.subtitle, plural(deck.card_count, "card")].filter(Boolean).join(" · ")
    : "";
  byId("offline").hidden = connection.isOnline;
  for (const button of undoButtons) {
    button.disabled = !undoable;
    button.title = undoable ? `Undo ${undoable}` : "";
  }
});

for (const button of undoButtons) button.onclick = undo;
addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  const isTyping = event.target.matches("textarea, input:not([type=checkbox], [type=range])");
  if (isUndo && !isTyping && connection.state?.undo) {
    event.preventDefault();
    undo();
  }
});
addEventListener("beforeunload", (event) => (editor.isUnsaved || connection.pending) && event.preventDefault());

showProblems(connection, openCard);
showViews(connection, openCard);
showGame(connection);
offerBuild(connection);
catchStrayDrops();
connection.follow();
