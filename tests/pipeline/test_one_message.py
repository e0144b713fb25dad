"""A line that is at fault for many cards is reported once."""

import pytest

from tests.draw.cards import checked
from tests.helpers import problems, report, write

CARDS = [{"name": f"Card {number}"} for number in range(55)]
PLACE = "right: 6mm, top: 30mm, height: 14mm"


@pytest.mark.parametrize(
    ("parts", "code", "line"),
    [
        (f"name: {{text: $name, align: left, left: 1mm, {PLACE}}}", "outside-safe-area", 3),
        (f"name: {{text: $name, align: left, left: -5mm, {PLACE}}}", "text-off-card", 3),
        (f"name: {{text: $name, size: 4pt, left: 6mm, {PLACE}}}", "small-type", 3),
        (f"name: {{text: $name, left: 6mm, {PLACE},\n         colour: cream}}", "low-contrast", 4),
        (
            f"name: {{text: $name, left: 6mm, {PLACE}}}\n  lid: {{shape: rectangle, left: 6mm, {PLACE}}}",
            "text-hidden",
            4,
        ),
        ("name: {text: $name, left: 6mm, right: 6mm, top: 30mm, height: 1mm}", "text-overflow", 3),
        (f'name: {{text: "{{coin}} $name", left: 6mm, {PLACE}}}', "unknown-icon", 3),
        (f'name: {{text: "\\U0010fffd $name", left: 6mm, {PLACE}}}', "missing-glyph", 3),
        (f'name: {{text: $name, size: "${{initials}}px", left: 6mm, {PLACE}}}', "bad-length", 3),
        (f"name: {{text: $name, colour: $ink, left: 6mm, {PLACE}}}\ndefaults: {{ink: bleu}}", "bad-colour", 4),
    ],
)
def test_a_layouts_mistake_is_reported_at_its_line_with_a_count(tmp_path, parts, code, line):
    (problem,) = problems(checked(tmp_path, CARDS, f"background: white\nparts:\n  {parts}\n"))
    assert (problem["code"], problem["line"]) == (code, line)
    assert problem["file"].endswith("own.yaml") and "55 cards" in problem["message"]


def test_a_few_cards_own_mistakes_stay_at_those_cards(tmp_path):
    cards = [*CARDS, *({"name": f"{start} and on " * 90} for start in "ABCD")]
    found = problems(checked(tmp_path, cards, f"parts:\n  name: {{text: $name, left: 6mm, {PLACE}}}\n"))
    assert [(one["code"], one["line"]) for one in found] == [("text-overflow", line) for line in range(58, 62)]


def test_a_value_shared_by_a_list_is_reported_once(tmp_path):
    write(tmp_path / "list.csv", "Name\n" + "\n".join(card["name"] for card in CARDS))
    deck = write(tmp_path / "d.yaml", "title: T\ncards:\n  - spreadsheet: list.csv\n    colour: bleu\n")
    (problem,) = problems(report("check", deck))
    assert problem["line"] == 4 and "55 cards" in problem["message"]


def test_a_setting_that_a_built_in_layout_cannot_meet_is_reported_once(tmp_path):
    deck = write(tmp_path / "d.yaml", "based_on: lab2024.yaml\nprint:\n  safe_margin: 15mm\n")
    (problem,) = problems(report("check", deck), "outside-safe-area")
    assert problem["line"] == 3 and "54 cards" in problem["message"]


@pytest.mark.parametrize("is_emptied", [False, True])
def test_a_missing_folder_is_one_error_that_names_what_it_held(tmp_path, is_emptied):
    if is_emptied:
        (tmp_path / "art").mkdir()
    cards = "".join(f"  - {{name: Card {n}, count: 2, picture: art/{n}.png}}\n" for n in range(20))
    text = f"title: T\ncards:\n{cards}  - {{name: Z, picture: other/z.png}}\nicons: {{coin: art/coin.svg}}\n"
    folder, other = problems(report("check", write(tmp_path / "d.yaml", text)))[::-1]
    assert {folder["code"], other["code"]} == {"missing-file"} and "other/z.png" in other["message"]
    assert "art, so 21 files" in folder["message"].replace(" has no pictures", "")
    assert "coin.svg, 0.png" in folder["message"] and 'on 40 cards: "Card 0"' in folder["message"]
