"""The page's reprints, through its server."""

import deckgen
from tests.helpers import problems

DECK = "title: Quiz\nback: none\ncards: [{name: Ana}, {name: Ben}]\n"


def test_a_button_mends_a_problem_that_only_a_reprint_has(preview, tmp_path):
    client = preview(DECK.replace("Ben", "Cy"))
    (tmp_path / "old.yaml").write_text(DECK, "utf-8")
    built = deckgen.build(tmp_path / "old.yaml", tmp_path / "old", only=["press"], shop="longpack")
    (problem,) = problems(client.post("/reprint?name=old.json", built.files[-1].read_bytes()).json, "shop-differs")
    client.post(f"/fixes/{problem['fixes'][0]['id']}")
    assert deckgen.load(tmp_path / "lab/deck.yaml").print.shop.name == "longpack"


def test_a_reprint_starts_only_from_a_record_on_offer(preview):
    assert preview(DECK).post("/reprint?start=deck.yaml").refusal["code"] == "no-order"
