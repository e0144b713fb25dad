"""The preview follows the files, and shows what would be printed."""

import zipfile
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from deckgen.export.raster import render_page
from tests.preview.client import GAME, LISTED, QUIZ, photo, save

LAYOUT = "based_on: general\nbackground: {}\n"


def front(state):
    return state["deck"]["cards"][0]["front"]


def codes(state):
    return [problem["code"] for problem in state["problems"]]


def pixels(answer):
    return Image.open(BytesIO(answer.content)).convert("RGB")


def test_saving_any_file_that_was_read_shows(preview):
    files = {"lists/a.csv": "Name,Picture\nAna,a.jpg\n", "lists/a.jpg": photo(), "own.yaml": LAYOUT.format("red")}
    client = preview("layout: own.yaml\n" + LISTED.format("lists/a.csv"), files)
    saves = {"lists/a.csv": b"Name,Picture\nBo,a.jpg\n", "lists/a.jpg": photo("green")}
    for name, content in (saves | {"own.yaml": LAYOUT.format("teal").encode()}).items():
        before = front(client.state())
        save(client.deck.parent / name, content)
        client.state(until=lambda state, before=before: front(state) != before)


def test_a_missing_photo_is_noticed_when_it_arrives(preview):
    client = preview(QUIZ.replace("First", "First, picture: new/folder/a.jpg"))
    assert [problem["card"] for problem in client.state()["problems"] if problem["code"] == "missing-file"] == ["One"]
    (client.deck.parent / "new/folder").mkdir(parents=True)
    (client.deck.parent / "new/folder/A.JPG").write_bytes(photo())
    client.state(until=lambda state: state["deck"]["cards"][0]["crop"])


def test_a_new_file_of_words_is_noticed(preview):
    client = preview(QUIZ)
    client.state()
    (client.deck.parent / "games/default").mkdir(parents=True)
    save(client.deck.parent / "games/default/words.yaml", "no_such_words: x\n")
    client.state(until=lambda state: "unknown-key" in codes(state))


def test_the_rulebook_follows_its_template(preview, prompt_checks):
    client = preview(QUIZ + "rulebook: rules.md\n", {"rules.md": "# Rules\n\nBe kind.\n"})
    before = client.get("/documents/rulebook").json[0]["key"]
    save(client.deck.with_name("rules.md"), "# Rules\n\nBe quick.\n")
    client.state(
        until=lambda state: not state["checking"] and client.get("/documents/rulebook").json[0]["key"] != before
    )


@pytest.mark.parametrize("name", ["deck.yaml", "own.yaml"])
def test_the_last_good_deck_stays_while_a_file_is_broken(preview, name):
    client = preview("layout: own.yaml\n" + QUIZ, {"own.yaml": LAYOUT.format("red")})
    good = client.state()
    save(client.deck.with_name(name), "title: [oops\n")
    broken = client.state(until=lambda state: "bad-yaml" in codes(state))
    assert broken["broken"] and broken["last_good"]
    assert client.names(broken) == ["One", "Two"]
    assert client.get(f"/faces/{front(broken)}").status == 200
    assert client.set(0, "name", "Ana").refusal["code"] == "broken"
    assert name == "own.yaml" or front(broken) == front(good)


def test_it_starts_on_a_broken_deck(preview):
    client = preview("title: [oops\n")
    assert (client.state()["deck"], codes(client.state())) == (None, ["bad-yaml"])
    save(client.deck, QUIZ)
    assert client.names(client.state(until=lambda state: not state["broken"])) == ["One", "Two"]


def test_problems_that_only_the_outputs_find_are_shown_too(preview, prompt_checks):
    client = preview(QUIZ.replace("First", "First, picture: a.jpg"), {"a.jpg": photo()[:2000]})
    state = client.state(until=lambda state: not state["checking"])
    assert "bad-picture" in codes(state)
    assert client.get(f"/faces/{front(state)}").refusal["code"] == "bad-picture"


def test_cards_and_pages_are_those_of_the_built_files(preview):
    client = preview(GAME + "print: {colour: rgb}\n")
    assert client.post("/build").json["ok"]
    shown = {"lab-press.pdf": pixels(client.get(f"/faces/{front(client.state())}?width=300"))}
    for output in ("sheets", "box", "rulebook"):
        document = client.get(f"/documents/{output}").json[0]
        shown[document["name"]] = pixels(client.get(f"/documents/{output}/{document['key']}/0?width=300"))
    for name, image in shown.items():
        printed = render_page(client.get(f"/downloads/{name}").content, 0, *image.size)
        assert ImageChops.difference(image, printed).getbbox() is None, name


def test_downloads_are_withdrawn_when_the_deck_changes(preview):
    client = preview(QUIZ)
    built = client.post("/build").json
    with zipfile.ZipFile(BytesIO(client.get(f"/downloads/{built['zip']}").content)) as archive:
        assert archive.read("lab-press.pdf") == client.get("/downloads/lab-press.pdf").content
    save(client.deck, QUIZ.replace("One", "Uno"))
    assert client.get("/downloads/lab-press.pdf").refusal["code"] == "stale-file"


def test_a_deck_with_errors_builds_nothing(preview, tmp_path):
    built = preview(QUIZ.replace("First", "First, picture: missing.jpg")).post("/build").json
    assert (built["ok"], codes(built)) == (False, ["missing-file"])
    assert not (tmp_path / "output").exists()
