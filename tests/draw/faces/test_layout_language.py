import pytest

from tests.draw.cards import characters, checked, colour_at, in_mm, press_of
from tests.helpers import DECKS, page_texts, problems, run

RED, WHITE = (255, 0, 0), (255, 255, 255)
TEXT_BOX = "left: 6mm, right: 6mm, top: 6mm, height: 30mm"


def test_what_touches_the_edge_runs_on_into_the_bleed(tmp_path):
    layout = 'parts:\n  band: {shape: rectangle, fill: "#ff0000", left: 0mm, width: 50%, bottom: 0mm, height: 10%}\n'
    press = press_of(tmp_path, [{"id": "a"}], layout)
    inside, outside = [(-2.8, 91.7), (31.5, 80.3)], [(32, 85), (10, 79.7)]
    assert [colour_at(press, *point) for point in inside + outside] == [RED, RED, WHITE, WHITE]


def test_fields_fill_templates_and_empty_lines_are_left_out(tmp_path):
    layout = f'parts:\n  a: {{text: "$name costs $$$price\\n$role\\n${{home town}}, $deck_title", {TEXT_BOX}}}\n'
    press = press_of(tmp_path, [{"name": "Tea", "price": "3", "Home-Town": "Leeds"}], layout)
    assert page_texts(press) == ["Tea costs $3\nLeeds, Test"]


def test_a_star_in_a_field_cannot_pair_with_the_layouts(tmp_path):
    press = press_of(tmp_path, [{"name": "5*"}], f'parts:\n  a: {{text: "*$name*", {TEXT_BOX}}}\n')
    assert [(c["text"], c["fontname"][-6:]) for c in characters(press)] == [("5", "Italic"), ("*", "Italic")]


def test_parts_and_cases_switch_on_fields(tmp_path):
    layout = f"""
        defaults: {{word: plain}}
        cases: [{{only_if: role, word: fancy}}]
        parts:
          a: {{text: A $word, only_if: role, {TEXT_BOX}}}
          b: {{text: B $word, unless: role, {TEXT_BOX}}}
    """
    assert page_texts(press_of(tmp_path, [{"role": "x"}, {"id": "y"}], layout)) == ["A fancy", "B plain"]


def test_a_case_on_a_field_that_no_card_has_is_a_warning(tmp_path):
    layout = f"cases: [{{only_if: nmae, word: x}}]\nparts:\n  a: {{text: $name $word, {TEXT_BOX}}}\n"
    assert [one["hint"] for one in problems(checked(tmp_path, [{"name": "A"}], layout))] == ['did you mean "name"?']


def test_a_part_turns_clockwise_about_its_middle(tmp_path):
    layout = "parts:\n  a: {text: AB, rotate: 90, left: 10mm, top: 30mm, width: 40mm, height: 10mm}\n"
    first, second = characters(press_of(tmp_path, [{"id": "a"}], layout))
    assert first["top"] < second["top"] and in_mm(first["x0"]) == pytest.approx(30, abs=3)


def test_designed_for_scales_fixed_lengths_with_the_card(tmp_path):
    layout = f"designed_for: 50mm x 50mm\nparts:\n  a: {{text: A, size: 10pt, {TEXT_BOX}}}\n"
    (letter,) = characters(press_of(tmp_path, [{"id": "a"}], layout, "size: 100mm x 150mm\n"))
    assert letter["size"] == pytest.approx(20, abs=0.01)


def test_a_bad_value_is_blamed_on_the_card_that_gave_it(tmp_path):
    found = checked(
        tmp_path, [{"name": "A"}, {"name": "B", "colour": "gren"}, {"picture": "art/camel.svg", "focus": "top"}]
    )
    assert [(one["code"], one["line"]) for one in problems(found)] == [("bad-colour", 4), ("bad-focus", 5)]
    assert problems(found)[0]["hint"] == 'did you mean "green"?'


def test_the_example_deck_builds_with_its_own_layout(tmp_path):
    assert run("build", DECKS / "planets/deck.yaml", "-o", tmp_path, "--strict").exit_code == 0
    assert "Mercury\nDiameter 4,879 km\nYear 88 days" in page_texts(tmp_path / "planets-press.pdf")[0]


def test_text_that_runs_into_other_text_is_a_warning_but_a_shadow_is_not(tmp_path):
    layout = f"parts:\n  a: {{text: $name, {TEXT_BOX}}}\n  b: {{text: $%s, {TEXT_BOX}}}\n"
    (problem,) = problems(checked(tmp_path, [{"name": "Ana", "role": "Boss"}], layout % "role"))
    assert 'runs into the part "b"' in problem["message"]
    assert problems(checked(tmp_path, [{"name": "Ana"}], layout % "name")) == []


def test_moving_an_inherited_part_keeps_the_others_still(tmp_path):
    layout = """
        based_on: character
        parts:
          name: {text: $name, left: 6mm, right: 6mm, top: 63%, height: 10%, size: 16pt, shrink_to: 9pt, colour: auto}
          role: {text: $role, only_if: role, left: 6mm, right: 6mm, top: 73%, height: 6%, size: 9pt}
    """
    cards = [{"name": "Ana"}, {"name": "Bo", "role": "Boss", "text": "Makes tea.", "power": "Peek at a card."}]
    assert problems(checked(tmp_path, cards, layout)) == []
    press = press_of(tmp_path, cards, layout)
    assert [colour_at(press, 7, 61, index) for index in (0, 1)] == [(42, 27, 51)] * 2  # the plate, behind the name
