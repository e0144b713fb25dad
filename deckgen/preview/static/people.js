// Adding people to the deck from photos and a list, and saying what became of them.

import { byId, element, plural, redrawer } from "./dom.js";
import { NEWS, sendAll, withProgress } from "./inbox.js";
import { showRefusal } from "./notices.js";
import { fixButtons, problemList } from "./problems.js";

const NOBODY = { message: "this game has no cards for people", hint: "drop one photo on a card to change its picture" };

let [doing, news] = ["", JSON.parse(sessionStorage.getItem(NEWS))];
sessionStorage.removeItem(NEWS);

export async function addPeople(connection, files) {
  if (connection.state.deck.people === null) return showRefusal(NOBODY);
  await adding(connection, (say) => sendAll(files, say, (batch) => connection.post("people", { batch })));
}

async function adding(connection, send) {
  const say = (text) => {
    doing = text;
    connection.tell();
  };
  byId("editor").close();
  scrollTo(0, 0);
  try {
    news = (await send(say)).people;
  } catch (refusal) {
    showRefusal(refusal);
  }
  say("");
}

export function showPeopleNews(connection, openCard) {
  const dismiss = () => {
    news = null;
    connection.tell();
  };
  const addSpare = () => adding(connection, (say) => withProgress(say, () => connection.post("people", { batch: news.spare_batch })));
  const list = (heading, names) => names.length && element("p", {}, element("b", {}, `${heading} `), names.join(", "));
  const draw = redrawer(byId("people"), ({ spare }) => {
    if (doing) return [element("p.panel.waiting", { role: "status" }, doing)];
    if (!news || !(news.added.length || news.problems.length || !news.is_new)) return [];
    const ownerOf = (file) => connection.state.deck.cards.find((card) => card.fields.picture?.endsWith(`/${file}`));
    const problems = news.problems.map((problem) => ({ ...problem, card: ownerOf(problem.where)?.identity }));
    const heading = news.added.length ? `Added ${plural(news.added.length, "person", "people")}` : "Nobody new was added";
    return [
      element(
        "section.panel.news-panel",
        { role: "status" },
        element("header", {}, element("h2", {}, heading), element("button", { onclick: dismiss }, "OK")),
        element("p", { dir: "auto" }, news.added.join(", ") || "Anybody who had a card already keeps it."),
        news.size_note && element("p", {}, news.size_note),
        list("No photo yet for:", news.without_photo),
        list("Not used, since nobody in the list matches:", news.spare_photos),
        news.spare_photos.length && element("button", { onclick: addSpare }, "Give them cards too"),
        problems.length && problemList(problems, connection, openCard),
        spare && element("p", {}, "The deck is now larger than usual. ", fixButtons(spare, connection)),
      ),
    ];
  });
  connection.listen(({ problems }) => {
    const spare = problems.find((problem) => problem.code === "nonstandard-deck" && problem.fixes.length);
    draw({ doing, news, spare });
  });
}
