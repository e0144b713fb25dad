// The order dialog: making the files, saying what to send to the shop, and recording the order.

import { asRefusal, connection, get, query, Refusal } from "./connection.js";
import { byId, capitalised, element, explanation, fileButton, fill, find, plural, redraw, showLock } from "./dom.js";
import { drafts } from "./drafts.js";
import { isSerious, lastBuild, problemList, worstFirst } from "./problems.js";
import { SHOP_SETTINGS, settingControls } from "./settings.js";

const UNSAVED = {
  message: "some of your edits are not saved",
  hint: "first settle them, here or at the top of the page",
};
const UNANSWERED = {
  message: "there is a question about your edits, and the answer decides what is printed",
  hint: "press Close, and answer it at the top of the page",
};
const OFFLINE = { message: "the preview was stopped after they were made", hint: "they are still in their folder" };
const CHANGED = { message: "the deck or its settings have changed", hint: "make the files again" };
// The problems that say what an order will lack, which are shown before its files are made.
const LEFT_OUT = [
  "size-not-in-preset",
  "no-token-template",
  "no-booklet-template",
  "no-pocket-booklet",
  "rules-shortened",
  "no-box-template",
  "no-box-fits",
  "no-box-markings",
];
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
    fill(byId("orders")); // its button is about the last files, and would record these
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
    const ready = built.order.is_whole ? "Ready to order" : "Not everything can be ordered from this shop";
    const title = built.problems.some(isSerious) ? "Read the warnings, then order" : ready;
    return showBody(title, problems, ...steps(built));
  }

  /** @param {Reason} reason */
  function withdraw(reason) {
    builtEdition = 0;
    showBody("These files are no longer on offer", explanation(reason));
    if (connection.isOnline) showRecords();
  }

  /** @param {Built} built */
  function steps({ files, shop, shop_zip, order, proof, zip, folder }) {
    const [sent, others] = [true, false].map((forShop) => files.filter((file) => file.for_shop === forShop));
    const words = wholeOrder(order);
    const preface = order.preface.length && element("div.order", {}, ...order.preface.flatMap(orderSection));
    const howToOrder = order.is_letter ? "Send the shop this letter" : "Follow these steps";
    return [
      element(
        "ol.steps",
        {},
        step("Check every name and face", picture(proof, "The proof"), link("a", proof, proof)),
        sent.length &&
          step(
            `Get the files for ${shop}`,
            element("ul.downloads", { "aria-label": "What to send" }, ...sent.map(row)),
            link("a.button.primary", shop_zip, "Download what to send"),
          ),
        step(howToOrder, preface, words, copyButton(order.body, words)),
        step(
          "Once you have ordered",
          orderedButton("Press this, and next time you can reprint only what has changed. "),
        ),
      ),
      element(
        "details",
        {},
        element("summary", {}, "Files for printing at home, and the rest"),
        element("ul.downloads", {}, ...others.map(row)),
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
    const properties = { href: addressOf(name), download: "" };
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
    fill(byId("reprint"), ...(starts.length ? [reprint, choice] : []));
    if (byId("orders").contains(kept) || makeButton.disabled) return;
    const reminder = unordered && `You last made files on ${dateOf(unordered)}, for ${unordered.summary}. `;
    const refusal = answer instanceof Refusal && explanation(answer);
    fill(byId("orders"), refusal, reminder && !builtEdition && orderedButton(reminder));
  }

  byId("files-settings").append(settingControls(() => (dialog.open ? SHOP_SETTINGS : [])));
  byId("unlisted").append(
    fileButton("Choose the record…", { accept: ".json" }, ([file]) =>
      build(`reprint?${query({ name: file.name })}`, file),
    ),
  );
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
    const { edition, lost } = state;
    showLock(byId("files-lock"), lost.length ? UNANSWERED : null);
    const lacking = builtEdition ? [] : state.problems.filter(({ code }) => LEFT_OUT.includes(code));
    redraw(byId("files-lacking"), lacking, () => problemList(lacking));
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

/** @param {string} name */
const addressOf = (name) => `downloads/${name.split("/").map(encodeURIComponent).join("/")}`;

/** @param {string} name @param {string} alt */
const picture = (name, alt) => element("img", { loading: "lazy", src: `${addressOf(name)}?${builtEdition}`, alt });

/** @param {OrderSection} section */
function orderSection({ heading, lines, first_step }) {
  /** @param {OrderDetail} one */
  const detail = (one) => element("li", {}, one.picture && picture(one.picture, ""), one.text);
  const items = lines.map(({ text, details }) =>
    element("li", {}, text, details.length && element("ul", {}, ...details.map(detail))),
  );
  const list = first_step ? element("ol", { start: first_step }, ...items) : element("ul", {}, ...items);
  return [element("h5", {}, heading), list];
}

/** The same words as its text file. @param {Order} order */
function wholeOrder({ opening, sections, closing }) {
  /** @param {string} text */
  const paragraph = (text) => element("p", { dir: "auto" }, text);
  const all = [...opening.map(paragraph), ...sections.flatMap(orderSection), ...closing.map(paragraph)];
  return element("section.order", { "aria-label": "The order" }, ...all);
}

/** An order has a date, and a build has a time too. @param {OrderRecord} record */
function dateOf({ when, ordered }) {
  const date = new Date(ordered ? `${when}T12:00` : when); // a date alone would be read as midnight UTC
  return date.toLocaleString("en-GB", { dateStyle: "long", timeStyle: ordered ? undefined : "short" });
}

/** @param {OrderRecord} one */
const describeRecord = (one) =>
  `since the ${one.ordered ? "order of" : "files made on"} ${dateOf(one)} (${one.summary})`;

/** @param {string} text @param {Element} shown */
function copyButton(text, shown) {
  const button = element("button", {}, "Copy the order");
  button.onclick = () => {
    getSelection()?.selectAllChildren(shown);
    navigator.clipboard.writeText(text).then(
      () => fill(button, "Copied"),
      () => fill(button, "Press Ctrl-C to copy it"),
    );
  };
  return button;
}
