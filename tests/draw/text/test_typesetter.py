import itertools

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen.draw.text.markup import parse_markup
from tests.draw.cards import characters, checked, copied, deck_of, in_mm, press_of
from tests.draw.text.font_maker import write_font
from tests.helpers import page_image, page_texts, problems, run, write


def box(height=40, **more):
    extra = "".join(f", {key}: {value}" for key, value in {"size": "12pt", **more}.items())
    return f"parts:\n  text: {{text: $text, left: 6mm, right: 6mm, top: 10mm, height: {height}mm{extra}}}\n"


def ink(path, index=0):
    return numpy.asarray(page_image(path, index, dpi=254).convert("L")) < 128


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch, tmp_path):
    monkeypatch.setenv("DECKGEN_FONT_DIRS", str(tmp_path / "system"))


def test_eight_short_lines_shrink_to_fit_a_shallow_box(tmp_path):
    lines = [f"Line {number}" for number in range(8)]
    press = press_of(tmp_path, [{"text": "\n".join(lines)}], box(height=24))
    assert page_texts(press)[0].splitlines() == lines
    rows = numpy.flatnonzero(ink(press).any(axis=1)) / 10 - 3
    assert rows.min() >= 9.9 and rows.max() <= 34.1
    assert all(6 <= character["size"] < 12 for character in characters(press))


def test_400_words_are_an_error_naming_the_card_and_field(tmp_path):
    (problem,) = problems(checked(tmp_path, [{"name": "Short"}, {"name": "Windbag", "text": "word " * 400}]))
    assert (problem["severity"], problem["code"], problem["line"]) == ("error", "text-overflow", 4)
    assert 'the text of "Windbag"' in problem["message"]


def test_each_card_with_the_same_fault_is_told(tmp_path):
    found = checked(tmp_path, [{"name": name, "text": "word " * 400} for name in "AB"])
    assert [problem["line"] for problem in problems(found)] == [3, 4]


@pytest.mark.parametrize(
    "text", ["R&D <5", "<bBroken</b>", "{{ 7*7 }}", "$5 $name", "2 * 3", "2*3*4", "(a) \\n %s", "fi ffl"]
)
def test_text_prints_as_typed(tmp_path, text):
    assert page_texts(press_of(tmp_path, [{"text": text}], box())) == [text]
    assert not problems(checked(tmp_path, [{"text": text}], box()))


@pytest.mark.parametrize("name", ["žčýě", "Łukasz", "Nguyễn", "Δημήτρης", "Иванов", "محمد", "שרה", "प्रिया", "🦙"])
def test_names_print_and_copy_in_every_style(tmp_path, name):
    press = press_of(tmp_path, [{"text": f"{stars}{name}{stars}"} for stars in ("", "**", "*")], box())
    assert [copied(press, index) for index in range(3)] == [name] * 3
    regular, bold, italic = (ink(press, index) for index in range(3))
    assert regular.sum() > 50
    if name != "🦙":
        assert bold.sum() > regular.sum() * 1.1
        assert (italic != regular).any()


def test_right_to_left_words_run_from_the_right_inside_an_english_sentence(tmp_path):
    press = press_of(tmp_path, [{"text": "Hi אב גד ok"}], box())
    left_to_right = sorted(characters(press), key=lambda character: character["x0"])
    assert "".join(character["text"] for character in left_to_right) == "Hi דג בא ok"


def test_arabic_letters_join(tmp_path):
    columns = ink(press_of(tmp_path, [{"text": "محمد"}], box(size="30pt"))).any(axis=0)
    assert [inked for inked, _ in itertools.groupby(columns)] == [False, True, False]


def test_pairs_are_kerned(tmp_path):
    first, second = characters(press_of(tmp_path, [{"text": "AV"}], box(size="40pt")))
    assert second["x0"] < first["x1"] - 1


