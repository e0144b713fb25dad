// The table that shows what dropped photos and a list would do to the deck, before anything is written.

import { asRefusal, connection, post } from "./connection.js";
import { capitalised, element, explanation, fileButton, fill, plural, redraw } from "./dom.js";
import { acceptDrops, PEOPLE_TYPES, sendAll, withProgress } from "./uploads.js";

const STATUSES = { new: "new", changed: "changed", "left-out": "left out", unchanged: "unchanged" };
const PHOTO_TYPE = "application/x-deckgen-photo"; // of what is dragged

/** @type {Choices} */
const FIELD_NAMES = { "": "not printed", picture: "photo", opt_out: "opt-out", email: "e-mail address" };
/** In the menu, for answers that are used but never printed. @type {Choices} */
const FIELD_USES = {
  consent: "Yes = a card",
  opt_out: "Yes = no card",
  email: "Private e-mail",
  account: "Account name",
};

/** @param {string} field */
const fieldName = (field) => FIELD_NAMES[field] ?? field.replaceAll("_", " ");

/** @param {OfferedPhoto} photo */
const thumbnail = ({ key }) => element("img", { src: `inbox/photos/${key}`, alt: "", loading: "lazy" });

/** @param {string} label @param {() => void} onclick */
const smallButton = (label, onclick) => element("button.fix", { type: "button", dir: "auto", onclick }, label);

/** @param {ProposedPerson} person */
const hasCard = (person) => person.status !== "left-out";

/** Such as "24 new, 1 left out. 2 have no photo." @param {Proposal} proposal */
export function summaryOf({ people }) {
  const counts = Object.entries(STATUSES).flatMap(([status, name]) => {
    const count = people.filter((person) => person.status === status && !person.is_spare).length;
    return count ? `${count} ${name}` : [];
  });
  const bare = people.filter((person) => hasCard(person) && !person.photo).length;
  return `${counts.join(", ") || "Nobody yet"}.${bare ? ` ${plural(bare, "has", "have")} no photo.` : ""}`;
}

export class ProposalTable {
  /** @type {Proposal | null} */ proposal = null;
  #batch = crypto.randomUUID();
  /** @type {ImportChoices} */ #choices = { columns: {}, photos: {}, included: {}, names: {} };
  /** @type {File[]} */ #files = [];
  /** @type {Reason[]} */ #skipped = [];
  /** Doubtful photos that are of nobody suggested. @type {Set<string>} */ #dismissed = new Set();
  /** Those shown so far. Others, such as that of somebody who said no, are never offered. @type {Set<string>} */
  #shownPhotos = new Set();
  /** In the order first shown, so that nobody moves under the pointer. @type {Map<string, HTMLElement>} */
  #rows = new Map();
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();
  #isSaving = false;
  #use;

  #summary = element("p", { role: "status" });
  #status = element("div", { role: "status" });
  #questions = element("section.questions");
  #spare = element("section.spare");
  #doubts = element("div.doubts");
  #people = element("ul.people", { "aria-label": "People" });
  #makeRoom = element("input", { type: "checkbox", checked: true });
  #roomLabel = element("span");
  #room = element("label", { hidden: true }, this.#makeRoom, this.#roomLabel);
  #confirm = element("button.primary", { disabled: true, onclick: () => this.#save() });
  #dialog = element("dialog.proposal", { "aria-label": "Check who gets a card" });

