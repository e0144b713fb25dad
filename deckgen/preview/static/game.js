// The players, the hand, the wrinkles, and the deal that they give.

import { byId, capitalised, element, plural, redrawer } from "./dom.js";
import { showRefusal } from "./notices.js";
import { fixButtons, worstFirst } from "./problems.js";
import { settingControls } from "./settings.js";
import { Wrinkle } from "./wrinkle.js";

export function showGame(connection, drafts) {
  const edit = (path, body) => connection.post(path, body).catch(showRefusal);
  const numbers = settingControls(
    connection,
    drafts,
    ({ game }) => ["players.fewest", "players.most", ...(game?.numbers ?? [])],
    () => ({ shape: "number", least: 0 }),
  );
  const [deal, list] = [element("div.deal"), element("ul.wrinkles")];
  const answer = element("ul.findings", { "aria-live": "polite" });
  const switches = element("fieldset", {}, element("h3", {}, "Optional rules (wrinkles)"), list);
  const dealHeading = element("h3", {}, "The deal");
  byId("game-body").append(numbers, switches, dealHeading, answer, deal);

  let wrinkles = [];
  let shown;
  const drawDeal = redrawer(deal, dealTable);
  const drawAnswer = redrawer(answer, (findings) =>
    findings.map((one) => element(`li.${one.severity}`, {}, capitalised(one.message), fixButtons(one, connection))),
  );
  const drawList = redrawer(list, ({ colours }) => {
    const open = wrinkles.filter((wrinkle) => wrinkle.more.open).map((wrinkle) => wrinkle.name);
    wrinkles = connection.state.deck.game.wrinkles.map((wrinkle) => new Wrinkle(wrinkle, colours, edit));
    for (const wrinkle of wrinkles) wrinkle.more.open = open.includes(wrinkle.name);
    shown = null;
    return wrinkles.map((wrinkle) => wrinkle.node);
  });

  connection.listen((state) => {
    const game = state.deck?.game;
    byId("game").hidden = !game;
    if (!game) return;
    switches.disabled = Boolean(state.deck.read_only);
    switches.hidden = !game.wrinkles.length;
    dealHeading.hidden = !game.deal.length && !game.findings.length;
    drawDeal({ deal: game.deal, most: game.most_players });
    drawAnswer(worstFirst(game.findings));
    // While an edit is on its way the switches are ahead of the file; afterwards they are put right.
    if (connection.pending && wrinkles.length) return void (shown = null);
    drawList({ names: game.wrinkles.map((wrinkle) => wrinkle.name), colours: game.colours });
    if (shown === state.edition) return;
    shown = state.edition;
    wrinkles.forEach((wrinkle, at) => wrinkle.show(game.wrinkles[at]));
  });
}

function dealTable({ deal, most }) {
  if (!deal.length) return [];
  const rows = deal.map(({ players, hand, box, playable }) =>
    element(
      playable ? "tr" : "tr.unplayable",
      {},
      element("th", { scope: "row" }, element("span", {}, `${players}`)),
      element(
        "td",
        {},
        element("b", {}, `Each ${playable ? "gets" : "needs"} ${hand}`),
        element(playable ? "span.quiet" : "span", {}, `${playable ? "Left over" : "Cannot be played"}: ${box}`),
      ),
    ),
  );
  const limit = most ? `With these rules, at most ${plural(most, "player")}.` : "These rules suit no size of table.";
  return [element("table", { "aria-label": "The deal, by number of players" }, ...rows), element("p.quiet", {}, limit)];
}
