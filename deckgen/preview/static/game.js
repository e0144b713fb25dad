// The players, the hand, the wrinkles, and the deal that they give.

import { connection } from "./connection.js";
import { byId, capitalised, element, plural, redraw, showRefusal } from "./dom.js";
import { menuOptions } from "./field.js";
import { fixButtons, worstFirst } from "./problems.js";
import { settingControls } from "./settings.js";

/** @typedef {WrinkleOption["value"]} Value */
/** @typedef {(option: WrinkleOption, save: (value: Value) => void, colours: Choices) => OptionControl} MakeControl */
/** @typedef {{node: HTMLElement, show: (value: Value) => void}} OptionControl */

export function showGame() {
  /** @param {Deck} deck */
  const numberNames = ({ game }) => ["players.fewest", "players.most", ...Object.keys(game?.numbers ?? {})];
  const numbers = settingControls(numberNames, (name) => ({
    shape: "number",
    least: 0,
    help: connection.deck.game?.numbers[name],
  }));
  const [deal, list] = [element("div.deal"), element("ul.wrinkles")];
  const findings = element("ul.findings", { "aria-live": "polite" });
  const switches = element("fieldset", {}, element("h3", {}, "Optional rules (wrinkles)"), list);
  const dealHeading = element("h3", {}, "The deal");
  byId("game-body").append(numbers, switches, dealHeading, findings, deal);

  /** @type {WrinkleControl[]} */
  let controls = [];
  let shownEdition = 0;
  connection.listen(({ deck, edition }) => {
    const game = deck?.game;
    byId("game").hidden = !game;
    if (!game) return;
    switches.disabled = Boolean(deck.read_only);
    switches.hidden = !game.wrinkles.length;
    dealHeading.hidden = !game.deal.length && !game.findings.length;
    redraw(deal, [game.deal, game.most_players], () => game.deal.length && dealTable(game));
    redraw(findings, game.findings, () =>
      worstFirst(game.findings).map((one) =>
        element(`li.${one.severity}`, {}, capitalised(one.message), fixButtons(one)),
      ),
    );
    // While an edit is being sent, the switches are ahead of the file. They are set from it afterwards.
    if (connection.pending && controls.length) {
      shownEdition = 0;
      return;
    }
    redraw(list, [game.wrinkles.map(wording), game.colours], () => {
      const open = controls.filter((control) => control.details.open).map((control) => control.name);
      controls = game.wrinkles.map((wrinkle) => new WrinkleControl(wrinkle, game.colours, open.includes(wrinkle.name)));
      shownEdition = 0;
      return controls.map((control) => control.node);
    });
    if (shownEdition !== edition) for (const [at, control] of controls.entries()) control.show(game.wrinkles[at]);
    shownEdition = edition;
  });
}

/** It changes when a card is renamed. @param {Wrinkle} wrinkle */
const wording = ({ title, about, options }) => [title, about, options.map((one) => [one.about, one.choices])];

/** @param {Game} game */
function dealTable({ deal, most_players: most }) {
  const rows = deal.map(({ players, hand, box, playable }) => {
    const count = element("th", { scope: "row" }, element("span", {}, `${players}`));
    const each = element("b", {}, `Each ${playable ? "gets" : "needs"} ${hand}`);
    const rest = element(
      playable ? "span.quiet" : "span",
      {},
      `${playable ? "Left over" : "Cannot be played"}: ${box}`,
    );
    return element(playable ? "tr" : "tr.unplayable", {}, count, element("td", {}, each, rest));
  });
  const limit = most ? `With these rules, at most ${plural(most, "player")}.` : "These rules suit no size of table.";
  return [element("table", { "aria-label": "The deal, by number of players" }, ...rows), element("p.quiet", {}, limit)];
}

/** One wrinkle: its switch, what it means, and its options. */
class WrinkleControl {
  #switch = element("input", { type: "checkbox", role: "switch" });
  #idle = element("p.lock", { role: "status" });
  #options;

  /** @param {Wrinkle} wrinkle @param {Choices} colours of the deck's people @param {boolean} open */
  constructor({ name, title, about, options }, colours, open) {
    this.name = name;
    this.#switch.onchange = () => {
      this.details.open ||= this.#switch.checked && options.length > 0;
      connection.post(`wrinkles/${name}`, { on: this.#switch.checked }).catch(showRefusal);
    };
    this.#options = options.map((option) => {
      /** @param {Value} value */
      const save = (value) => connection.post(`wrinkles/${name}/${option.name}`, { value }).catch(showRefusal);
      return { choice: boxes, list: boxes, number: numberBox, colours: colourMenus }[option.shape](
        option,
        save,
        colours,
      );
    });
    const summary = element("summary", { "aria-label": `About ${title}`, title: about });
    const nodes = this.#options.map((option) => option.node);
    this.details = element("details", { open }, summary, element("p", {}, about), ...nodes);
    this.node = element("li", {}, element("label", {}, this.#switch, title), this.#idle, this.details);
  }

  /** @param {Wrinkle} wrinkle */
  show({ on, options, idle }) {
    this.#idle.textContent = capitalised(idle);
    this.#idle.hidden = !idle;
    this.#switch.checked = on;
    for (const [at, option] of this.#options.entries()) option.show(options[at].value);
  }
}

/** Radio buttons or tick boxes, since a menu would cut a long choice short. @type {MakeControl} */
const boxes = ({ about, choices, shape }, save) => {
  const [name, type] = [crypto.randomUUID(), shape === "list" ? "checkbox" : "radio"];
  function onchange() {
    const chosen = inputs.filter((input) => input.checked).map((input) => input.value);
    save(shape === "list" ? chosen : chosen[0]);
  }
  const inputs = choices.map(([value]) => element("input", { type, name, value, onchange }));
  const labels = inputs.map((input, at) => element("label", {}, input, capitalised(choices[at][1])));
  return {
    node: element("fieldset.option", {}, element("legend", {}, about), ...labels),
    show(value) {
      for (const input of inputs) input.checked = [value].flat().includes(input.value);
    },
  };
};

/** @type {MakeControl} */
const numberBox = ({ about }, save) => {
  let isTyping = false;
  const input = element("input", { type: "number", min: "1", max: "100", oninput: () => (isTyping = true) });
  input.onchange = () => {
    isTyping = false;
    save(Number(input.value));
  };
  return {
    node: element("label.option", {}, about, input),
    show(value) {
      if (!isTyping) input.value = String(value);
    },
  };
};

/** @type {MakeControl} */
const colourMenus = ({ about, choices }, save, colours) => {
  /** It may also hold colours that have no menu. @type {Map<string, string>} */
  let actions = new Map();
  const menus = Object.keys(colours).map((name) => {
    const menu = element("select", { name }, ...menuOptions([["", "nothing"], ...choices]));
    menu.onchange = () => {
      if (menu.value) actions.set(name, menu.value);
      else actions.delete(name);
      save(Object.fromEntries(actions));
    };
    return menu;
  });
  const rows = menus.map((menu) => element("label.by-colour", {}, capitalised(colours[menu.name]), menu));
  return {
    node: element("fieldset.option", {}, element("legend", {}, about), ...rows),
    show(value) {
      actions = new Map(Object.entries(value));
      for (const menu of menus) menu.value = actions.get(menu.name) ?? "";
    },
  };
};
