"""The box's PDF, read back."""

import numpy as np
import pdfplumber
import pikepdf
import pytest
import zxingcpp

from tests.helpers import DECKS, MM, all_text, build, page_image, page_texts, problems, report, write


def box_of(tmp_path, text, *flags):
    return build(write(tmp_path / "game.yaml", text), "box", *flags) / "game-box.pdf"


def shipped(name, more=""):
    return f"based_on: {(DECKS / f'{name}.yaml').as_posix()}\n{more}"


@pytest.fixture
def shipped_box(shipped_build):
    return lambda name: shipped_build(name) / f"{name}-box.pdf"


def plain(count, more="", title="Quiz"):
    return f"title: {title}\nback: none\ncards: [{{name: Question, count: {count}}}]\n{more}"


def checked(tmp_path, text):
    return report("build", write(tmp_path / "game.yaml", text), "--only", "box", "-o", tmp_path / "out")


def blank_edge(path, index):
    """The narrowest strip of blank paper round a page, in millimetres."""
    inked = np.asarray(page_image(path, index, dpi=127).convert("L")) < 240
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    return min(rows[0], columns[0], inked.shape[0] - 1 - rows[-1], inked.shape[1] - 1 - columns[-1]) / 5


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("lab2024", [["Danger Llamas", "Lab 2024", "54 cards"]]),
        ("llama", [["L.L.A.M.A.", "56 cards"], ["Token box", "50 tokens worth 1"]]),
    ],
)
def test_each_shipped_box_is_one_sheet_inside_the_margins(tmp_path, shipped_box, name, words, paper):
    path = shipped_box(name) if paper == "a4" else box_of(tmp_path, shipped(name), "--paper", paper)
    for index, (text, wanted) in enumerate(zip(page_texts(path), words, strict=True)):
        for phrase in (*wanted, "Score", "glue B", "100%"):
            assert phrase in text.replace("\N{NO-BREAK SPACE}", " ")
        assert blank_edge(path, index) >= 4.8


def test_the_printed_folds_are_spaced_for_the_cards(tmp_path):
    with pdfplumber.open(box_of(tmp_path, plain(40, "print: {card_thickness: 0.5mm}"))) as pdf:
        blue = [line for line in pdf.pages[0].lines if line["stroking_color"][0] == 0 < line["stroking_color"][2]]
    marks = [line for line in blue if not (line["dash"] and line["dash"][0])]
    side, front, other_side = np.diff(sorted({line["x0"] / MM for line in marks if line["height"] > 1}))
    tall = np.diff(sorted({line["top"] / MM for line in marks if line["width"] > 1})).max()
    assert 20.5 < side < 22.5 and side == pytest.approx(other_side, abs=0.01)
    assert 64 < front < 66
    assert 89.4 < tall < 91.4
    # The only dashes are in the notes, under the box.
    assert min(line["top"] for line in blue if line not in marks) > max(line["bottom"] for line in marks)


def test_the_leaflet_and_rules_card_get_room(tmp_path, shipped_box):
    def depth(path):
        return float(page_texts(path)[0].split(" mm inside")[0].split()[-1])

    with_leaflet = depth(shipped_box("lab2024"))
    assert with_leaflet >= depth(box_of(tmp_path, plain(54))) + 1
    with_rules_card = depth(box_of(tmp_path, shipped("lab2024", "print: {rules_card: yes}")))
    assert with_rules_card == pytest.approx(with_leaflet + 0.38, abs=0.1)


@pytest.mark.parametrize("more", ["", "size: mini\nprint: {low_ink: yes}"])
def test_the_qr_code_scans(tmp_path, more):
    link = "https://example.org/lab/2024/rules?v=2"
    path = box_of(tmp_path, plain(54, f"link: {link}\n{more}"))
    assert [code.text for code in zxingcpp.read_barcodes(page_image(path, dpi=200))] == [link]


