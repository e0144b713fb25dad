// The offer of the portrait models, which shows only while they are missing.

import { element } from "./dom.js";
import { announce, explanation, showRefusal } from "./notices.js";
import { get, post } from "./requests.js";

// Given a deck's `connection`, the photos that it has already are cut out once the models arrive.
export function modelsOffer(connection) {
  const [about, trouble] = [element("p.quiet"), element("div", { role: "status" })];
  const button = element("button", { type: "button", onclick: download }, "Get the models");
  const node = element("div.models", { hidden: true }, button, about, trouble);

  async function download() {
    button.disabled = true;
    trouble.replaceChildren("Downloading…");
    try {
      await post("models");
    } catch (refusal) {
      button.disabled = false;
      return trouble.replaceChildren(element("div.refused", {}, explanation(refusal)));
    }
    node.replaceChildren(element("p.quiet", { role: "status" }, "The models are here, so people can be cut out."));
    await connection?.post("cutouts").then(() => announce("Cut out the people whose photos allow it."), showRefusal);
  }

  get("models").then(
    (models) => {
      node.hidden = models.installed;
      about.textContent = `To cut people out of their backgrounds, this downloads ${models.about}. Your photos stay on this computer.`;
    },
    () => {},
  );
  return node;
}
