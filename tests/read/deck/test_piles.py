import pytest
from PIL import Image

import deckgen
from tests.helpers import build, page_image, page_texts, problems, report, run, write


def deck_of(folder, text):
    return write(folder / "d.yaml", "title: T\n" + text)


@pytest.mark.parametrize(
    ("own", "pile", "shape", "size"),
    [
        ("size: tarot", "{back: none}", "rectangle", (69.85, 120.65)),
        ("", "{shape: hexagon, size: 50mm}", "hexagon", (57.735, 50)),
        ("", "{shape: hexagon, size: 2.31 x 2 in}", "hexagon", (58.66, 50.8)),
        ("", "{shape: circle}", "circle", (63.5, 63.5)),
        ("shape: hexagon\nsize: 40mm", "{size: 30mm}", "hexagon", (34.64, 30)),
        ("shape: hexagon\nsize: 40mm", "{shape: rectangle}", "rectangle", (40, 40)),
        ("shape: circle\nsize: 40mm", "{shape: rectangle, size: mini}", "rectangle", (44.45, 63.5)),
    ],
)
def test_what_a_pile_leaves_out_is_the_decks(tmp_path, own, pile, shape, size):
    text = f"{own}\npiles: {{Dark rooms: {pile}}}\ncards: [{{name: A, pile: dark-rooms}}]"
    (card,) = deckgen.load(deck_of(tmp_path, text)).cards
    assert (card.pile.shape, card.get("pile")) == (shape, "Dark rooms")
    assert card.pile.size == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize(
    ("piles", "code", "words"),
    [
        ("{items: {size: 30mm}}", "bad-size", "shape: circle"),
        ("{items: {shape: circle, size: 30mm x 50mm}}", "bad-size", "one length"),
        ("{items: {shape: hexgon}}", "bad-choice", '"hexagon"'),
        ("{items: {sise: mini}}", "unknown-key", '"size"'),
        ("{items: mini}", "wrong-shape", "size: mini"),
        ("[items]", "wrong-shape", "size: mini"),
        ("{item: {}}", "unknown-pile", '"item"'),
        ("{items: {}, 'Items!': {}}", "bad-pile", "another name"),
        ("{items: {}, box: {}}", "bad-pile", "another name"),
    ],
)
def test_a_mistake_in_a_pile_is_one_error(tmp_path, piles, code, words):
    found = report("check", deck_of(tmp_path, f"back: none\npiles: {piles}\ncards: [{{name: A, pile: items}}]"))
    (error,) = (one for one in problems(found) if one["severity"] == "error")
    assert error["code"] == code and words in error["hint"] and error["line"] in (3, 4)


def test_fields_of_the_users_own_are_not_taken_for_the_new_keys(tmp_path):
    write(tmp_path / "own.yaml", "parts: {words: {text: $pile $shape $back, left: 9%, right: 9%, top: 9%, bottom: 9%}}")
    text = (
        "layout: own.yaml\ncards: [{pile: draw, shape: circle}]\ntokens: [{layout: own.yaml, shape: hexagon, back: 5}]"
    )
    deck = deckgen.load(deck_of(tmp_path, text))
    (card,), (token,) = deck.cards, deck.tokens
    assert (card.pile, card.fields) == (deck.pile, {"pile": "draw", "shape": "circle"})
    assert (token.pile.shape, token.fields) == ("circle", {"shape": "hexagon", "back": "5"})


def test_a_misspelt_pile_is_an_error_though_the_layout_prints_it(tmp_path):
    write(tmp_path / "own.yaml", "parts: {words: {text: $pile, left: 9%, right: 9%, top: 9%, bottom: 9%}}")
    text = "layout: own.yaml\npiles: {items: {size: mini}}\ncards: [{pile: items}, {pile: itmes}, {pile: draw}]"
    (error,) = problems(report("check", deck_of(tmp_path, text)), "unknown-pile")
    assert '"itmes"' in error["message"]


def test_a_piles_folder_has_a_name_that_windows_allows(tmp_path):
    deck = deckgen.load(deck_of(tmp_path, "piles: {AUX: {}}\ncards: [{name: A, pile: aux}]"))
    assert deck.cards[0].pile.slug == "aux_"


