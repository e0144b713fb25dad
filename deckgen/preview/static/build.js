// The Build button, and the files that it offers.

import { byId, capitalised, element } from "./dom.js";
import { explanation } from "./notices.js";
import { problemList, worstFirst } from "./problems.js";

export function offerBuild(connection) {
  const dialog = byId("files");
  let edition = null; // of the deck that the files on offer were made from

  function say(title, ...parts) {
    byId("files-title").textContent = title;
    byId("files-body").replaceChildren(...parts.filter(Boolean));
  }

  async function build() {
    edition = null;
    say("Building…", element("p.waiting", {}, "Checking every card and making the files."));
    if (!dialog.open) dialog.showModal();
    const built = await connection.post("/build").catch((refusal) => refusal);
    if (built instanceof Error) return say("Nothing was built", explanation(built));
    const problems = built.problems.length && problemList(worstFirst(built.problems));
    if (!built.ok) return say("Nothing was built", element("p", {}, "Mend the errors first."), problems);
    edition = built.edition;
    say(
      problems ? "Built, but read the warnings" : "Ready to print",
      problems,
      element("ul.downloads", {}, ...built.files.map(fileRow)),
      element(
        "footer",
        {},
        element("p.quiet", {}, "They are also in the folder ", element("code", {}, built.folder)),
        download("a.button.primary", built.zip, "Download all"),
      ),
    );
    withdrawIfStale(connection.state);
  }

  function withdrawIfStale(state) {
    if (edition === null || state.edition <= edition) return;
    edition = null;
    const again = element("button.primary", { onclick: build }, "Build again");
    say(
      "The deck has changed",
      element("p", {}, "The files built before are out of date, so do not print them."),
      again,
    );
  }

  byId("build").onclick = build;
  dialog.querySelector(".close").onclick = () => dialog.close();
  connection.listen(withdrawIfStale);
}

function download(kind, name, text) {
  return element(kind, { href: `/downloads/${encodeURIComponent(name)}`, download: name }, text);
}

function fileRow({ name, about, for_shop }) {
  const tag = for_shop && element("span.tag", {}, "Send to the print shop");
  return element("li", {}, download("a", name, name), tag, element("span.quiet", {}, capitalised(about)));
}
