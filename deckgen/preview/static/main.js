// Joins the parts of a deck's page, and looks after the top bar.

import { Connection } from "./connection.js";
import { byId, plural } from "./dom.js";
import { Drafts } from "./drafts.js";
import { acceptDrops } from "./drops.js";
import { Editor } from "./editor.js";
import { showGame } from "./game.js";
import { announce, expireRefusals, showRefusal } from "./notices.js";
import { offerOrder } from "./order.js";
import { addPeople, showPeopleNews } from "./people.js";
import { showProblems } from "./problems.js";
import { showSettings } from "./settings.js";
import { showUnsaved } from "./unsaved.js";
import { showViews } from "./view.js";

const connection = new Connection();
const drafts = new Drafts(connection);
const editor = new Editor(connection, drafts);
const openCard = (key, options) => editor.open(key, options);
const undoButtons = document.querySelectorAll(".undo");
let isRestarting = false;

async function undo() {
  try {
    await drafts.saveAll();
    const { undone } = await connection.post("undo");
    editor.closeIfGone();
    announce(`Undid ${undone}.`);
  } catch (refusal) {
    showRefusal(refusal);
  }
}

connection.listen(({ deck, file, undo: undoable }) => {
  byId("title").textContent = deck?.title ?? file;
  document.title = `${deck?.title ?? file} · deckgen`;
  byId("subtitle").textContent = deck
    ? [deck.subtitle, plural(deck.card_count, "card")].filter(Boolean).join(" · ")
    : "";
  byId("offline").hidden = connection.isOnline;
  byId("side").hidden = !deck;
  byId("build").disabled = !connection.isOnline;
  for (const button of undoButtons) {
    button.disabled = !undoable || !connection.isOnline;
    button.title = undoable ? `Undo ${undoable}` : "";
  }
});

for (const button of undoButtons) button.onclick = undo;
addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  const isTyping = event.target.matches("textarea, input:not([type=checkbox], [type=range], [type=radio])");
  if (isUndo && !isTyping && connection.state?.undo) {
    event.preventDefault();
    undo();
  }
});
// Drafts outlast a reload, but not the closing of the tab.
addEventListener("beforeunload", (event) => {
  if (!isRestarting && (drafts.all.length || connection.pending)) event.preventDefault();
});

byId("all-decks").hidden = location.pathname === "/";
byId("game").open = matchMedia("(min-width: 62rem)").matches;
expireRefusals(connection);
showUnsaved(connection, drafts, (target) => editor.shows(target), openCard);
showPeopleNews(connection, openCard);
showProblems(connection, drafts, openCard);
showViews(connection, openCard);
showSettings(connection, drafts);
showGame(connection, drafts);
offerOrder(connection, drafts, openCard);
acceptDrops(document.documentElement, (files) => addPeople(connection, files));
connection.follow(() => {
  isRestarting = true;
  location.reload();
});
