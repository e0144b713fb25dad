import json
import shutil
from collections import Counter

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import validate
from PIL import Image

from deckgen.base.files import Files
from deckgen.base.hashes import digest
from deckgen.base.problems import DeckError, Problems
from deckgen.cli.editing import new_command
from deckgen.edit.starter.photos import is_camera_name, person_name
from deckgen.model.portrait import cutout_name
from deckgen.read.deck.reader import read_deck
from tests.helpers import problems_in, write


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def photos(tmp_path):
    def photos(*names, folder="snaps"):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        for name in names:
            Image.new("RGB", (8, 8)).save(tmp_path / folder / name)
        return folder

    return photos


def new(*arguments):
    return CliRunner().invoke(new_command, ["lab", *arguments], catch_exceptions=False)


def made(tmp_path):
    """The new deck, which must read without a fault and have all its pictures."""
    problems = Problems()
    deck = read_deck(tmp_path / "lab" / "deck.yaml", Files(), problems)
    assert all(problem.severity == "note" for problem in problems), "\n".join(map(str, problems))
    for card in deck.cards:
        if picture := card.values.get("picture"):
            Files().find(picture.text, picture.place.file.parent)
    return deck


@pytest.mark.parametrize(("source", "cards"), [("lab2024", 54), ("llama", 56), ("blank", 3)])
def test_a_new_deck_is_ready_and_fits_its_schema(tmp_path, source, cards):
    assert "deckgen build lab" in new("--from", source).stdout
    assert made(tmp_path).card_count == cards
    text = (tmp_path / "lab" / "deck.yaml").read_text(encoding="utf-8")
    assert "decks/" not in text
    schema = tmp_path / "lab" / text.splitlines()[0].partition("$schema=")[2]
    validate(yaml.safe_load(text), json.loads(schema.read_bytes()))


@pytest.mark.parametrize(
    ("count", "words", "colours"),
    [(5, "19 stock characters", [6, 6, 6, 6]), (24, "24 photos", [6, 6, 6, 6]), (27, "grew by 3", [6, 7, 7, 7])],
)
def test_photos_become_characters_in_even_colours(tmp_path, photos, count, words, colours):
    folder = photos(*(f"person_{number}.jpg" for number in range(count)))
    assert words in new("--photos", folder).stdout
    shutil.rmtree(folder)
    characters = [card for card in made(tmp_path).cards if card.kind == "character"]
    assert [card.name for card in characters[:count]] == [f"Person {number}" for number in range(count)]
    assert sorted(Counter(card.get("colour") for card in characters).values()) == colours


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("ana_maria-lopez", "Ana Maria-Lopez"),
        ("ana-lopez", "Ana Lopez"),
        ("ana.lopez", "Ana Lopez"),
        ("ANA LOPEZ", "Ana Lopez"),
        ("03 - ana (1)", "Ana"),
        ("Dr. Bo McRae", "Dr. Bo McRae"),
        ("Mary-Jo", "Mary-Jo"),
        ("jan_van_der_berg", "Jan van der Berg"),
        ("sam o'neil", "Sam O'Neil"),
        ("zoe\u0308", "Zoë"),
        ("łukasz", "Łukasz"),
        ("محمد", "محمد"),
        ("JJ", "JJ"),
        ("FullSizeRender - Ana Ruiz", "Ana Ruiz"),
        ("IMG_2041_Ruiz, Ana", "Ana Ruiz"),
        ("me and Tom - Katherine Jones", "Katherine Jones"),
    ],
)
def test_file_names_become_good_names(stem, name):
    assert (person_name(stem), is_camera_name(stem)) == (name, False)


@pytest.mark.parametrize("stem", ["IMG_1234", "DSCN0042", "PXL_20240503_1412.MP", "WhatsApp Image 2024-05-03 at 9.41"])
def test_camera_names_get_a_remark(photos, stem):
    assert f'a card will say "{stem}"' in new("--photos", photos(f"{stem}.jpg")).stderr


def test_names_like_formulas_survive_the_spreadsheet(tmp_path, photos):
    new("--from", "blank", "--photos", photos("=Ana.png", "@Bo, Jr.JPG"))
    assert [card.name for card in made(tmp_path).cards] == ["=Ana", "@Bo, Jr"]
    assert b"'=Ana" in (tmp_path / "lab" / "cards.csv").read_bytes()


def test_whatever_is_left_out_or_doubled_is_reported(tmp_path, photos):
    folder = tmp_path / photos("ana.jpg", "ana.png")
    for name in ("notes.txt", "broken.jpg", ".DS_Store", "Thumbs.db"):
        (folder / name).write_bytes(b"words")
    (folder / "more").mkdir()
    said = new("--photos", "snaps").stderr
    assert all(words in said for words in ("notes.txt", "broken.jpg", "more", '2 cards have the name "Ana"'))
    assert said.count("warning") - said.count("no face") == 4


def test_photos_already_in_the_folder_stay_where_they_are(tmp_path, photos):
    new("--photos", photos("ana.jpg", folder="lab/photos"))
    assert "photos/ana.jpg" in [card.get("picture") for card in made(tmp_path).cards]


@pytest.mark.parametrize("name", ["deck.yaml", "characters.csv", "photos"])
def test_it_never_overwrites_and_leaves_nothing_half_made(tmp_path, photos, name):
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab" / name).write_bytes(b"mine")
    with pytest.raises(DeckError):
        new("--photos", photos("ana.jpg"))
    assert {path.name: path.read_bytes() for path in (tmp_path / "lab").iterdir()} == {name: b"mine"}


def test_photos_that_cannot_be_used_stop_it(tmp_path, photos):
    with pytest.raises(DeckError, match="no photos"):
        new("--photos", photos())
    assert not (tmp_path / "lab").exists()


def test_another_game_takes_the_same_people_with_their_framing_and_cutouts(tmp_path):
    (tmp_path / "old" / "cutouts").mkdir(parents=True)
    Image.new("RGB", (900, 900), "red").save(photo := tmp_path / "old" / "a.png")
    shape = Image.new("RGBA", (90, 90))
    shape.paste("red", (20, 20, 70, 90))
    shape.save(tmp_path / "old" / cutout_name(photo, digest(photo.read_bytes())))
    ana = "{kind: character, name: Ana, role: Cook, picture: a.png, crop: 20% 20% 50% 70%, cutout: yes}"
    Image.new("RGB", (900, 300), "blue").save(tmp_path / "old" / "firm.png")
    ours = "title: Old\nlogo: firm.png\ndedication: 'For Ana: thanks'"
    write(tmp_path / "old" / "deck.yaml", f"{ours}\ngame: danger-llamas\ncards: [{{kind: camel}}, {ana}]")
    new("--from", "llama", "--people", "old")
    shutil.rmtree(tmp_path / "old")

    deck = made(tmp_path)
    assert [(one.name, one.get("role"), one.portrait.cutout) for one in deck.people] == [("Ana", "Cook", True)]
    assert [card.count for card in deck.cards if card.people] == [8]
    assert deck.dedication == "For Ana: thanks"
    with Image.open(deck.path.parent / deck.logo.text) as logo:
        assert logo.size == (900, 300)
    assert problems_in(deck, "proof", "no-cutout") == []
