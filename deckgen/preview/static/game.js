// The players, the wrinkles, and the deal that they give.

import { byId, capitalised, element, plural, redrawer } from "./dom.js";
import { explanation, showRefusal } from "./notices.js";
import { worstFirst } from "./problems.js";
import { Wrinkle } from "./wrinkle.js";

const MOST_PLAYERS = 100;

export function showGame(connection) {
  const edit = (path, body) => connection.edit(path, body).catch(showRefusal);
  const players = ["Fewest players", "Most players"].map((label, end) =>
    element("input", {
      type: "number",
      min: 1,
      max: MOST_PLAYERS,
      "aria-label": label,
      onchange: () => setPlayers(end),
    }),
  );
  const [lock, deal, list] = [element("div"), element("div.deal"), element("ul.wrinkles")];
  const answer = element("ul.findings", { "aria-live": "polite" });
  const wrinklesHeading = element("h3", {}, "Wrinkles");
  const range = element("p.players", {}, players[0], "to", players[1], "players");
  const controls = element("fieldset", {}, range, wrinklesHeading, list);
  byId("game-body").append(lock, controls, element("h3", {}, "The deal"), answer, deal);
  const isBeside = matchMedia("(min-width: 62rem)");
  isBeside.onchange = () => (byId("game").open = isBeside.matches);
  isBeside.onchange();

  // Pushing one end of the range past the other takes that one along.
  function setPlayers(end) {
    const [fewest, most] = players.map((input) => input.valueAsNumber);
    if (fewest > most) players[1 - end].value = players[end].value;
    edit("/players", { players: players.map((input) => input.value).join("-") });
  }

  let wrinkles = [];
  let shown;
  const drawLock = redrawer(lock, (reason) => [reason && element("div.lock", {}, explanation(reason))]);
  const drawDeal = redrawer(deal, dealTable);
  const drawAnswer = redrawer(answer, (findings) =>
    findings.map(({ severity, message }) => element(`li.${severity}`, {}, capitalised(message))),
  );
  const drawList = redrawer(list, () => {
    wrinkles = connection.state.deck.game.wrinkles.map((wrinkle) => new Wrinkle(wrinkle, edit));
    return wrinkles.map((wrinkle) => wrinkle.node);
  });

  connection.listen((state) => {
    const game = state.deck?.game;
    byId("game").hidden = !game;
    if (!game) return;
    controls.disabled = state.broken || Boolean(game.read_only);
    wrinklesHeading.hidden = !game.wrinkles.length;
    drawLock(game.read_only);
    drawList(game.wrinkles.map((wrinkle) => wrinkle.name));
    drawDeal({ deal: game.deal, most: game.most_players });
    drawAnswer(worstFirst(game.findings));
    // While an edit is on its way the controls are ahead of the file; afterwards they are put right.
    if (connection.pending) shown = null;
    if (connection.pending || shown === state.edition) return;
    shown = state.edition;
    players.forEach((input, end) => (input.value = game.players[end]));
    wrinkles.forEach((wrinkle, at) => wrinkle.show(game.wrinkles[at]));
  });
}

function dealTable({ deal, most }) {
  if (!deal.length) return [];
  const rows = deal.map((row, at) =>
    element(
      row.playable ? "tr" : "tr.unplayable",
      {},
      element("th", { scope: "row" }, element("span", {}, `${row.players}`)),
      element(
        "td",
        {},
        row.hand !== deal[at - 1]?.hand &&
          element("b", {}, row.playable ? `Each gets ${row.hand}` : capitalised(row.hand)),
        row.box && element("span.quiet", {}, `Left over: ${row.box}`),
      ),
    ),
  );
  const limit = most ? `With these rules, at most ${plural(most, "player")}.` : "These rules suit no size of table.";
  return [element("table", { "aria-label": "The deal, by number of players" }, ...rows), element("p.quiet", {}, limit)];
}
