"""The cards to share, and the mock-up."""

import numpy as np
from PIL import Image

from tests.export.press.decks import deck
from tests.helpers import build, write


def test_each_different_card_is_trimmed_rounded_and_named_after_its_person(tmp_path):
    names = ["Ana Ruiz", "ana ruiz", "Con", "../Zoë", "Ana Ruiz 2"]
    cards = [f"{{name: '{name}', id: c{n}, colour: red, count: 2}}" for n, name in enumerate([*names, "Ana Ruiz"])]
    share = build(deck(tmp_path, cards), "share") / "share"
    assert sorted(path.stem for path in share.iterdir()) == ["ana-ruiz", "ana-ruiz-2", "ana-ruiz-2-2", "con-2", "zoë"]
    with Image.open(share / "ana-ruiz.png") as card:
        assert card.size == (750, 1050)
        assert [card.getpixel(at)[3] for at in ((3, 3), (746, 1046), (40, 0), (0, 500), (20, 20))] == [
            0,
            0,
            255,
            255,
            255,
        ]
        assert card.getpixel((0, 500)) == card.getpixel((20, 20))


def test_the_mockup_shows_the_decks_own_box_and_cards(tmp_path):
    write(tmp_path / "front.yaml", 'background: "#00c000"\nparts: {}\n')
    cards = [f"{{name: {name}, colour: '{colour}'}}" for name, colour in (("A", "#f000f0"), ("B", "#0000f0"))]
    out = build(deck(tmp_path, cards, "", "box: {front: front.yaml}"), "mockup")
    pixels = np.asarray(Image.open(out / "trial-mockup.png"), int)
    box, top, under = (np.abs(pixels - one).sum(axis=2) < 12 for one in ((0, 192, 0), (240, 0, 240), (0, 0, 240)))
    assert min(box.mean(), top.mean()) > 0.05 and under.mean() > 0.01
    assert box.nonzero()[1].max() < top.nonzero()[1].min()
    assert not any(edge.any() for area in (box, top) for edge in (area[0], area[-1], area[:, 0], area[:, -1]))
