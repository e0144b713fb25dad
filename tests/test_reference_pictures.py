"""Pages look as they did. After a change that is meant: `pytest tests/test_reference_pictures.py --renew-pictures`."""

from functools import cache

import pytest

from deckgen.read.layouts import builtin_names
from tests.helpers import DECKS, ROOT, build, write
from tests.pictures import looks_like, save_reference, side_by_side, small_page

REFERENCE = ROOT / "tests/data/reference"
SOURCES = {
    "lab": DECKS / "lab2024.yaml",
    "llama": DECKS / "llama.yaml",
    "planets": DECKS / "planets/deck.yaml",
    "plain": ROOT / "tests/data/format-1-games/plain.yaml",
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
    "lab-box": ("lab", "box", "box", [0], 800),
    "llama-box": ("llama", "box", "box", [0, 1], 800),
    "planets-box": ("planets", "box", "box", [0], 800),
    "lab-cover": ("lab", "rulebook", "rulebook", [0, 2, 11], 420),
    "llama-cover": ("llama", "rulebook", "rulebook", [0, 7], 420),
    "lab-leaflet": ("lab", "rulebook", "leaflet", [0], 700),
    "lab-sheet": ("lab", "sheets", "sheets", [6, 7], 420),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def make(deck, output):
        text = f"based_on: {SOURCES[deck].as_posix()}\nprint: {{colour: rgb}}\n"
        return build(write(tmp_path_factory.mktemp(deck) / "game.yaml", text), output)

    return make


def picture_of(folder, name):
    _, _, file, pages, height = PAGES[name]
    return side_by_side([small_page(folder / f"game-{file}.pdf", page, height) for page in pages])


@pytest.mark.parametrize("name", PAGES)
def test_a_page_matches_its_reference_picture(built, name, request, tmp_path):
    picture, reference = picture_of(built(*PAGES[name][:2]), name), REFERENCE / f"{name}.png"
    if request.config.getoption("--renew-pictures") and not (reference.exists() and looks_like(picture, reference)):
        save_reference(picture, reference)
    picture.save(now := tmp_path / f"{name}.png")
    assert looks_like(picture, reference), f"compare {now} with {reference}"


def test_every_built_in_layout_has_a_picture():
    in_whole_pages = {name for name in builtin_names() if name.startswith("box-") or name.endswith("cover")}
    assert set(builtin_names()) - in_whole_pages <= set(PAGES)


def test_a_box_without_its_mascot_does_not_match(tmp_path):
    write(tmp_path / "front.yaml", "based_on: box-front\nparts: {mascot: {hide: yes}}\n")
    out = build(write(tmp_path / "game.yaml", "based_on: lab2024.yaml\nbox: {front: front.yaml}\n"), "box")
    assert not looks_like(picture_of(out, "lab-box"), REFERENCE / "lab-box.png")
