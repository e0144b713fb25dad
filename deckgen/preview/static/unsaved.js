// Work that is not in the files: drafts that could not be saved, and edits that another program has undone.

import { byId, element, plural, redrawer } from "./dom.js";
import { explanation, showRefusal } from "./notices.js";

// Why a draft is not saved, with the ways out; nothing if all is well.
export function troubleWith(drafts, target, afterwards = () => {}) {
  const draft = drafts.of(target);
  const button = (name, act) => element("button", { onclick: () => (afterwards(), act()) }, name);
  if (draft && drafts.isConflict(draft)) {
    return element(
      "div.refused",
      { role: "alert" },
      explanation({ message: "Another program changed this meanwhile, to:" }),
      element("blockquote", { dir: "auto" }, drafts.saved(target) || "(nothing)"),
      button("Use mine", () => drafts.overwrite(target)),
      button("Use theirs", () => drafts.discard(target)),
    );
  }
  return (
    draft?.refusal &&
    element(
      "div.refused",
      { role: "alert" },
      explanation(draft.refusal),
      button("Try again", () => drafts.save(target)),
      button("Discard mine", () => drafts.discard(target)),
    )
  );
}

// `isInView` says which drafts their own control is showing.
export function showUnsaved(connection, drafts, isInView, openCard) {
  const drawDrafts = redrawer(byId("unsaved"), (stuck) => [
    stuck.length &&
      element(
        "section.panel.banner",
        { "aria-label": "Not saved yet" },
        element("h2", {}, "Not saved yet"),
        ...stuck.map(({ target, text }) =>
          element(
            "div.unsaved",
            {},
            element("b", {}, target.label),
            connection.card(target.key) && element("button.link", { onclick: () => openCard(target.key) }, "Open card"),
            element("blockquote", { dir: "auto" }, text || "(nothing)"),
            troubleWith(drafts, target),
          ),
        ),
      ),
  ]);

  const settle = (action) => () => connection.post(`lost/${action}`).catch(showRefusal);
  const lostPanel = ({ lost }) => [
    lost.length &&
      element(
        "section.panel.banner",
        { role: "alert" },
        element("h2", {}, `Another program undid ${plural(lost.length, "edit")} of yours`),
        element("p", {}, "It saved an older copy of the file. Close the file there, so that it does not happen again."),
        element("ul.lost", {}, ...lost.map((edit) => element("li", { dir: "auto" }, edit))),
        element(
          "p.buttons",
          {},
          element("button.primary", { onclick: settle("restore") }, "Put them back"),
          element("button", { onclick: settle("forget") }, "Let them go"),
        ),
      ),
  ];
  const drawLost = [byId("lost"), byId("editor-lost")].map((holder) => redrawer(holder, lostPanel));

  connection.listen(({ lost }) => {
    const stuck = drafts.stuck.filter(({ target }) => !isInView(target));
    drawDrafts(stuck.map(({ target, text, refusal }) => ({ target, text, refusal, saved: drafts.saved(target) })));
    drawLost.forEach((draw, at) => draw({ lost: byId("editor").open === Boolean(at) ? lost : [] }));
  });
}
