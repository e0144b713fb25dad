"""The cards, the box, the leaflet and the rulebook say the same."""

import numpy as np
import pypdfium2
import pytest

from tests.helpers import DECKS, MM, all_text, build, open_text, page_image, page_texts, problems_in, write

SPECIALS = "[{kind: llama, count: 6%s}, {kind: character, name: A, count: 18, text: Mine}]"


def with_llama(folder, more, wrinkles="[]"):
    return write(folder / "d.yaml", f"title: T\ngame: danger-llamas\nwrinkles: {wrinkles}\ncards: {SPECIALS % more}\n")


@pytest.mark.parametrize(
    ("more", "how"),
    [(", text: Spits.", "replaces"), (', text: ""', "clears"), ("", None), (', text: "{reminder} Spits."', None)],
)
def test_text_in_place_of_a_reminder_is_a_warning(tmp_path, more, how):
    found = problems_in(with_llama(tmp_path, more), "press", "reminder-overridden")
    assert [(one.severity, how in one.message, one.line) for one in found] == ([("warning", True, 4)] if how else [])


def test_a_reminder_inside_a_joke_follows_the_wrinkles(tmp_path):
    def printed(wrinkles):
        out = build(with_llama(tmp_path, ', text: "Spits. {reminder}"', wrinkles), "press")
        return " ".join(page_texts(out / "d-press.pdf", [0])[0].split())

    assert "Spits. Your run fails and you lose a random card. Also" in printed("[]")
    assert "Spits. Your run fails and you lose a random card, to whichever" in printed("[steal]")


def test_with_teams_the_box_gives_the_player_counts_that_the_rulebook_does(tmp_path):
    out = build(write(tmp_path / "d.yaml", "based_on: lab2024.yaml\nplayers: 3-8\nwrinkles: [teams]\n"), "box,rulebook")
    assert "4, 6 or 8 players" in all_text(out / "d-rulebook.pdf")
    assert "4, 6 or 8" in all_text(out / "d-box.pdf") and "3–8" not in all_text(out / "d-box.pdf")


def test_the_leaflet_makes_the_unused_pile_as_the_rulebook_does(shared_build):
    out = shared_build(DECKS / "pub-night.yaml", "--only", "rulebook", "--strict")
    assert "set aside (characters and Blot Lords) into" in all_text(out / "pub-night-rulebook.pdf")
    with pypdfium2.PdfDocument(out / "pub-night-leaflet.pdf") as pdf:
        leaflet = " ".join(pdf[0].get_textpage().get_text_range().split())
    assert "in order of choice: characters and Blot Lords" in leaflet
    assert "Spare plain cards are the unused pile" in leaflet


@pytest.mark.parametrize("more", ["", ", low_ink: yes, sides: fold"])
def test_a_rules_card_that_the_box_lists_is_on_the_home_sheets(tmp_path, more):
    out = build(write(tmp_path / "d.yaml", f"based_on: llama.yaml\nprint: {{rules_card: yes{more}}}\n"), "box,sheets")
    assert "rules card" in all_text(out / "d-box.pdf")
    assert all_text(out / "d-sheets.pdf").count("Your turn") == 1


def test_the_credits_claim_only_this_editions_rulings(shipped_build):
    text = all_text(shipped_build("llama") / "llama-rulebook.pdf")
    credits = text[text.index("Credits") : text.index("Made with")]
    assert "swap" not in credits and all(ruling in credits for ruling in ("reshuffled", "who starts", "share the win"))


def test_a_narrowed_title_shows_on_a_low_ink_box(tmp_path):
    text = "title: Rindfleischetikettierungsspiele\nsize: mini\nprint: {low_ink: yes}\ncards: [{name: A, count: 54}]\n"
    box = build(write(tmp_path / "d.yaml", text), "box") / "d-box.pdf"
    page = np.asarray(page_image(box, dpi=254).convert("L"))
    with open_text(box) as pdf:
        initials = [one for one in pdf.pages[0].chars if one["text"] == "R"]
    assert len(initials) >= 4
    for letter in initials:
        left, top, right, bottom = (round(letter[side] / MM * 10) for side in ("x0", "top", "x1", "bottom"))
        assert page[top:bottom, left:right].min() < 100
