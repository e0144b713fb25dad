// Undo, Redo, and the edits that another program has undone or changed.

import { asRefusal, connection, TAB } from "./connection.js";
import { announce, byId, capitalised, element, explanation, plural, redraw, showRefusal } from "./dom.js";
import { drafts, quote } from "./drafts.js";

const TEXT_BOXES = "textarea, input:not([type=checkbox], [type=range], [type=radio])";
const PASSED_OVER = "That was left as it is, since another program has changed it.";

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
      announce(label ? `${direction === "undo" ? "Undid" : "Redid"} ${label}.` : PASSED_OVER);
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
    const inView = byId("editor").hasAttribute("open") ? "editor-lost" : "lost";
    for (const id of ["lost", "editor-lost"]) {
      const edits = id === inView ? lost : [];
      redraw(byId(id), edits, () => edits.length && lostPanel(edits));
    }
  });
}

/** @param {LostEdit[]} lost */
function lostPanel(lost) {
  const refusers = lost.filter((edit) => edit.refuser).map(refuserChoice);
  const locked = lost.filter((edit) => edit.read_only && !edit.refuser);
  const others = lost.filter((edit) => !edit.read_only && !edit.refuser);
  const choices = others.filter((edit) => edit.theirs !== null).map(valueChoice);
  const offers = [others.filter((edit) => edit.theirs === null), locked].filter((edits) => edits.length);
  return element("section.panel.banner", { role: "alert" }, ...refusers, ...choices, ...offers.flatMap(offer));
}

/** Those in a file that the page cannot change are listed to be copied there. @param {LostEdit[]} edits */
function offer(edits) {
  const line = (/** @type {LostEdit} */ { what, mine }) => capitalised(mine ? `${what}: ${mine}` : what);
  const files = [...new Set(edits.map((edit) => edit.file))].join(" and ");
  const [them, count, lock] = [edits.length > 1 ? "them" : "it", plural(edits.length, "edit"), edits[0].read_only];
  const putBack = !lock && answer(`Put ${them} back`, "restore", edits);
  return [
    element("h2", {}, lock ? `${files} lacks ${count} of yours` : `Another program undid ${count} of yours`),
    lock ? explanation(lock) : element("p", {}, `Close ${files} there, so that it does not happen again.`),
    element("ul.lost", {}, ...edits.map((edit) => element("li", { dir: "auto" }, line(edit)))),
    element("p.buttons", {}, putBack, answer(`Let ${them} go`, "forget", edits)),
  ];
}

/** Apart from the rest, so that letting those go cannot keep this card. @param {LostEdit} edit */
function refuserChoice(edit) {
  return element(
    "div.choice-of-two",
    {},
    element("b", { dir: "auto" }, `${edit.refuser} said no to being on a card`),
    element("span", {}, `An older copy of ${edit.file} has brought their card back, and it would be printed.`),
    edit.read_only ? explanation(edit.read_only) : answer("Remove it again", "restore", [edit]),
    element("span.quiet", {}, "Only if they have agreed since:"),
    answer("Keep the card", "forget", [edit]),
  );
}

/** @param {LostEdit} edit */
function valueChoice(edit) {
  // If this tab typed what the file has, the value that waits is the other tab's.
  const isOurs = edit.tab === TAB;
  const waiting = [quote(edit.mine), answer(isOurs ? "Use theirs" : "Use mine", "restore", [edit])];
  const saved = [quote(edit.theirs ?? ""), answer(isOurs ? "Use mine" : "Use theirs", "forget", [edit])];
  const heading = `${capitalised(edit.what)}: another ${edit.tab === null ? "program" : "tab"} changed this too`;
  const both = isOurs ? [...saved, ...waiting] : [...waiting, ...saved];
  return element("div.choice-of-two", {}, element("b", {}, heading), ...both);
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
