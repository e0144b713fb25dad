// One wrinkle: its switch, what it means, and its options.

import { capitalised, element } from "./dom.js";

export class Wrinkle {
  // `colours` are those of the deck's people, with their groups' names.
  constructor({ name, title, about, options }, colours, edit) {
    this.name = name;
    const onchange = () => {
      this.more.open ||= this.switch.checked && options.length > 0;
      edit(`wrinkles/${name}`, { on: this.switch.checked });
    };
    this.switch = element("input", { type: "checkbox", role: "switch", onchange });
    this.options = options.map((option) =>
      CONTROLS[option.shape](option, (value) => edit(`wrinkles/${name}/${option.name}`, { value }), colours),
    );
    const summary = element("summary", { "aria-label": `About ${title}`, title: about });
    this.more = element("details", {}, summary, element("p", {}, about), ...this.options.map((option) => option.node));
    this.idle = element("p.lock", { role: "status" });
    this.node = element("li", {}, element("label", {}, this.switch, title), this.idle, this.more);
  }

  show({ on, options, idle }) {
    Object.assign(this.idle, { textContent: capitalised(idle), hidden: !idle });
    this.switch.checked = on;
    this.options.forEach((option, at) => option.show(options[at].value));
  }
}

function group(about, controls) {
  return element("fieldset.option", {}, element("legend", {}, about), ...controls);
}

// Each choice in full, since a menu would cut a long one short.
function boxes(type, about, choices, save) {
  const [name, onchange] = [crypto.randomUUID(), () => save(all.filter((box) => box.checked).map((box) => box.value))];
  const all = choices.map(([value]) => element("input", { type, name, value, onchange }));
  const labels = all.map((box, at) => element("label", {}, box, capitalised(choices[at][1])));
  return { node: group(about, labels), show: (values) => all.forEach((box) => (box.checked = values.includes(box.value))) };
}

// By the option's shape. Each gives its node, and a way to show a value in it.
const CONTROLS = {
  choice({ about, choices }, save) {
    const { node, show } = boxes("radio", about, choices, ([value]) => save(value));
    return { node, show: (value) => show([value]) };
  },

  list: ({ about, choices }, save) => boxes("checkbox", about, choices, save),

  number({ about }, save) {
    let isTyping = false;
    const onchange = () => {
      isTyping = false;
      save(Number(input.value));
    };
    const input = element("input", { type: "number", min: 1, max: 100, oninput: () => (isTyping = true), onchange });
    return { node: element("label.option", {}, about, input), show: (value) => isTyping || (input.value = value) };
  },

  colours({ about, choices }, save, colours) {
    let actions = {};
    const menus = Object.keys(colours).map((colour) => {
      const onchange = ({ target }) => {
        actions = Object.fromEntries(Object.entries({ ...actions, [colour]: target.value }).filter(([, to]) => to));
        save(actions);
      };
      const options = [["", "nothing"], ...choices].map(([value, to]) => element("option", { value }, capitalised(to)));
      return element("select", { name: colour, onchange }, ...options);
    });
    const rows = menus.map((menu) => element("label.by-colour", {}, capitalised(colours[menu.name]), menu));
    return {
      node: group(about, rows),
      show(value) {
        actions = value;
        for (const menu of menus) menu.value = value[menu.name] ?? "";
      },
    };
  },
};
