// The order dialog: making the files, saying what to send to the shop, and recording the order.

import { asRefusal, connection, get, query, Refusal, STOPPED } from "./connection.js";
import { byId, capitalised, element, explanation, fileButton, fill, find, plural } from "./dom.js";
import { drafts } from "./drafts.js";
import { isSerious, lastBuild, problemList, worstFirst } from "./problems.js";
import { SHOP_SETTINGS, settingControls } from "./settings.js";

const UNSAVED = { message: "some of your edits are not saved", hint: "settle them at the top of the page first" };
const OFFLINE = { ...STOPPED, hint: `${STOPPED.hint}; the files are still in their folder` };
const CHANGED = { message: "the deck or its settings have changed", hint: "make the files again" };
const RECORDED = "Recorded, in the folder “orders” beside your deck. The next reprint starts from this order.";

const dialog = find("#files", HTMLDialogElement);
const makeButton = find("#make", HTMLButtonElement);
let builtEdition = 0; // of the deck that the files on offer were made from; 0 when none are
let failedEdition = 0; // of the deck that the errors on show were found in

/** @param {OpenCard} openCard */
export function offerOrder(openCard) {
  /** @param {"build" | `reprint?${string}`} path @param {File} [manifest] */
  async function build(path, manifest) {
    builtEdition = failedEdition = 0;
    fill(byId("files-body"), element("p.waiting", {}, "Checking every card and making the files…"));
    makeButton.disabled = true;
    await drafts.saveAll();
    const isUnsaved = drafts.stuck.length || connection.state.lost.length;
    const built = isUnsaved ? UNSAVED : await connection.post(path, manifest).catch(asRefusal);
    makeButton.disabled = false;
    const heading = "message" in built ? showBody("Nothing was made", explanation(built)) : showBuilt(built);
    heading.focus();
    const { edition } = connection.state;
    if (!builtEdition) failedEdition = edition;
    if (path === "build" && "problems" in built) Object.assign(lastBuild, { edition, problems: built.problems });
    connection.notify();
    await showRecords();
    heading.scrollIntoView(); // on a laptop, the settings would leave no room for the files
  }

  /** @param {Problem[]} problems */
  const listOf = (problems) =>
    problemList(worstFirst(problems), (key) => {
      dialog.close();
      openCard(key);
    });

  /** In place of errors that may have been mended since. @param {State} state */
  function showErrorsLeft({ problems, edition, checking }) {
    const errors = problems.filter(({ severity }) => severity === "error");
    const hadFocus = byId("files-body").contains(document.activeElement);
    const heading = errors.length
      ? showBody("Still to be mended", listOf(errors))
      : showBody("The deck has changed: try again");
    if (hadFocus) heading.focus();
    if (!checking) failedEdition = edition;
  }

  /** @param {Built | NotBuilt} built */
  function showBuilt(built) {
    const problems = listOf(built.problems);
    if (!built.ok) return showBody("Nothing was made: mend the errors first", problems);
    if (!("edition" in built && built.files.length)) return showBody("There is nothing to reprint", problems);
    builtEdition = built.edition;
    const title = built.problems.some(isSerious) ? "Read the warnings, then order" : "Ready to order";
    return showBody(title, problems, ...steps(built));
  }

  /** @param {Reason} reason */
  function withdraw(reason) {
    builtEdition = 0;
    showBody("These files are no longer on offer", explanation(reason));
    if (connection.isOnline) showRecords();
  }

  /** @param {Built} built */
  function steps({ files, shop, shop_zip, takes_uploads, reprinted, order, zip, folder }) {
    const [sent, others] = [true, false].map((forShop) => files.filter((file) => file.for_shop === forShop));
    const text = element("textarea.order", { readOnly: true, value: order, "aria-label": "The order" });
    const proof = others.find((file) => file.name.endsWith("-proof.png"));
    const only = element("p", { dir: "auto" }, `This reprint has only these cards: ${reprinted.join(", ")}`);
    const isMany = sent.length > 1 || sent[0].count > 1;
    const howToOrder = takes_uploads
      ? "Choose these options on their website"
      : "Paste this into your email or the order form";
    return [
      element(
        "ol.steps",
        {},
        step("Check every name and face", reprinted.length && only, element("ul.downloads", {}, proof && row(proof))),
        step(
          `${takes_uploads ? "Upload" : "Send"} ${isMany ? "these" : "this"} to ${shop}`,
          element("ul.downloads", { "aria-label": "What to send" }, ...sent.map(row)),
          isMany && link("a.button.primary", shop_zip, "Download what to send"),
        ),
        step(howToOrder, text, copyButton(text)),
        step(
          "Once you have ordered",
          orderedButton("Press this, and next time you can reprint only what has changed. "),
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

  /** @param {BuiltFile} file */
  function row({ name, about, count }) {
    const title = /\.\w+$/.test(name) ? link("a", name, name) : element("b", {}, `${name} (${plural(count, "image")})`);
    return element("li", {}, title, element("span.quiet", {}, capitalised(about)));
  }

  /** @param {"a" | `a.${string}`} kind @param {string} name @param {string} text */
  function link(kind, name, text) {
    const properties = { href: `downloads/${name.split("/").map(encodeURIComponent).join("/")}`, download: "" };
    const anchor = element(kind, properties, text);
    // It checks first, since the browser would save a refusal as if it were the file.
    anchor.onclick = (event) => {
      event.preventDefault();
      get("downloads").then(() => element("a", properties).click(), withdraw);
    };
    return anchor;
  }

  /** @param {string} text */
  function orderedButton(text) {
    const button = element("button", {}, "I have ordered this");
    const holder = element("div", {}, element("p", {}, text, button));
    button.onclick = async () => {
      button.disabled = true;
      const answer = await connection.post("orders").catch(asRefusal);
      button.disabled = false;
      if (answer instanceof Refusal) return holder.append(explanation(answer));
      if (!answer.ok) return fill(holder, ...holder.children, problemList(answer.problems));
      fill(holder, element("p", {}, RECORDED), problemList(answer.problems));
      showRecords(holder);
    };
    return holder;
  }

  /** @param {Element | null} kept the answer to “I have ordered this”, which must stay on show */
  async function showRecords(kept = null) {
    const answer = await get("orders").catch(asRefusal);
    const { starts, unordered } = answer instanceof Refusal ? { starts: [], unordered: null } : answer;
    const options = starts.map((one) => element("option", { value: one.path }, describeRecord(one)));
    const choice = element("select", { "aria-label": "Reprint what has changed since" }, ...options);
    const reprint = element("button", {}, "Reprint what has changed");
    reprint.onclick = () => build(`reprint?${query({ start: choice.value })}`);
    const fromFile = fileButton("Reprint from a manifest file that you kept…", { accept: ".json" }, ([file]) =>
      build(`reprint?${query({ name: file.name })}`, file),
    );
    fromFile.querySelector("button")?.classList.add("link");
    fill(byId("reprint"), ...(starts.length ? [reprint, choice] : []), fromFile);
    if (byId("orders").contains(kept)) return;
    const reminder = unordered && `You last made files on ${dateOf(unordered)}, for ${unordered.summary}. `;
    const refusal = answer instanceof Refusal && explanation(answer);
    fill(byId("orders"), refusal, reminder && !builtEdition && orderedButton(reminder));
  }

  byId("files-settings").append(settingControls(() => (dialog.open ? SHOP_SETTINGS : [])));
  makeButton.onclick = () => build("build");
  byId("build").onclick = () => {
    dialog.showModal();
    showRecords();
    connection.notify();
    makeButton.focus();
  };
  dialog.onclose = () => connection.notify();
  find("#files .close", HTMLButtonElement).onclick = () => dialog.close();
  connection.listen((state) => {
    const { edition } = state;
    if (failedEdition && edition > failedEdition) showErrorsLeft(state);
    if (!builtEdition) return;
    if (!connection.isOnline) withdraw(OFFLINE);
    else if (edition > builtEdition) withdraw(CHANGED);
  });
}

/** Returns its heading. @param {string} title @param {Child[]} parts */
function showBody(title, ...parts) {
  const heading = element("h3", { tabIndex: -1 }, title);
  fill(byId("files-body"), heading, ...parts);
  return heading;
}

/** @param {string} title @param {Child[]} parts */
const step = (title, ...parts) => element("li", {}, element("h4", {}, title), ...parts);

/** An order has a date, and a build has a time too. @param {OrderRecord} record */
function dateOf({ when, ordered }) {
  const date = new Date(ordered ? `${when}T12:00` : when); // a date alone would be read as midnight UTC
  return date.toLocaleString("en-GB", { dateStyle: "long", timeStyle: ordered ? undefined : "short" });
}

/** @param {OrderRecord} one */
const describeRecord = (one) => `since the ${one.ordered ? "order" : "files"} of ${dateOf(one)} (${one.summary})`;

/** @param {HTMLTextAreaElement} text */
function copyButton(text) {
  const button = element("button", {}, "Copy the order");
  button.onclick = () => {
    text.select();
    navigator.clipboard.writeText(text.value).then(
      () => fill(button, "Copied"),
      () => fill(button, "Press Ctrl-C to copy it"),
    );
  };
  return button;
}
