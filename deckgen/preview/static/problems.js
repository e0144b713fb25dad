// What is wrong with the deck: the verdict in the top bar, and the list above the cards.

import { connection } from "./connection.js";
import {
  announce,
  byId,
  capitalised,
  element,
  explanation,
  fill,
  keepingFocus,
  plural,
  redraw,
  showRefusal,
} from "./dom.js";
import { drafts } from "./drafts.js";

const SEVERITIES = ["error", "warning", "note"];
const SHOWN_AT_ONCE = 3;
const MOST_LISTED = 200;

/** What the last making of all the files found, such as a file that cannot be written. It holds for one edition. */
export const lastBuild = { edition: 0, problems: /** @type {Problem[]} */ ([]) };

/** @param {State} state */
function withBuildProblems(state) {
  const found = lastBuild.edition === state.edition && !state.checking ? lastBuild.problems.filter(isSerious) : [];
  const more = found.filter(({ code }) => !state.problems.some((one) => one.code === code));
  return { ...state, problems: [...state.problems, ...more] };
}

/** @param {Problem[]} problems */
export const worstFirst = (problems) => SEVERITIES.flatMap((kind) => problems.filter((one) => one.severity === kind));

/** @param {Problem} problem */
export const isSerious = (problem) => problem.severity !== "note";

/** Nothing, if there are none. @param {ListedProblem[]} problems @param {OpenCard} [openCard] */
export function problemList(problems, openCard) {
  const items = problems.slice(0, MOST_LISTED).map((problem) => {
    const open = () => openCard?.(connection.deck.cards.find((card) => card.identity === problem.card)?.key);
    const link = openCard && problem.card && element("button.link", { onclick: open }, "Open card");
    return element(
      `li.problem.${problem.severity}`,
      {},
      element("span.severity", {}, problem.severity),
      element("div", {}, explanation(problem), fixButtons(problem)),
      element("span.where", {}, problem.where, link),
    );
  });
  const more = problems.length - items.length;
  if (more) items.push(element("li.quiet", {}, `And ${plural(more, "other")}, which show as these are mended.`));
  return items.length && element("ul.problems", {}, ...items);
}

/** @param {ListedProblem} problem */
export function fixButtons({ fixes }) {
  const buttons = fixes.map(({ id, label }) => {
    async function fix() {
      for (const button of buttons) button.disabled = true;
      await connection.post(`fixes/${id}`).then(() => announce("Done. Undo takes it back."), showRefusal);
      for (const button of buttons) button.disabled = false;
    }
    const button = element("button.fix", {}, capitalised(label));
    button.onclick = () => keepingFocus(button, fix);
    return button;
  });
  return buttons.length && element("span.fixes", {}, ...buttons);
}

/** @param {Problem[]} problems */
export function tally(problems) {
  const groups = Map.groupBy(worstFirst(problems), (problem) => problem.severity);
  return [...groups].map(([severity, group]) => plural(group.length, severity)).join(", ");
}

/** @param {State} state */
function verdict({ problems, checking, lost }) {
  if (!connection.isOnline) return { kind: "error", text: "Stopped" };
  if (drafts.stuck.length || lost.length) return { kind: "error", text: "Not all saved" };
  if (connection.pending) return { kind: "checking", text: "Saving…" };
  const serious = worstFirst(problems).filter(isSerious);
  if (serious.length) return { kind: serious[0].severity, text: tally(serious) };
  if (drafts.all.length) return { kind: "checking", text: "Not saved yet" };
  return checking ? { kind: "checking", text: "Checking…" } : { kind: "ready", text: "Ready to print" };
}

/** @param {OpenCard} openCard */
export function showProblems(openCard) {
  const details = element("details");
  const badge = byId("verdict");

  /** @param {State} state */
  function panel({ problems, broken, last_good }) {
    const sorted = worstFirst(problems);
    const first = sorted.filter(isSerious).slice(0, SHOWN_AT_ONCE);
    const rest = sorted.slice(first.length);
    const open = broken ? undefined : openCard;
    const advice = last_good ? "This is the last version that worked. " : "";
    fill(details, element("summary", {}, `${first.length ? "And " : ""}${tally(rest)}`), problemList(rest, open));
    return element(
      broken ? "div.panel.banner" : first.length ? "div.panel" : "div.only-notes",
      broken ? { role: "alert" } : {},
      broken && element("h2", {}, "The deck cannot be read"),
      broken && element("p", {}, `${advice}Mend the file and save it, and this page will follow.`),
      problemList(first, open),
      rest.length && details,
    );
  }

  badge.onclick = (event) => {
    event.preventDefault();
    scrollTo(0, 0);
  };
  connection.listen((sent) => {
    const state = withBuildProblems(sent);
    const { problems, broken, last_good } = state;
    redraw(byId("problems"), [problems, broken, last_good], () => problems.length && panel(state));
    const { kind, text } = verdict(state);
    badge.className = `verdict ${kind}`;
    if (badge.textContent !== text) badge.textContent = text;
  });
}
