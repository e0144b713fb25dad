"""Pages look as they did. After a change that is meant: `pytest tests/test_reference_pictures.py --renew-pictures`."""

import pytest

from deckgen.read.layouts import builtin_names
from tests.helpers import DECKS, ROOT, build, write
from tests.pictures import looks_like, save_reference, side_by_side, small_page

REFERENCE = ROOT / "tests/data/reference"
FILES = {
    "lab": DECKS / "lab2024.yaml",
    "llama": DECKS / "llama.yaml",
    "planets": DECKS / "planets/deck.yaml",
    "plain": ROOT / "tests/data/format-1-games/plain.yaml",
}
PORTRAITS = sorted(path.stem for path in (ROOT / "templates/art/characters").glob("*.svg"))


def with_people(game, count, first=""):
    """Drawn characters stand in for photos."""
    people = (
        f"- {{kind: person, name: {name}, picture: art/characters/{name}.svg, seat: {seat}"
        + (f", tea: {seat}, cats: {9 - seat}, naps: {seat % 3}, miles: {seat % 2}}}" if game == "trumps" else "}")
        for seat, name in enumerate(PORTRAITS[:count], 1)
    )
    return f"title: Us\ngame: {game}\ncards:\n{first}" + "\n".join(people)


PACK = """- {kind: king, suit: hearts}
- {kind: ace, suit: clubs}
- {kind: joker, costume: red}
- {kind: number, suit: spades, for_each: {rank: [10, 7]}}
"""
SOURCES = {name: f"based_on: {path.as_posix()}" for name, path in FILES.items()} | {
    "spot": "shape: circle\nsize: 3.5in\n" + with_people("spot-the-face", 5, "- {kind: card, name: Card}\n"),
    "trumps": "categories: {tea: higher, cats: lower, naps: higher, miles: higher}\n" + with_people("trumps", 5),
    "pairs": "size: square\n" + with_people("pairs", 5),
    "families": with_people("happy-families", 5),
    "pack": with_people("playing-cards", 4, PACK),
    "person": "title: Us\nlayout: person\ncards: [{name: Ana, picture: art/characters/night-owl.svg}]",
}
# The deck, its output, the file, the pages and their height in pixels.
PAGES = {
    "special": ("lab", "press", "press", [0, 12, 24, 36, 48], 260),
    "character": ("lab", "press", "press", [62, 72, 84, 96], 260),
    "danger-llamas-back": ("lab", "press", "press", [1], 260),
    "number": ("llama", "press", "press", [0, 80], 260),
    "party-llama": ("llama", "press", "press", [96], 260),
    "llama-back": ("llama", "press", "press", [1], 260),
    "token": ("llama", "tokens", "tokens", [0], 500),
    "general": ("plain", "press", "press", [0, 2], 260),
    "back": ("plain", "press", "press", [1], 260),
    "full-picture": ("plain", "press", "press", [4], 160),
    "picture-back": ("plain", "press", "press", [5], 160),
    "planets": ("planets", "press", "press", [0, 1, 10], 300),
    "crowd": ("spot", "press", "press", [0, 40], 260),
    "spot-the-face-back": ("spot", "press", "press", [1], 260),
    "trump": ("trumps", "press", "press", [0, 10, 20], 260),
    "trumps-back": ("trumps", "press", "press", [1], 260),
    "pairs-tile": ("pairs", "press", "press", [0, 20, 40], 200),
    "pairs-back": ("pairs", "press", "press", [1], 200),
    "trade": ("families", "press", "press", [0, 8, 16], 260),
    "street-back": ("families", "press", "press", [1], 260),
    "court-card": ("pack", "press", "press", [0], 260),
    "ace-card": ("pack", "press", "press", [2], 260),
    "joker-card": ("pack", "press", "press", [4], 260),
    "portrait-card": ("pack", "press", "press", [6], 260),
    "pip-card": ("pack", "press", "press", [8], 260),
    "royal-back": ("pack", "press", "press", [1], 260),
    "person": ("person", "press", "press", [0], 260),
    "lab-box": ("lab", "box", "box", [0], 800),
    "llama-box": ("llama", "box", "box", [0, 1], 800),
    "planets-box": ("planets", "box", "box", [0], 800),
    "lab-cover": ("lab", "rulebook", "rulebook", [0, 2, 11], 420),
    "llama-cover": ("llama", "rulebook", "rulebook", [0, 7], 420),
    "lab-leaflet": ("lab", "rulebook", "leaflet", [0], 700),
    "lab-sheet": ("lab", "sheets", "sheets", [6, 7], 420),
}


@pytest.fixture
def built(shared_build, shipped_build):
    def built(deck, output):
        if deck in ("lab", "llama") and output != "press":  # these are in RGB anyway
            return shipped_build(FILES[deck].stem)
        return shared_build(f"{SOURCES[deck]}\nprint: {{colour: rgb}}\n", "--only", output)

    return built


def picture_of(folder, name):
    _, _, file, pages, height = PAGES[name]
    (pdf,) = folder.glob(f"*-{file}.pdf")
    return side_by_side([small_page(pdf, page, height) for page in pages])


@pytest.mark.parametrize("name", PAGES)
def test_a_page_matches_its_reference_picture(built, name, request, tmp_path):
    picture, reference = picture_of(built(*PAGES[name][:2]), name), REFERENCE / f"{name}.png"
    if request.config.getoption("--renew-pictures") and not (reference.exists() and looks_like(picture, reference)):
        save_reference(picture, reference)
    if not looks_like(picture, reference):
        picture.save(now := tmp_path / f"{name}.png")
        pytest.fail(f"compare {now} with {reference}")


def test_every_built_in_layout_has_a_picture():
    in_whole_pages = {name for name in builtin_names() if name.startswith("box-") or name.endswith("cover")}
    assert set(builtin_names()) - in_whole_pages - set(PAGES) == {"playing-card"}  # the base of that game's others


def test_a_box_without_its_mascot_does_not_match(tmp_path):
    write(tmp_path / "front.yaml", "based_on: box-front\nparts: {mascot: {hide: yes}}\n")
    out = build(write(tmp_path / "game.yaml", "based_on: lab2024.yaml\nbox: {front: front.yaml}\n"), "box")
    assert not looks_like(picture_of(out, "lab-box"), REFERENCE / "lab-box.png")
