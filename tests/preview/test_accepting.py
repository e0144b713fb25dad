"""The page shows and edits a card that has a misprint, and has a button that accepts it."""

from tests.preview.client import LISTED, text_of


def errors(client):
    state = client.state(lambda state: not state["checking"])
    return [problem for problem in state["problems"] if problem["severity"] == "error"]


def accept_first(client):
    (fix,) = errors(client)[0]["fixes"]
    assert client.post(f"/fixes/{fix['id']}").status == 200


def test_each_misprint_is_accepted_by_its_own_button_and_undo_takes_it_back(preview, prompt_checks):
    deck = LISTED.format("team.csv")
    client = preview(deck, {"team.csv": "Name,Text\nIMG_9921,Hi\nZofia ??cka,Ho\n"})
    assert client.names() == ["IMG_9921", "Zofia ??cka"] and not client.state()["broken"]
    assert client.set(0, "text", "Hello").status == 200
    accept_first(client)
    assert [problem["card"] for problem in errors(client)] == ["Zofia ??cka"]
    accept_first(client)
    assert errors(client) == [] and text_of(client.deck).count("accept:") == 1
    client.post("/undo")
    client.post("/undo")
    assert text_of(client.deck) == deck and len(errors(client)) == 2