def test_a_thick_deck_comes_in_two_pieces_inside_a_wide_margin(tmp_path):
    path = box_of(tmp_path, plain(150, "print: {margin: 12mm}"))
    texts = page_texts(path)
    assert "piece 1 of 2" in texts[0] and "piece 2 of 2" in texts[1]
    assert "".join(texts).count("the other piece") == 1
    assert min(blank_edge(path, index) for index in range(len(texts))) >= 11.8


def test_the_notes_get_a_page_when_the_box_leaves_no_room(tmp_path):
    assert "Score" in page_texts(box_of(tmp_path, plain(62, "size: square")))[-1]


def test_low_ink_uses_a_fraction_of_the_ink(tmp_path, shipped_box):
    def ink(path):
        return 255 - np.asarray(page_image(path, dpi=40).convert("L")).mean()

    assert ink(box_of(tmp_path, shipped("lab2024", "print: {low_ink: yes}"))) < ink(shipped_box("lab2024")) / 4


def test_the_box_has_no_transparency(shipped_box):
    with pikepdf.open(shipped_box("llama")) as pdf:
        dictionaries = [one for one in pdf.objects if isinstance(one, pikepdf.Dictionary | pikepdf.Stream)]
        assert not any("/SMask" in one or "/ExtGState" in one.get("/Resources", {}) for one in dictionaries)


@pytest.mark.parametrize("text", [plain(5400), plain(2, "size: 180mm x 260mm"), plain(2, "print: {margin: 100mm}")])
def test_a_box_too_large_for_the_paper_is_a_note(tmp_path, text):
    found = checked(tmp_path, text)
    assert found["ok"] and not found["files"]
    assert [one["severity"] for one in problems(found, "box-too-large")] == ["note"]


def test_too_many_tokens_cost_only_their_own_box(tmp_path):
    found = checked(tmp_path, plain(2, "tokens: [{value: 1, count: 900, size: 25mm}]"))
    assert "for the tokens" in problems(found, "box-too-large")[0]["message"]
    (text,) = page_texts(tmp_path / "out" / "game-box.pdf")
    assert "token" not in text


@pytest.mark.parametrize(("size", "is_made"), [("poker", True), ("20mm x 25mm", False)])
def test_the_box_lists_a_leaflet_only_when_there_is_one(tmp_path, size, is_made):
    write(tmp_path / "blank.yaml", "background: red")
    cards = "cards: [{kind: llama, count: 6, layout: blank.yaml}, {kind: camel, count: 18, layout: blank.yaml}]"
    deck = write(tmp_path / "game.yaml", f"title: T\ngame: danger-llamas\nback: none\nsize: {size}\n{cards}")
    found = report("build", deck, "--only", "box", "-o", tmp_path)
    assert bool(problems(found, "no-leaflet")) != is_made
    assert ("leaflet" in all_text(tmp_path / "game-box.pdf")) == is_made


@pytest.mark.parametrize("title", ["Η Μεγάλη Λάμα", "لعبة اللاما", "लामा का खेल", "A very long name for a quiz " * 4])
def test_any_script_and_a_long_title_work(tmp_path, title):
    assert not problems(checked(tmp_path, plain(2, title=title)))


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (plain(2, title="Far too long " * 40), "text-overflow", 1),
        (plain(2, "subtitle: " + "far too long " * 40), "text-overflow", 4),
        (plain(2, title="Quiz \U0010fffd"), "missing-glyph", 1),
        (plain(2, "link: https://example.org/" + "a" * 900), "link-too-long", 4),
    ],
    ids=["title", "subtitle", "glyph", "link"],
)
def test_what_cannot_be_printed_is_reported(tmp_path, text, code, line):
    assert [one["line"] for one in problems(checked(tmp_path, text), code)] == [line]


def test_a_deck_with_other_mistakes_is_still_reported(tmp_path):
    text = """
        game: llama
        players: many
        cards: [{kind: number, colour: nope, picture: gone.png}]
        tokens: [{colour: nope}, {count: 3, size: 900mm}]
    """
    assert not checked(tmp_path, text)["ok"]