def test_a_tokens_notes_are_not_taken_for_a_back_or_a_shape(tmp_path):
    write(tmp_path / "t.csv", "value,shape,back\n1,square,no\n2,star,yes\n")
    notes = [f"{{value: 1, back: '{note}'}}" for note in ("Bob", "Dr. Bob", "2.5", "special", "a/b")]
    deck = deckgen.load(
        deck_of(tmp_path, f"cards: [{{name: A}}]\ntokens: [{', '.join(notes)}, {{spreadsheet: t.csv}}]")
    )
    assert [(token.pile.shape, token.back is token.layout) for token in deck.tokens] == [("circle", True)] * 7


@pytest.mark.parametrize("keys", ["shape: circle", "shape: hexagon", "layout: own.yaml", "layout: full-picture"])
def test_a_tokens_picture_back_is_as_large_as_its_front_and_has_no_words(tmp_path, keys):
    write(
        tmp_path / "own.yaml",
        "parts:\n  a: {picture: $picture, only_if: picture, left: 30%, right: 30%, top: 10%, height: 40%}\n"
        "  b: {text: $value, below: a, left: 20%, right: 20%, height: 30%}",
    )
    for name, colour in (("front", "#00ff00"), ("rear", "#0000ff")):
        Image.new("RGB", (400, 400), colour).save(tmp_path / f"{name}.png")
    value = "" if "full" in keys else "value: i, "
    deck = deck_of(tmp_path, f"tokens: [{{{value}picture: front.png, back: rear.png, size: 30mm, {keys}}}]")
    pdf = build(deck, "tokens") / "d-tokens.pdf"
    front, back = (dict(map(reversed, page_image(pdf, side).getcolors(10**6))) for side in (0, 1))
    assert back[0, 0, 255] == pytest.approx(front[0, 255, 0], rel=0.15) and (0, 255, 0) not in back
    assert ["i" in text.split() for text in page_texts(pdf)] == [bool(value), False]


def test_a_tokens_colour_shows_through_its_picture_back(tmp_path):
    Image.new("RGBA", (400, 400)).save(tmp_path / "clear.png")
    text = "tokens: [{colour: '#ff0000', back: clear.png}]\nprint: {delivers: images, token_sizes: [19mm]}"
    with Image.open(next(build(deck_of(tmp_path, text), "images").glob("images/tokens/*-back.png"))) as back:
        assert back.getpixel((back.width // 2, back.height // 2))[:3] == (255, 0, 0)


@pytest.mark.parametrize(
    ("base", "part", "codes"),
    [
        ("character", "rays: {hide: yes}", []),
        ("character", "rays: {picture: art/emblem.svg}", ["unused-setting"]),
        ("character", "rais: {hide: yes}", ["bad-part"]),
        ("general", "code: {qr: example.org, left: 4mm, top: 4mm, width: 15mm, height: 15mm}", ["picture-cut"]),
        ("general", "logo: {picture: art/emblem.svg, left: 4mm, top: 4mm, width: 9mm, height: 9mm}", ["picture-cut"]),
        ("general", "logo: {picture: art/emblem.svg, left: centre, top: 4mm, width: 9mm, height: 9mm}", []),
    ],
)
def test_a_users_layout_is_checked_against_the_shape(tmp_path, base, part, codes):
    write(tmp_path / "own.yaml", f"based_on: {base}\nparts: {{{part}}}")
    found = report(
        "build",
        deck_of(tmp_path, "shape: circle\nlayout: own.yaml\nback: none\ncards: [{name: A}]"),
        "--only",
        "proof",
        "-o",
        tmp_path / "out",
    )
    assert [one["code"] for one in problems(found) if one["severity"] != "note"] == codes


def test_a_deck_that_is_only_a_board_has_a_test_sheet(tmp_path):
    path = deck_of(tmp_path, "piles: {board: {size: 400mm x 300mm}}\ncards: [{name: A, pile: board}]")
    assert run("calibrate", path, "-o", tmp_path / "test.pdf").exit_code == 0
    assert len(page_texts(tmp_path / "test.pdf")) == 2
