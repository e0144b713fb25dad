"""Hanging list items and soft hyphens."""

import pytest

from tests.draw.cards import characters, checked, press_of
from tests.helpers import page_texts, problems


def layout(more="", width=35):
    return f"parts:\n  a: {{text: $text, size: 10pt, left: 6mm, width: {width}mm, top: 6mm, height: 70mm, {more}}}\n"


def line_starts(path):
    starts = {}
    for letter in characters(path):
        starts.setdefault(round(letter["top"]), letter["x0"])
    return list(starts.values())


@pytest.mark.parametrize("marker", ["- ", "12. ", "• ", "  - "])
def test_a_list_items_lines_start_after_its_marker(tmp_path, marker):
    cards = [{"text": f"Do:\n{marker}Xylophones must be played twice\nThen every player rests a while"}]
    press = press_of(tmp_path, cards, layout("hang: yes"))
    edge, item, wrapped, *after = line_starts(press)
    assert wrapped == pytest.approx(next(one["x0"] for one in characters(press) if one["text"] == "X"), abs=0.02)
    assert wrapped > edge + 4 and [item, *after] == pytest.approx([edge] * 3, abs=0.02)
    assert line_starts(press_of(tmp_path, cards, layout("align: left"))) == pytest.approx([edge] * 5, abs=0.02)


def test_a_sum_is_not_a_list_item(tmp_path):
    press = press_of(tmp_path, [{"text": "-1 to every roll that is made at night"}], layout("hang: yes"))
    assert len(line_starts(press)) == 2 and len({round(start) for start in line_starts(press)}) == 1


WORD = [{"text": "Donau\xaddampf\xadschiff\xadfahrt ab\xadwärts"}]


def test_a_soft_hyphen_shows_only_where_the_line_breaks(tmp_path):
    assert page_texts(press_of(tmp_path, WORD, layout("align: left", 27))) == ["Donaudampf-\nschifffahrt ab-\nwärts"]
    assert page_texts(press_of(tmp_path, WORD, layout("align: left", 40))) == ["Donaudampfschifffahrt\nabwärts"]


@pytest.mark.parametrize("width", [9, 13, 23, 24])
def test_the_hyphen_stays_inside_the_part(tmp_path, width):
    assert problems(checked(tmp_path, WORD, layout(width=width)), "word-split") == []
    press = press_of(tmp_path, WORD, layout("align: left", width))
    assert max(letter["x1"] for letter in characters(press)) <= (3 + 6 + width) * 72 / 25.4 + 0.01


def lines_of(tmp_path, text, width):
    return page_texts(press_of(tmp_path, [{"text": text}], layout("align: left, shrink_to: 10pt", width)))[0].split(
        "\n"
    )


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("Sicherheitsbeauftragte", 23, ["Sicherheits-", "beauftragte"]),
        ("**Sicher**heitsbeauftragte, ja", 23, ["Sicherheits-", "beauftragte,", "ja"]),
        ("Michaelis–Menten", 26, ["Michaelis–", "Menten"]),
        ("Characters", 16, ["Charac-", "ters"]),
        ("достопримечательность", 27, ["достопримеча-", "тельность"]),
        ("someone@laboratory.example.org", 23, ["someone", "@laboratory", ".example.org"]),
    ],
)
def test_a_word_too_long_for_its_line_breaks_where_a_reader_expects(tmp_path, text, width, lines):
    assert lines_of(tmp_path, text, width) == lines


def test_a_web_address_gains_no_hyphen(tmp_path):
    address = "https://example.org/averylongpathwithnowheretobreak"
    lines = lines_of(tmp_path, address, 23)
    assert len(lines) > 3 and "".join(lines) == address


def test_thai_gains_no_hyphen_and_keeps_its_vowels_with_their_consonants(tmp_path):
    lines = lines_of(tmp_path, "เวลาเราไปโรงอาหารเราจะเอาปลามาเสมอ" * 2, 14)
    assert len(lines) > 5
    assert not any(line[-1] in "-เแโใไ" or line[0] in "ะา" for line in lines)


def printed(tmp_path, text, width):
    """The lines, and their size."""
    press = press_of(tmp_path, [{"text": text}], layout("align: left", width))
    return page_texts(press)[0].split("\n"), round(characters(press)[0]["size"], 1)


def test_thai_wraps_between_words_instead_of_shrinking(tmp_path):
    assert printed(tmp_path, "เวลาเราไปโรงอาหารเราจะเอาปลามาเสมอ", 24) == (
        ["เวลาเราไป", "โรงอาหารเราจะ", "เอาปลามาเสมอ"],
        10,
    )


def test_thai_breaks_at_its_spaces_where_that_is_enough(tmp_path):
    assert printed(tmp_path, "เวลาเราไป เราจะเอาปลา", 26) == (["เวลาเราไป", "เราจะเอาปลา"], 10)
