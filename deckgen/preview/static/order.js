// The last step: making the files, saying what to send to the shop, and remembering the order.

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
    if (connection.isOnline) showRecords();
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
    showRecords();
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

  function steps({ files, shop, shop_zip, takes_uploads, reprinted, order, zip, folder }) {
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
        step("Once you have ordered", orderedButton("Press this, and next time you can reprint only what has changed. ")),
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

  function orderedButton(text) {
    async function onclick(event) {
      event.target.disabled = true;
      const answer = await connection.post("orders").catch((refusal) => refusal);
      const problems = answer.problems?.length && problemList(answer.problems, connection);
      const done = answer.ok && element("p", {}, "Recorded, in the folder “orders” beside your deck. The next reprint starts from this order.");
      if (answer.ok) holder.replaceChildren();
      holder.append(...[answer.message && explanation(answer), done, problems].filter(Boolean));
      event.target.disabled = false;
      if (answer.ok) showRecords(holder);
    }
    const holder = element("div", {}, element("p", {}, text, element("button", { onclick }, "I have ordered this")));
    return holder;
  }

  // `staying` is the answer to a press of that button, which is left on show.
  async function showRecords(staying) {
    const { starts = [], unordered, refusal } = await get("orders").catch((refusal) => ({ refusal }));
    const options = starts.map((one) => element("option", { value: one.path }, described(one)));
    const choice = element("select", { "aria-label": "Reprint what has changed since" }, ...options);
    const reprint = element("button", { onclick: () => build(`reprint${query({ start: choice.value })}`) }, "Reprint what has changed");
    const upload = ([file]) => build(`reprint${query({ name: file.name })}`, file);
    const fromFile = fileButton("Reprint from a manifest file that you kept…", { accept: ".json" }, upload);
    fromFile.querySelector("button").classList.add("link");
    byId("reprint").replaceChildren(...(starts.length ? [reprint, choice] : []), fromFile);
    if (byId("orders").contains(staying ?? null)) return;
    const reminder = unordered && edition === null && orderedButton(`You last made files on ${dated(unordered)}, for ${unordered.summary}. `);
    byId("orders").replaceChildren(...[refusal && explanation(refusal), reminder].filter(Boolean));
  }

  byId("files-settings").append(settingControls(connection, drafts, () => (dialog.open ? FOR_THE_SHOP : [])));
  byId("make").onclick = () => build("build");
  byId("build").onclick = () => {
    dialog.showModal();
    showRecords();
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

// An order has a date, and a build has a time too. A date alone would be read as midnight in Greenwich.
function dated({ when, ordered }) {
  const style = ordered ? { dateStyle: "long" } : { dateStyle: "long", timeStyle: "short" };
  return new Date(ordered ? `${when}T12:00` : when).toLocaleString("en-GB", style);
}

const described = (record) => `since the ${record.ordered ? "order" : "files"} of ${dated(record)} (${record.summary})`;

async function copied(text, button) {
  text.select();
  const isCopied = await navigator.clipboard.writeText(text.value).then(() => true, () => false);
  button.textContent = isCopied ? "Copied" : "Press Ctrl-C to copy it";
}
