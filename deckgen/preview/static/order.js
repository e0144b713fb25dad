// The last step: making the files, and saying what to send to the shop.

import { byId, capitalised, element, fileButton, plural } from "./dom.js";
import { explanation } from "./notices.js";
import { problemList, worstFirst } from "./problems.js";
import { get, query, STOPPED } from "./requests.js";
import { FOR_THE_SHOP, settingControls } from "./settings.js";

const UNSAVED = { message: "some of your edits are not saved", hint: "settle them at the top of the page first" };

export function offerOrder(connection, drafts, openCard) {
  const dialog = byId("files");
  let edition = null; // of the deck that the files on offer were made from

  function say(title, ...parts) {
    const heading = title && element("h3", { tabIndex: -1 }, title);
    byId("files-body").replaceChildren(...[heading, ...parts].filter(Boolean));
    return heading;
  }

  function withdraw(reason) {
    edition = null;
    say("These files are no longer on offer", explanation(reason));
  }

  async function build(path, body) {
    edition = null;
    say("", element("p.waiting", {}, "Checking every card and making the files…"));
    byId("make").disabled = true;
    await drafts.saveAll();
    const isUnsaved = drafts.stuck.length || connection.state.lost.length;
    const built = isUnsaved ? UNSAVED : await connection.post(path, body).catch((refusal) => refusal);
    byId("make").disabled = false;
    show(built)?.focus();
    connection.tell();
  }

  function show(built) {
    if (built.message) return say("Nothing was made", explanation(built));
    const open = (key) => (dialog.close(), openCard(key));
    const problems = built.problems.length && problemList(worstFirst(built.problems), connection, open);
    if (!built.ok) return say("Nothing was made: mend the errors first", problems);
    if (!built.files.length) return say("There is nothing to reprint", problems);
    edition = built.edition;
    const hasWarnings = built.problems.some((problem) => problem.severity !== "note");
    return say(hasWarnings ? "Read the warnings, then order" : "Ready to order", problems, ...steps(built));
  }

  function steps({ files, shop, shop_zip, takes_uploads, reprinted, order, manifest, zip, folder }) {
    const [sent, others] = [true, false].map((forShop) => files.filter((file) => file.for_shop === forShop));
    const text = element("textarea.order", { readOnly: true, value: order, "aria-label": "The order" });
    const copy = element("button", { onclick: () => copied(text, copy) }, "Copy the order");
    const proof = others.find((file) => file.name.endsWith("-proof.png"));
    const step = (title, ...parts) => element("li", {}, element("h4", {}, title), ...parts.filter(Boolean));
    const only = reprinted.length && element("p", { dir: "auto" }, `This reprint has only these cards: ${reprinted.join(", ")}`);
    const isMany = sent.length > 1 || sent[0].count > 1;
    return [
      element(
        "ol.steps",
        {},
        step("Check every name and face", only, element("ul.downloads", {}, row(proof))),
        step(
          `${takes_uploads ? "Upload" : "Send"} ${isMany ? "these" : "this"} to ${shop}`,
          element("ul.downloads", { "aria-label": "What to send" }, ...sent.map(row)),
          isMany && link("a.button.primary", shop_zip, "Download what to send"),
        ),
        step(takes_uploads ? "Choose these options on their website" : "Paste this into your email or the order form", text, copy),
        step(
          "Keep this for next time",
          element("ul.downloads", {}, row({ name: manifest, about: "a record of this order; with it, you can later reprint only what has changed" })),
        ),
      ),
      element(
        "details",
        {},
        element("summary", {}, "Files for printing at home, and the rest"),
        element("ul.downloads", {}, ...others.filter((file) => file !== proof).map(row)),
        link("a.button", zip, "Download everything"),
      ),
      element("p.quiet", {}, "They are all in the folder ", element("code", {}, folder)),
    ];
  }

  function row({ name, about, count = 1 }) {
    const title = /\.\w+$/.test(name) ? link("a", name, name) : element("b", {}, `${name} (${plural(count, "image")})`);
    return element("li", {}, title, element("span.quiet", {}, capitalised(about)));
  }

  // It asks first, since the browser would save a refusal as if it were the file.
  function link(kind, name, text) {
    const properties = { href: `downloads/${name.split("/").map(encodeURIComponent).join("/")}`, download: "" };
    async function onclick(event) {
      event.preventDefault();
      await get("downloads").then(() => element("a", properties).click(), withdraw);
    }
    return element(kind, { ...properties, onclick }, text);
  }

  const reprint = ([file]) => build(`reprint${query({ name: file.name })}`, file);
  byId("files-settings").append(settingControls(connection, drafts, () => (dialog.open ? FOR_THE_SHOP : [])));
  byId("reprint").append(fileButton("Reprint what has changed…", { accept: ".json" }, reprint));
  byId("make").onclick = () => build("build");
  byId("build").onclick = () => {
    dialog.showModal();
    connection.tell();
    byId("make").focus();
  };
  dialog.onclose = () => connection.tell();
  dialog.querySelector(".close").onclick = () => dialog.close();
  connection.listen((state) => {
    if (edition === null) return;
    if (!connection.isOnline) withdraw({ ...STOPPED, hint: `${STOPPED.hint}; the files are still in their folder` });
    else if (state.edition > edition) withdraw({ message: "the deck or its settings have changed", hint: "make the files again" });
  });
}

async function copied(text, button) {
  text.select();
  const isCopied = await navigator.clipboard.writeText(text.value).then(() => true, () => false);
  button.textContent = isCopied ? "Copied" : "Press Ctrl-C to copy it";
}
