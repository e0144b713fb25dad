// Undo, Redo, and the edits that another program has undone or changed.

import { asRefusal, connection } from "./connection.js";
import { announce, byId, capitalised, element, plural, redraw, showRefusal } from "./dom.js";
import { drafts, quote } from "./drafts.js";

export const TEXT_BOXES = "textarea, input:not([type=checkbox], [type=range], [type=radio])";

/** Refused typing that Undo has taken out of its box, for Redo. @type {Draft | undefined} */
let undoneDraft;

/** The latest edit, if the server refused it and so knows nothing of it. */
const refusedDraft = () => drafts.stuck.findLast((draft) => draft.refusedAt === connection.state.edition);

/** @param {"undo" | "redo"} direction */
async function takeBack(direction) {
  await drafts.saveAll();
  const draft = direction === "undo" ? refusedDraft() : undoneDraft;
  undoneDraft = direction === "undo" ? draft : undefined;
  if (!draft) return (await connection.post(direction)).undone;
  if (direction === "redo") {
    drafts.type(draft.target, draft.text);
  } else {
    drafts.discard(draft.target);
    // The start of the same typing may have been saved.
    if (draft.undoGroup && connection.state.undo_group.endsWith(draft.undoGroup)) {
      undoneDraft = undefined;
      await connection.post("undo");
    }
  }
  return `the change to ${draft.target.label}`;
}

/** @param {() => void} afterwards */
export function offerUndo(afterwards) {
  /** @param {"undo" | "redo"} direction */
  async function press(direction) {
    try {
      const label = await takeBack(direction);
      afterwards();
      announce(`${direction === "undo" ? "Undid" : "Redid"} ${label}.`);
    } catch (error) {
      showRefusal(asRefusal(error));
    }
  }

  /** @param {"undo" | "redo"} direction */
  function nextLabel(direction) {
    const draft = direction === "undo" ? (refusedDraft() ?? drafts.all.find((one) => !one.refusal)) : undoneDraft;
    return draft ? `the change to ${draft.target.label}` : connection.state[direction];
  }

  for (const direction of /** @type {const} */ (["undo", "redo"])) {
    for (const button of document.querySelectorAll(`button.${direction}`)) {
      button.addEventListener("click", () => press(direction));
      connection.listen(({ edition }) => {
        if (undoneDraft?.refusedAt !== edition) undoneDraft = undefined;
        const label = nextLabel(direction);
        button.toggleAttribute("disabled", !label || !connection.isOnline);
        button.setAttribute("title", label ? `${capitalised(direction)} ${label}` : "");
      });
    }
  }
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || document.activeElement?.matches(TEXT_BOXES) || !connection.isLoaded) return;
    const direction = key === "y" || event.shiftKey ? "redo" : "undo";
    event.preventDefault();
    if (nextLabel(direction)) press(direction);
  });
}

export function showLost() {
  connection.listen(({ lost }) => {
    const isEditing = byId("editor").hasAttribute("open");
    for (const [id, edits] of Object.entries(
      isEditing ? { lost: [], "editor-lost": lost } : { lost, "editor-lost": [] },
    )) {
      redraw(byId(id), edits, () => edits.length && lostPanel(edits));
    }
  });
}

/** @param {LostEdit[]} lost */
function lostPanel(lost) {
  const undone = lost.filter((edit) => edit.theirs === null);
  const line = (/** @type {LostEdit} */ { what, mine }) => capitalised(mine ? `${what}: ${mine}` : what);
  const offer = [
    element("h2", {}, `Another program undid ${plural(undone.length, "edit")} of yours`),
    element("p", {}, "Close the file there, so that it does not happen again."),
    element("ul.lost", {}, ...undone.map((edit) => element("li", { dir: "auto" }, line(edit)))),
    element("p.buttons", {}, answer("Put them back", "restore", undone), answer("Let them go", "forget", undone)),
  ];
  const choices = lost
    .filter((edit) => edit.theirs !== null)
    .map((edit) =>
      element(
        "div.choice-of-two",
        {},
        element("b", {}, `${capitalised(edit.what)}: another program changed this too`),
        quote(edit.mine),
        answer("Use mine", "restore", [edit]),
        quote(edit.theirs ?? ""),
        answer("Use theirs", "forget", [edit]),
      ),
    );
  return element("section.panel.banner", { role: "alert" }, ...choices, ...(undone.length ? offer : []));
}

/** @param {string} label @param {"restore" | "forget"} action @param {LostEdit[]} edits */
function answer(label, action, edits) {
  // Leaving a box saves it, which would redraw this button in mid-click. So the box is left only after the click.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  async function onclick() {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    focused.blur();
    await drafts.saveAll();
    await connection.post(`lost/${action}`, { ids: edits.map((edit) => edit.id) }).catch(showRefusal);
    if (document.activeElement === document.body) focused.focus();
  }
  return element(action === "restore" ? "button.primary" : "button", { onmousedown, onclick }, label);
}
