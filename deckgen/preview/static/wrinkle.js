// One wrinkle: its switch, what it means, and its options.

import { capitalised, element } from "./dom.js";

const COLOURS = ["green", "yellow", "orange", "blue"];

export class Wrinkle {
  constructor({ name, title, about, options }, edit) {
    const onchange = () => edit(`/wrinkles/${name}`, { on: this.switch.checked });
    this.switch = element("input", { type: "checkbox", role: "switch", onchange });
    this.options = options.map((option) =>
      CONTROLS[option.shape](option, (value) => edit(`/wrinkles/${name}/${option.name}`, { value })),
    );
    const summary = element("summary", { "aria-label": `About ${title}`, title: about });
    const more = element("details", {}, summary, element("p", {}, about), ...this.options.map((option) => option.node));
    this.node = element("li", {}, element("label", {}, this.switch, title), more);
  }

  show({ on, options }) {
    this.switch.checked = on;
    this.options.forEach((option, at) => option.show(options[at].value));
  }
}

function menu(choices, onchange) {
  const options = choices.map(([value, meaning]) => element("option", { value }, capitalised(meaning)));
  return element("select", { onchange }, ...options);
}

function group(about, controls) {
  return element("fieldset.option", {}, element("legend", {}, about), ...controls);
}

// By the option's shape. Each gives its node, and a way to show a value in it.
const CONTROLS = {
  choice({ about, choices }, save) {
    const select = menu(choices, () => save(select.value));
    return { node: element("label.option", {}, about, select), show: (value) => (select.value = value) };
  },

  number({ about }, save) {
    const input = element("input", { type: "number", min: 1, max: 100, onchange: () => save(Number(input.value)) });
    return { node: element("label.option", {}, about, input), show: (value) => (input.value = value) };
  },

  list({ about, choices }, save) {
    const onchange = () => save(boxes.filter((box) => box.checked).map((box) => box.value));
    const boxes = choices.map(([value]) => element("input", { type: "checkbox", value, onchange }));
    return {
      node: group(
        about,
        boxes.map((box, at) => element("label", {}, box, capitalised(choices[at][1]))),
      ),
      show: (values) => boxes.forEach((box) => (box.checked = values.includes(box.value))),
    };
  },

  colours({ about, choices }, save) {
    let actions = {};
    const selects = COLOURS.map((colour) =>
      menu([["", "nothing"], ...choices], (event) => {
        actions = Object.fromEntries(
          Object.entries({ ...actions, [colour]: event.target.value }).filter(([, to]) => to),
        );
        save(actions);
      }),
    );
    const rows = selects.map((select, at) => element("label.by-colour", {}, capitalised(COLOURS[at]), select));
    return {
      node: group(about.split(", such as")[0], rows),
      show(value) {
        actions = value;
        selects.forEach((select, at) => (select.value = value[COLOURS[at]] ?? ""));
      },
    };
  },
};
