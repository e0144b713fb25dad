"""Which face of a family or a collection is printed."""

import pytest

from tests.draw.cards import press_of
from tests.draw.text.font_maker import write_collection, write_face
from tests.helpers import open_text

LAYOUT = "parts:\n  a: {text: $text, font: $face, left: 6mm, right: 6mm, top: 6mm, height: 70mm}\n"


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch, tmp_path):
    monkeypatch.setenv("DECKGEN_FONT_DIRS", str(tmp_path / "system"))


def faces_printed(folder, fonts, cases):
    """For each font and text, the face of its last letter, with a / if that is slanted by us."""
    cards = [{"face": face, "text": text} for face, text in cases]
    with open_text(press_of(folder, cards, LAYOUT, f"fonts: [{', '.join(fonts)}]\n")) as pdf:
        letters = [page.chars[-1] for page in pdf.pages]
    faces = [one["fontname"].split("+")[1] + ("/" if one["matrix"][2] else "") for one in letters]
    return dict(zip(cases, faces, strict=True))


@pytest.mark.parametrize("is_collection", [False, True])
def test_bold_and_italic_keep_the_weight_and_width(tmp_path, is_collection):
    styles = ["Condensed", "Condensed Bold", "Regular", "Italic", "Bold", "Bold Italic", "Light"]
    styles += ["Black", "Black Italic", "Condensed Light"]
    files = [write_face(tmp_path / f"{number}.ttf", "Box", style) for number, style in enumerate(styles)]
    write_collection(tmp_path / "all.ttc", files)
    wanted = {
        ("Box", "A"): "Box-Regular",
        ("Box", "**A**"): "Box-Bold",
        ("Box", "***A***"): "Box-BoldItalic",
        ("Box Black", "*A*"): "Box-BlackItalic",
        ("Box Black", "**A**"): "Box-Black",
        ("Box Light", "*A*"): "Box-Light/",
        ("Box Light", "**A**"): "Box-Bold",
        ("Box Italic", "**A**"): "Box-BoldItalic",
        ("Box Condensed", "**A**"): "Box-CondensedBold",
        ("Box Condensed", "*A*"): "Box-Condensed/",
        ("Box Condensed Light", "***A***"): "Box-CondensedBold/",
    }
    assert faces_printed(tmp_path, ["all.ttc"] if is_collection else [file.name for file in files], wanted) == wanted


def test_a_variable_fonts_styles_keep_their_other_axes(tmp_path):
    axes = [("wght", 100, 400, 900), ("wdth", 75, 100, 100)]
    styles = [
        {"stylename": "Black", "location": {"wght": 900, "wdth": 100}},
        {"stylename": "Condensed", "location": {"wght": 400, "wdth": 75}},
    ]
    write_face(tmp_path / "upright.ttf", "Two", axes=axes, instances=styles)
    write_face(tmp_path / "italic.ttf", "Two", "Italic", axes=axes)
    write_face(tmp_path / "slant.ttf", "Slant", axes=[axes[0], ("slnt", -10, 0, 0)])
    write_face(tmp_path / "switch.ttf", "Switch", axes=[axes[0], ("ital", 0, 0, 1)])
    wanted = {
        ("Two", "**A**"): "Two-Regular-700",
        ("Two Black", "A"): "Two-Regular-900",
        ("Two Black", "*A*"): "Two-Italic-900",
        ("Two Condensed", "***A***"): "Two-Italic-700-75",
        ("Slant", "***A***"): "Slant-Regular-700--10",
        ("Switch", "*A*"): "Switch-Regular-400-1",
    }
    assert faces_printed(tmp_path, ["upright.ttf", "italic.ttf", "slant.ttf", "switch.ttf"], wanted) == wanted


TEXTS = {"这个门直": "SC", "這個門直接關": "TC", "すぐ直": "JP", "広沢直": "JP", "한 直": "KR"}


def collection(folder, path):
    letters = "".join(TEXTS).replace(" ", "")
    regions = ("JP", "KR", "SC", "TC")
    write_collection(path, [write_face(folder / f"{one}.ttf", f"Han {one}", characters=letters) for one in regions])


@pytest.mark.parametrize(("file", "font"), [("all.ttc", "text"), ("all.ttc", "all.ttc"), ("system/all.ttc", "text")])
def test_a_collection_gives_the_face_for_the_texts_language(tmp_path, file, font):
    collection(tmp_path, tmp_path / file)
    wanted = {(font, text): f"Han{region}-Regular" for text, region in TEXTS.items()}
    assert faces_printed(tmp_path, [] if "system" in file else [file], wanted) == wanted


@pytest.mark.parametrize(("others", "face"), [([], "HanJP-Regular"), (["这个", "门", "这"], "HanSC-Regular")])
def test_characters_that_languages_share_follow_the_deck_unless_a_face_is_named(tmp_path, others, face):
    collection(tmp_path, tmp_path / "all.ttc")
    cases = [("text", "直"), ("Han TC", "直"), *(("text", text) for text in others)]
    assert list(faces_printed(tmp_path, ["all.ttc"], cases).values())[:2] == [face, "HanTC-Regular"]