  /** @param {ProposalUse} use @param {ProposalTable | null} earlier whose files and choices it starts with */
  constructor(use, earlier = null) {
    this.#use = use;
    if (earlier) {
      this.#choices = structuredClone(earlier.#choices);
      this.#dismissed = new Set(earlier.#dismissed);
      this.#shownPhotos = new Set(earlier.#shownPhotos);
      this.#send(earlier.#files);
    }
    this.#confirm.textContent = use.label;
    const title = element("h2", { tabIndex: -1, autofocus: true }, "Check who gets a card");
    const more = fileButton("Add more…", { accept: PEOPLE_TYPES, multiple: true }, (files) => this.add(files));
    const cancel = element("button", { onclick: () => this.#cancel() }, "Cancel");
    this.#dialog.append(
      element("header", {}, title, this.#summary, element("p.quiet", {}, "Nothing is saved until you confirm.")),
      element("aside", {}, this.#questions, this.#spare),
      element("div.main", {}, this.#doubts, this.#people),
      element("footer", {}, more, element("div", {}, this.#room, this.#status), cancel, this.#confirm),
    );
    this.#dialog.oncancel = (event) => {
      if (event.target !== this.#dialog) return; // a file chooser's
      event.preventDefault();
      this.#cancel();
    };
    this.#dialog.onclose = () => this.#dialog.remove();
    this.#dialog.onkeydown = (event) => event.stopPropagation(); // Ctrl-Z would undo an edit behind it
    acceptDrops(this.#dialog, (files) => this.add(files));
    this.#acceptPhoto(this.#spare, (photo) => this.#give(photo, null));
  }

  /** What the server needs to do exactly what is shown. */
  get request() {
    return { batch: this.#batch, choices: this.#choices, shown: this.proposal?.key, make_room: this.#makeRoom.checked };
  }

  get #offered() {
    return this.proposal?.photos.filter(({ name }) => this.#shownPhotos.has(name)) ?? [];
  }

  /** Shows the table, with these files too. @param {File[]} files */
  add(files) {
    if (!this.#dialog.open) document.body.appendChild(this.#dialog).showModal();
    if (this.#isSaving) return;
    this.#confirm.disabled = true;
    this.#send(files);
    this.#refresh();
  }

  /** @param {File[]} files */
  #send(files) {
    this.#files.push(...files);
    this.#inTurn(async () => this.#skipped.push(...(await sendAll(this.#batch, files, this.#wait))));
  }

  discard() {
    this.#inTurn(() => post("inbox/discard", { batch: this.#batch }));
  }

  /** @type {ShowStatus} */
  #wait = (text) => fill(this.#status, element("b", {}, text));

  /** After what was asked for earlier. A refusal stays until the next choice. @param {() => Promise<unknown>} work */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch((error) => {
      fill(this.#status, element("div.refused", { role: "alert" }, explanation(asRefusal(error))));
    });
    return this.#queue;
  }

  #refresh() {
    return this.#inTurn(async () => {
      try {
        // In turn with the deck's edits, since any that is still being saved would outdate the table.
        this.proposal = await connection.post("proposal", { ...this.request, source: this.#use.source });
      } catch (error) {
        this.#confirm.disabled = true;
        throw error;
      }
      fill(this.#status, this.proposal.open_questions.length && "Answer the question at the top first.");
      this.#draw(this.proposal);
    });
  }

  #cancel() {
    if (this.#isSaving) return;
    this.#dialog.close();
    this.discard();
  }

  #save() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    this.#inTurn(async () => {
      const parts = [...this.#dialog.querySelectorAll("aside, .main, footer > span")];
      if (this.#confirm.disabled) return;
      this.#confirm.disabled = true;
      for (const part of parts) part.setAttribute("inert", "");
      try {
        await withProgress(this.#wait, async () => this.#use.confirm?.());
        this.#dialog.close();
        this.#use.confirmed();
      } catch (error) {
        // The deck may have changed, so the table is brought up to date under the refusal.
        this.#refresh();
        this.#inTurn(() => Promise.reject(error));
      } finally {
        for (const part of parts) part.removeAttribute("inert");
      }
    }).finally(() => {
      this.#isSaving = false;
    });
  }

  /** @template {keyof ImportChoices} Kind @param {Kind} kind @param {ImportChoices[Kind]} chosen */
  #choose(kind, chosen) {
    Object.assign(this.#choices[kind], chosen);
    this.#refresh();
  }

  /** Whoever had the photo loses it. @param {string} photo its name @param {string | null} to a person's key */
  #give(photo, to) {
    const owners = (this.proposal?.people ?? []).filter((person) => person.photo?.name === photo && !person.is_spare);
    const taken = Object.fromEntries(owners.map((person) => [person.key, ""]));
    const ownCard = this.#offered.find(({ name }) => name === photo)?.own_card;
    if (ownCard && to !== null && to !== ownCard) delete this.#choices.included[ownCard];
    this.#choose("photos", to === null ? taken : { ...taken, [to]: photo });
  }

  /** @param {HTMLElement} target @param {(photo: string) => void} onDropped */
  #acceptPhoto(target, onDropped) {
    target.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes(PHOTO_TYPE)) return;
      event.preventDefault();
      target.classList.add("dropping");
    };
    target.ondragleave = () => target.classList.remove("dropping");
    target.ondrop = (event) => {
      target.classList.remove("dropping");
      const photo = event.dataTransfer?.getData(PHOTO_TYPE);
      if (!photo) return;
      event.preventDefault();
      event.stopPropagation();
      onDropped(photo);
    };
  }

  /** @param {Proposal} proposal */
  #draw(proposal) {
    const { people, questions, open_questions, doubtful, problems, spare_characters } = proposal;
    const focused = document.activeElement?.getAttribute("data-focus");
    for (const { photo } of [...people, ...doubtful]) {
      if (proposal.photos.some(({ key }) => key === photo?.key)) this.#shownPhotos.add(photo?.name ?? "");
    }
    const doubts = doubtful.filter(({ photo }) => !this.#dismissed.has(photo.name));
    const listed = people.filter((person) => !person.is_spare);
    const placed = new Set([...listed, ...doubts].map(({ photo }) => photo?.name));
    const spare = this.#offered.filter((photo) => !placed.has(photo.name));

    this.#summary.textContent = summaryOf(proposal);
    this.#confirm.disabled = open_questions.length > 0;
    this.#room.hidden = !spare_characters;
    this.#roomLabel.textContent = ` Take out ${plural(spare_characters, "invented character")} to make room`;
    redraw(this.#questions, questions, () => questions.length && this.#questionTable(proposal));
    redraw(this.#spare, spare, () => spare.length && this.#sparePhotos(spare));
    redraw(this.#doubts, [open_questions, doubts, people, problems, this.#skipped], () => [
      ...open_questions.map((question) => this.#openQuestion(question)),
      ...doubts.map((doubt) => this.#doubtfulPhoto(doubt, people)),
      notes([...this.#skipped, ...problems]),
    ]);
    this.#drawPeople(listed);
    if (this.#dialog.open && !this.#dialog.contains(document.activeElement)) {
      const again = this.#dialog.querySelector(`[data-focus="${CSS.escape(focused ?? "")}"]`);
      /** @type {HTMLElement | null} */ (again ?? this.#dialog.querySelector(".main button, h2"))?.focus();
    }
  }

  /** @param {ProposedPerson[]} people */
  #drawPeople(people) {
    const keys = new Set(people.map((person) => person.key));
    for (const [key, row] of this.#rows) row.hidden = !keys.has(key);
    for (const status of ["left-out", "changed", "new", "unchanged"]) {
      for (const person of people.filter((one) => one.status === status)) {
        const row = this.#rows.get(person.key) ?? this.#people.appendChild(element("li"));
        this.#rows.set(person.key, row);
        row.className = status;
        if (person.may_include) this.#acceptPhoto(row, (photo) => this.#give(photo, person.key));
        redraw(row, person, () => this.#personRow(person));
      }
    }
  }

  /** @param {ProposedPerson} person */
  #personRow(person) {
    const { key, name, photo, status, reason, changes, may_include } = person;
    const who = name || "somebody with no name";
    /** @param {string} control @param {string} label */
    const named = (control, label) => ({
      "data-focus": `${control} ${key}`,
      "aria-label": label,
      disabled: !may_include,
    });
    const tick = element("input", {
      type: "checkbox",
      checked: hasCard(person),
      ...named("tick", `A card for ${who}`),
    });
    tick.onchange = () => this.#choose("included", { [key]: tick.checked });
    const picture = element(
      "button.portrait",
      { ...named("photo", `Photo of ${who}: ${photo?.name ?? "none"}`), title: photo?.name ?? "" },
      photo ? this.#draggable(photo) : "no photo",
    );
    picture.onclick = () => this.#pickPhoto(person);
    const box = element("input.name", { value: name, placeholder: "Type a name", ...named("name", `Name of ${who}`) });
    box.dir = "auto";
    box.onchange = () => {
      if (box.value.trim()) this.#choose("names", { [key]: box.value.trim() });
      else box.value = name;
    };
    const details = Object.entries(changes).flatMap(([field, text]) => {
      if (status === "changed" && !text) return `No ${fieldName(field)} now`;
      if (status === "changed") return field === "picture" ? "New photo" : `New ${fieldName(field)}: ${text}`;
      return field === "name" || field === "picture" ? [] : text;
    });
    const why = person.loses_card ? `their card is removed: ${reason}` : reason;
    const about = why ? capitalised(why) : details.filter(Boolean).join(" · ");
    const mark = element("span.status", {}, STATUSES[status]);
    return [tick, picture, box, mark, element("span.quiet", { dir: "auto", title: about }, about)];
  }

  /** A photo that the deck has already stays where it is. @param {OfferedPhoto} photo */
  #draggable(photo) {
    const image = thumbnail(photo);
    image.draggable = Boolean(this.proposal?.photos.some(({ key }) => key === photo.key));
    image.ondragstart = ({ dataTransfer }) => {
      dataTransfer?.items.clear(); // or it would be dropped as a new file
      dataTransfer?.setData(PHOTO_TYPE, photo.name);
    };
    return image;
  }

  /** The way without dragging. @param {ProposedPerson} person */
  #pickPhoto({ key, name }) {
    const people = this.proposal?.people ?? [];
    const owners = new Map(people.filter((one) => !one.is_spare).map((one) => [one.photo?.name, one.name]));
    const picker = element("dialog.picker", { "aria-label": `Choose a photo for ${name}` });
    const freeFirst = this.#offered.toSorted((a, b) => Number(owners.has(a.name)) - Number(owners.has(b.name)));
    const options = freeFirst.map((photo) => {
      const caption = owners.has(photo.name) ? `Take from ${owners.get(photo.name)}` : photo.name;
      const label = owners.get(photo.name) === name ? "Keep this one" : caption;
      return element("button", { onclick: () => this.#give(photo.name, key) }, thumbnail(photo), label);
    });
    const none = element("button", { onclick: () => this.#choose("photos", { [key]: "" }) }, "No photo");
    const form = element(
      "form",
      {},
      element("header", {}, element("h2", { dir: "auto" }, `A photo for ${name}`), none, element("button", {}, "Back")),
      element("div", {}, ...options, !options.length && "Drop photos on the table, and they can be chosen here."),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      picker.close();
    };
    options[0]?.setAttribute("autofocus", "");
    picker.onclose = () => picker.remove();
    picker.append(form);
    this.#dialog.appendChild(picker).showModal();
  }

  /** @param {Proposal} proposal */
  #questionTable({ questions, fields }) {
    const rows = questions.map(({ column, heading, sample, field }) => {
      const offered = [...new Set(["", ...fields, field])];
      const options = offered.map((value) =>
        element("option", { value }, FIELD_USES[value] ?? capitalised(fieldName(value))),
      );
      const menu = element("select", { "aria-label": heading, "data-focus": `column ${column}` }, ...options);
      menu.value = field;
      menu.onchange = () => {
        this.#choose("columns", { ...(field && { [field]: "" }), ...(menu.value && { [menu.value]: column }) });
      };
      const question = element("b", { dir: "auto", title: heading }, heading);
      const about = element(
        "th",
        { scope: "row" },
        question,
        element("span.quiet", { dir: "auto", title: sample }, sample),
      );
      return element(field && !(field in FIELD_USES) ? "tr.printed" : "tr", {}, about, element("td", {}, menu));
    });
    return [element("h3", {}, "What each question fills"), element("table", { "aria-label": "Questions" }, ...rows)];
  }

  /** @param {OpenQuestion} question */
  #openQuestion({ field, candidates }) {
    const answers = candidates.map(({ column, heading, sample }) =>
      smallButton(sample ? `${heading} (“${sample}”)` : heading, () => this.#choose("columns", { [field]: column })),
    );
    const none = field !== "name" && smallButton("None of them", () => this.#choose("columns", { [field]: "" }));
    const asked = `Which question gives the ${fieldName(field)}?`;
    return doubt(asked, null, ...answers, none);
  }

  /** @param {DoubtfulPhoto} doubtful @param {ProposedPerson[]} people */
  #doubtfulPhoto({ photo, candidates }, people) {
    const answers = people
      .filter(({ key }) => candidates.includes(key))
      .map(({ key, name, changes, photo: own }, _, all) => {
        const hasNamesake = all.filter((other) => other.name === name).length > 1;
        const clue = hasNamesake && (changes.role || changes.text);
        const label = `${name}${clue ? ` (${clue})` : ""}${own ? ", in place of their photo" : ""}`;
        return smallButton(label, () => this.#give(photo.name, key));
      });
    const other = smallButton("Set it aside", () => {
      this.#dismissed.add(photo.name);
      this.#refresh();
    });
    return doubt(`Who is in ${photo.name}?`, this.#draggable(photo), ...answers, other);
  }

  /** @param {OfferedPhoto[]} photos */
  #sparePhotos(photos) {
    const items = photos.map((photo) => {
      const add = smallButton("Give a card", () => {
        delete this.#choices.photos[photo.own_card];
        this.#choose("included", { [photo.own_card]: true });
      });
      add.ariaLabel = `Give a card to ${photo.name}`;
      const name = element("span.quiet", { dir: "auto", title: photo.name }, photo.name);
      return element("li", {}, this.#draggable(photo), name, add);
    });
    return [
      element("h3", {}, "Photos that match nobody"),
      element("p.quiet", {}, "Drag one to its person, or click their photo."),
      element("ul", { "aria-label": "Photos that match nobody" }, ...items),
    ];
  }
}

/** @param {string} asked @param {Child} picture @param {Child[]} answers */
function doubt(asked, picture, ...answers) {
  const body = element("div", {}, element("b", {}, asked), element("div.fixes", {}, ...answers));
  return element("div.doubt", { role: "group", "aria-label": asked }, picture, body);
}

/** @param {Reason & Partial<ListedProblem>} found */
export const withPlace = ({ where, message, hint }) => ({ message: where ? `${where}: ${message}` : message, hint });

/** What was found in the files, such as one that is no photo. @param {(Reason & Partial<ListedProblem>)[]} found */
function notes(found) {
  const items = found.map((one) => explanation(withPlace(one)));
  const summary = element("summary", {}, `${plural(items.length, "thing")} to know about these files`);
  return (
    items.length && element("details", { open: found.some(({ severity }) => severity !== "note") }, summary, ...items)
  );
}
