"""Every printed word and colour comes from templates that files beside the deck can replace."""

from pathlib import Path

import pytest

from deckgen.base.files import TEMPLATES
from tests.draw.cards import near
from tests.helpers import build, page_image, page_texts, problems, report, write


def test_a_few_words_and_colours_can_be_changed_alone(tmp_path):
    write(tmp_path / "games/llama/words.yaml", "box:\n  blurb: Made in the tea room.\n  cards: {56: A full $count}\n")
    write(tmp_path / "games/llama/theme.yaml", 'box_colour: "#008000"\n')
    box = build(write(tmp_path / "d.yaml", "based_on: llama.yaml\n"), "box") / "d-box.pdf"
    text = " ".join(page_texts(box)[0].split())
    assert "Made in the tea room." in text and "A full 56" in text and "players" in text
    assert any(near(colour, (0, 128, 0), 2) and count > 3000 for count, colour in page_image(box).getcolors(10**6))


@pytest.mark.parametrize(
    ("name", "text", "code", "line", "said"),
    [
        ("words.yaml", "box:\n  blurp: Hi\n", "unknown-key", 2, "box.blurb"),
        ("words.yaml", "box:\n  own_box: $jetons\n", "unknown-field", 2, "$tokens"),
        ("words.yaml", "box:\n  blurb: [a, b]\n", "wrong-shape", 2, "quotes"),
        ("words.yaml", 'box:\n  blurb: "\\U0010fffd"\n', "missing-glyph", 2, "font"),
        ("words.yml", "box: {blurb: Hi}\n", "unused-template", None, "words.yaml"),
        ("theme.yaml", "mascot: gone.png\n", "missing-file", 1, "name"),
        ("theme.yaml", "box_colour: bleu\n", "bad-colour", 1, "blue"),
        ("leaflet.md", "# Hi\n{{ titel }}\n", "bad-template", 2, "title"),
    ],
)
def test_a_mistake_in_one_is_reported_at_its_line(tmp_path, name, text, code, line, said):
    write(tmp_path / "games/llama" / name, text)
    found = problems(report("check", write(tmp_path / "d.yaml", "based_on: llama.yaml\n")))
    assert {(one["code"], one["line"], one["file"].endswith(name), said in one["hint"]) for one in found} == {
        (code, line, True, True)
    }


def test_every_file_in_the_default_folder_reaches_a_deck_with_a_game(tmp_path):
    own = tmp_path / "games/default"
    write(own / "words.yaml", "box: {blurb: From the default., age: Any age}\n")
    write(tmp_path / "games/llama/words.yaml", "box: {age: Adults only}\n")
    write(own / "theme.yaml", 'box_colour: "#008000"\n')
    write(own / "box-lid.yaml", "parts: {note: {text: This way up, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm}}\n")
    write(
        own / "band.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0" fill="#f0f"/></svg>',
    )
    write(own / "rulebook.md", "# Rules\nAsk the host about {{ title }}\n")
    out = build(write(tmp_path / "d.yaml", "based_on: llama.yaml\n"), "box,rulebook", "--strict")
    text = " ".join(page_texts(out / "d-box.pdf")[0].split())
    assert "From the default." in text and "Adults only" in text and "Any age" not in text
    assert "This way up" in text
    colours = page_image(out / "d-box.pdf").getcolors(10**6)
    for wanted in ((0, 128, 0), (255, 0, 255)):
        assert any(near(colour, wanted, 2) and count > 300 for count, colour in colours)
    assert "Ask the host about L.L.A.M.A." in " ".join(page_texts(out / "d-rulebook.pdf"))


def test_a_file_that_nothing_reads_is_reported(tmp_path):
    own = tmp_path / "games/default"
    for name in ("chapters/end.md", "notes.txt", "rulebook.md", "game.yaml", ".DS_Store", "Thumbs.db"):
        write(own / name, "words")
    for name in ("cat.svg", "dog.svg", "spare.svg"):
        write(own / name, (TEMPLATES / "icons/card.svg").read_text("utf-8"))
    write(own / "theme.yaml", "mascot: cat.svg\n")
    write(own / "mine.yaml", "based_on: general\n")
    deck = write(tmp_path / "d.yaml", "title: T\nlayout: mine\ncards: [{name: A, picture: games/default/dog.svg}]\n")
    found = {Path(one["file"]).name for one in problems(report("check", deck), "unused-template")}
    assert found == {"end.md", "notes.txt", "rulebook.md", "game.yaml", "spare.svg"}
