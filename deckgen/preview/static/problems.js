// What is wrong with the deck: the verdict in the top bar, and the list above the cards.

import { byId, capitalised, element, plural, redrawer } from "./dom.js";
import { announce, explanation, showRefusal } from "./notices.js";

const SEVERITIES = ["error", "warning", "note"];
const SHOWN_AT_ONCE = 3;
const MOST_LISTED = 200;

export const worstFirst = (problems) => SEVERITIES.flatMap((kind) => problems.filter((one) => one.severity === kind));

// `openCard` takes a card's key.
export function problemList(problems, connection, openCard) {
  const items = problems.slice(0, MOST_LISTED).map((problem) => {
    const open = () => openCard(connection.state.deck.cards.find((card) => card.identity === problem.card)?.key);
    const link = openCard && problem.card && element("button.link", { onclick: open }, "Open card");
    return element(
      `li.problem.${problem.severity}`,
      {},
      element("span.severity", {}, problem.severity),
      element("div", {}, explanation(problem), fixButtons(problem, connection)),
      element("span.where", {}, problem.where, link),
    );
  });
  const more = problems.length - items.length;
  if (more) items.push(element("li.quiet", {}, `And ${plural(more, "other")}, which show as these are mended.`));
  return element("ul.problems", {}, ...items);
}

export function fixButtons({ fixes }, connection) {
  const buttons = fixes.map(({ id, label }) => {
    async function onclick() {
      for (const button of buttons) button.disabled = true;
      await connection.post(`fixes/${id}`).then(() => announce("Done. Undo takes it back."), showRefusal);
      for (const button of buttons) button.disabled = false;
    }
    return element("button.fix", { onclick }, capitalised(label));
  });
  return buttons.length && element("span.fixes", {}, ...buttons);
}

export function tally(problems) {
  const counts = SEVERITIES.map((kind) => [problems.filter((one) => one.severity === kind).length, kind]);
  return counts
    .filter(([count]) => count)
    .map(([count, kind]) => plural(count, kind))
    .join(", ");
}

function verdict({ problems, checking, lost }, connection, drafts) {
  if (!connection.isOnline) return { kind: "error", text: "Stopped" };
  if (drafts.stuck.length || lost.length) return { kind: "error", text: "Not all saved" };
  const serious = worstFirst(problems).filter((problem) => problem.severity !== "note");
  if (serious.length) return { kind: serious[0].severity, text: tally(serious) };
  return checking ? { kind: "checking", text: "Checking…" } : { kind: "ready", text: "Ready to print" };
}

export function showProblems(connection, drafts, openCard) {
  let isUnfolded = false;

  const draw = redrawer(byId("problems"), ({ problems, broken, last_good }) => {
    if (!problems.length) return [];
    const first = problems.filter((problem) => problem.severity !== "note").slice(0, SHOWN_AT_ONCE);
    const rest = problems.slice(first.length);
    const advice = last_good ? "This is the last version that worked. " : "";
    return [
      element(
        broken ? "div.panel.banner" : first.length ? "div.panel" : "div.only-notes",
        broken ? { role: "alert" } : {},
        broken && element("h2", {}, "The deck cannot be read"),
        broken && element("p", {}, `${advice}Mend the file and save it, and this page will follow.`),
        first.length && problemList(first, connection, broken ? null : openCard),
        rest.length &&
          element(
            "details",
            { open: isUnfolded, ontoggle: (event) => (isUnfolded = event.target.open) },
            element("summary", {}, `${first.length ? "And " : ""}${tally(rest)}`),
            problemList(rest, connection, broken ? null : openCard),
          ),
      ),
    ];
  });

  byId("verdict").onclick = (event) => {
    event.preventDefault();
    scrollTo(0, 0);
  };
  connection.listen((state) => {
    draw({ problems: worstFirst(state.problems), broken: state.broken, last_good: state.last_good });
    const { kind, text } = verdict(state, connection, drafts);
    byId("verdict").className = `verdict ${kind}`;
    if (byId("verdict").textContent !== text) byId("verdict").textContent = text;
  });
}
