// What is wrong with the deck: the verdict in the top bar, and the list above the cards.

import { byId, element, plural, redrawer } from "./dom.js";
import { explanation } from "./notices.js";

const SEVERITIES = ["error", "warning", "note"];
const SHOWN_AT_ONCE = 3;
const MOST_LISTED = 200;

export const worstFirst = (problems) => SEVERITIES.flatMap((kind) => problems.filter((one) => one.severity === kind));

export function problemList(problems, openCard) {
  const items = problems
    .slice(0, MOST_LISTED)
    .map((problem) =>
      element(
        `li.problem.${problem.severity}`,
        {},
        element("span.severity", {}, problem.severity),
        explanation(problem),
        element(
          "span.where",
          {},
          problem.where,
          openCard && problem.card && element("button.link", { onclick: () => openCard(problem.card) }, "Open card"),
        ),
      ),
    );
  const more = problems.length - items.length;
  if (more) items.push(element("li.quiet", {}, `And ${plural(more, "other")}; deckgen check lists them all.`));
  return element("ul.problems", {}, ...items);
}

export function tally(problems) {
  const counts = SEVERITIES.map((kind) => [problems.filter((one) => one.severity === kind).length, kind]);
  return counts
    .filter(([count]) => count)
    .map(([count, kind]) => plural(count, kind))
    .join(", ");
}

export function verdict({ problems, checking }) {
  const serious = worstFirst(problems).filter((problem) => problem.severity !== "note");
  if (serious.length) return { kind: serious[0].severity, text: tally(serious) };
  return checking ? { kind: "checking", text: "Checking…" } : { kind: "ready", text: "Ready to print" };
}

export function showProblems(connection, openCard) {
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
        first.length && problemList(first, broken ? null : openCard),
        rest.length &&
          element(
            "details",
            { open: isUnfolded, ontoggle: (event) => (isUnfolded = event.target.open) },
            element("summary", {}, `${first.length ? "And " : ""}${tally(rest)}`),
            problemList(rest, broken ? null : openCard),
          ),
      ),
    ];
  });

  connection.listen((state) => {
    draw({ problems: worstFirst(state.problems), broken: state.broken, last_good: state.last_good });
    const { kind, text } = verdict(state);
    byId("verdict").className = `verdict ${kind}`;
    if (byId("verdict").textContent !== text) byId("verdict").textContent = text;
  });
}