@pytest.mark.parametrize(
    ("text", "fonts"),
    [
        ("a **b** *c* ***d***", ["Regular", "Bold", "Italic", "BoldItalic"]),
        ("*a **b** c*", ["Italic", "BoldItalic", "Italic"]),
        ("**a *b***", ["Bold", "BoldItalic"]),
    ],
)
def test_bold_and_italic(tmp_path, text, fonts):
    found = characters(press_of(tmp_path, [{"text": text}], box()))
    assert [character["fontname"].split("-")[1] for character in found if character["text"] != " "] == fonts


@given(st.text("ab *{}\n", max_size=20))
def test_markup_removes_nothing_but_stars(text):
    assert "".join(span.text for span in parse_markup(text, ())).replace("*", "") == text.replace("*", "")


@pytest.mark.parametrize(
    "text", ["{dot}", "HH {dot} HH", "*HH{dot}HH*", "HH {dot}\n{dot} HH", "HHHHHHHHHHHHHHH {dot}H"]
)
def test_icons_keep_their_size_and_baseline_and_overlap_nothing(tmp_path, text):
    write(
        tmp_path / "dot.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="red"/></svg>',
    )
    press = press_of(tmp_path, [{"text": text}], box(), "icons: {dot: dot.svg}\n")
    pixels = numpy.asarray(page_image(press, dpi=254)).astype(int)
    red = (pixels[..., 0] > 200) & (pixels[..., 1] < 80)
    assert red.sum() == pytest.approx(text.count("{dot}") * 50**2, rel=0.06)  # 1.18 em square, with nothing over it
    rows, columns = numpy.nonzero(red)
    for character in characters(press):
        middle = (character["x0"] + character["x1"]) / 2, (character["top"] + character["bottom"]) / 2
        assert not red[round((in_mm(middle[1]) + 3) * 10), round((in_mm(middle[0]) + 3) * 10)]
    if found := characters(press):
        baseline = 94.9 - found[-1]["matrix"][5] * 25.4 / 72
        assert rows.max() / 10 - baseline == pytest.approx(0.24 * 12 * 25.4 / 72, abs=0.2)
    else:
        assert columns.mean() / 10 == pytest.approx(69.5 / 2, abs=0.2)


@pytest.mark.parametrize(
    ("name", "typed"),
    [("🔥", "{🔥}"), ("🔥", "🔥"), ("❤", "❤\ufe0f"), ("👩\u200d🔬", "👩\u200d🔬"), ("2", "{2}"), ("W/U", "{w/u}")],
)
def test_an_icon_of_any_name_is_printed(tmp_path, name, typed):
    write(tmp_path / "dot.svg", '<svg viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="red"/></svg>')
    press = press_of(tmp_path, [{"text": f"Pay {typed} or {{3}}"}], box(), f'icons: {{"{name}": dot.svg}}\n')
    assert page_texts(press)[0].split() == ["Pay", "or", "{3}"]
    assert (255, 0, 0) in {colour for _, colour in page_image(press).getcolors(10**6)}


def test_an_unknown_icon_is_an_error_and_prints_as_typed_once_accepted(tmp_path):
    cards = [{"text": "Fears {lama}."}]
    (problem,) = problems(checked(tmp_path, cards, box()))
    assert problem["severity"] == "error" and problem["hint"].startswith('did you mean "llama"?')
    accept = problem["hint"].partition("\n")[2] + "\n"
    assert page_texts(press_of(tmp_path, cards, box(), accept)) == ["Fears {lama}."]


@pytest.mark.parametrize(("character", "code"), [("王", "U+738B"), ("\U0010fffd", "U+10FFFD"), ("\x07", "U+0007")])
def test_a_character_that_no_font_has_is_an_error(tmp_path, character, code):
    (problem,) = problems(checked(tmp_path, [{"name": "Kim", "text": f"a{character}b"}]))
    assert (problem["severity"], problem["line"]) == ("error", 3)
    assert '"Kim"' in problem["message"] and code in problem["message"] and "fonts:" in problem["hint"]


