"""A built-in layout makes room for whatever the user has one of its parts print."""

import pytest

from tests.draw.cards import characters, press_of
from tests.helpers import page_image

CARD = {"name": "Ana", "role": "Chemist", "text": "Never late", "picture": "art/llama.svg"}


def printed(folder, cards, layout):
    press = press_of(folder, cards, layout)
    return [page_image(press, page, 50).tobytes() for page in range(len(cards))]


@pytest.mark.parametrize("base", ["general", "character", "special"])
@pytest.mark.parametrize(
    ("field", "part"),
    [("text", "text: {text: $own}"), ("name", "name: {text: $own}"), ("picture", "photo: {picture: $own}")],
)
def test_another_field_prints_as_the_usual_one_would(tmp_path, base, field, part):
    usual = [CARD, *({key: CARD[key] for key in CARD if key != absent} for absent in ("picture", "text"))]
    if base == "special":
        usual = [{key: card[key] for key in card if key != "role"} for card in usual]
    if (base, field) == ("character", "name"):
        del usual[1]  # its monogram is made from the name itself
    renamed = [{("own" if key == field else key): value for key, value in card.items()} for card in usual]
    expected = printed(tmp_path, usual, f"based_on: {base}\n")
    assert printed(tmp_path, renamed, f"based_on: {base}\nparts: {{{part}}}\n") == expected


@pytest.mark.parametrize("change", ["parts: {role: {text: Chemist}}", "defaults: {role: Chemist}"])
def test_so_do_fixed_words_and_defaults(tmp_path, change):
    usual = [CARD, {"name": "Ben", "role": "Chemist", "text": "Has no picture"}]
    without = [{key: card[key] for key in card if key != "role"} for card in usual]
    assert printed(tmp_path, without, f"based_on: general\n{change}\n") == printed(
        tmp_path, usual, "based_on: general\n"
    )


def test_the_users_own_tests_still_look_at_the_card(tmp_path):
    note = "note: {text: Z, unless: text, fill: white, left: 6mm, width: 9mm, top: 6mm, height: 6mm}"
    layout = f"based_on: general\nparts:\n  text: {{text: Fixed}}\n  {note}\n"
    assert "Z" in [letter["text"] for letter in characters(press_of(tmp_path, [{"name": "Ana"}], layout))]