@pytest.mark.parametrize("kind", ["ttf", "otf", "woff2", "variable"])
def test_the_decks_fonts_serve_layouts_and_fill_gaps(tmp_path, kind):
    write_font(tmp_path / "fonts/my.font", "王A", kind=kind)
    fonts = "fonts: [fonts/my.font]\n"
    named = press_of(tmp_path, [{"text": "A"}], box(font="Blocks", size="10mm"), fonts)
    assert ink(named).sum() == pytest.approx(40 * 70, rel=0.08)
    fallback = press_of(tmp_path, [{"text": "A王"}], box(), fonts)
    assert [(c["text"], c["fontname"].split("+")[1].split("-")[0]) for c in characters(fallback)] == [
        ("A", "NotoSans"),
        ("王", "Blocks"),
    ]


def test_a_variable_font_has_a_true_bold(tmp_path):
    write_font(tmp_path / "my.ttf", "A", kind="variable")
    press = press_of(tmp_path, [{"text": "**A**"}], box(font="my", size="10mm"), "fonts: [my.ttf]\n")
    assert ink(press).sum() == pytest.approx(80 * 70, rel=0.08)


def test_fonts_that_share_a_name_stay_apart(tmp_path):
    write_font(tmp_path / "one.ttf", "A", width=200)
    write_font(tmp_path / "two.ttf", "A", width=800)
    cards = [{"text": "A", "face": "one"}, {"text": "A", "face": "two"}]
    press = press_of(tmp_path, cards, box(font="$face", size="10mm"), "fonts: [one.ttf, two.ttf]\n")
    assert ink(press, 1).sum() == pytest.approx(4 * ink(press, 0).sum(), rel=0.1)


def test_japanese_comes_from_the_system_and_breaks_by_its_own_rules(tmp_path):
    text = "あいうえ。かきく「けこ」さ"
    write_font(tmp_path / "system/cjk.ttf", text)
    layout = box(size="12mm", shrink_to="12mm", align="left", line_height=1, height=70)
    assert page_texts(press_of(tmp_path, [{"text": text}], layout))[0].splitlines() == [
        "あいう",
        "え。かき",
        "く「け",
        "こ」さ",
    ]
    (note,) = problems(checked(tmp_path, [{"text": text}], layout), "system-font")
    assert "cjk.ttf" in note["message"]


def test_a_bad_or_unknown_font_is_an_error(tmp_path):
    write(tmp_path / "bad.ttf", "not a font")
    found = checked(tmp_path, [{"text": "A"}], box(font="Fancy"), "fonts: [bad.ttf]\n")
    assert {(problem["code"], problem["line"]) for problem in problems(found)} == {("bad-font", 5), ("unknown-font", 2)}


def test_a_word_longer_than_the_line_is_hyphenated_and_loses_nothing(tmp_path):
    word = "abcdefghij" * 7
    assert page_texts(press_of(tmp_path, [{"text": word}], box()))[0].replace("-\n", "") == word


@pytest.mark.parametrize(
    ("part", "code"),
    [
        ("left: 1mm, width: 30mm, align: left", "outside-safe-area"),
        ("left: -9mm, width: 30mm, align: left", "text-off-card"),
        ("left: 9mm, width: 30mm, size: 4pt", "small-type"),
        ("left: 9mm, width: 30mm, colour: white", "low-contrast"),
    ],
)
def test_preflight(tmp_path, part, code):
    layout = f"parts:\n  text: {{text: $text, top: 9mm, height: 9mm, {part}}}\n"
    assert [problem["code"] for problem in problems(checked(tmp_path, [{"text": "Hello"}], layout))] == [code]
    assert run("check", deck_of(tmp_path, [{"text": "Hello"}], layout), "--strict").exit_code == 1


@pytest.mark.parametrize("height", [60, 29.5])
def test_text_wholly_or_partly_under_a_later_shape_is_a_warning(tmp_path, height):
    layout = box() + f"  lid: {{shape: rectangle, fill: red, left: 0mm, right: 0mm, top: 0mm, height: {height}mm}}\n"
    assert [problem["code"] for problem in problems(checked(tmp_path, [{"text": "Hi"}], layout))] == ["text-hidden"]
