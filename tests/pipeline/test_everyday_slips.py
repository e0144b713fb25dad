"""Mistakes that are easy to make, and that would otherwise reach the printer unremarked."""

import os
import re
from datetime import date

from tests.helpers import build, page_texts, problems, report, run, write

LISTED = "title: T\ncards:\n  - spreadsheet: team.csv\n"


def test_edits_saved_as_a_workbook_beside_the_csv_are_noticed(tmp_path):
    deck, table = write(tmp_path / "d.yaml", LISTED), write(tmp_path / "team.csv", "Name,Joke\nAna,Old\n")
    write(tmp_path / "team.xlsx", "newer")
    assert problems(report("check", deck)) == []
    os.utime(table, (0, table.stat().st_mtime - 3600))
    (problem,) = problems(report("check", deck))
    assert problem["line"] == 3 and '"spreadsheet: team.xlsx"' in problem["hint"]


def test_names_that_are_not_names_are_warnings(tmp_path):
    write(tmp_path / "team.csv", "Name\nIMG_4821\n???\nImogen 2026\n")
    found = problems(report("check", write(tmp_path / "d.yaml", LISTED)))
    assert [(problem["code"], problem["line"]) for problem in found] == [("camera-name", 2), ("garbled-text", 3)]


def test_the_length_that_an_overflow_suggests_does_fit(tmp_path):
    joke, deck = "A rather long joke. " * 40, "title: T\ncards: [{name: A, layout: character, text: '%s'}]\n"
    (problem,) = problems(report("check", write(tmp_path / "d.yaml", deck % joke)))
    room = int(re.search(r"about (\d+) characters", problem["hint"])[1])
    assert [report("check", write(tmp_path / "d.yaml", deck % joke[:end]))["ok"] for end in (room, room + 80)] == [
        True,
        False,
    ]


def test_unpaired_bold_is_remarked_on_but_a_power_is_not(tmp_path):
    deck = write(tmp_path / "d.yaml", "title: T\ncards:\n  - text: a **slip\n  - text: 2**8 and x**2\n")
    assert [problem["line"] for problem in problems(report("check", deck), "unpaired-stars")] == [3]


def test_a_hint_pasted_with_its_quotes_is_explained(tmp_path):
    deck = write(tmp_path / "d.yaml", 'based_on: lab2024.yaml\nwrinkles: ["special-cards: {deal: random}"]\n')
    assert "no quotes" in problems(report("check", deck))[0]["hint"]


def test_a_moved_folder_is_named(tmp_path):
    deck = write(tmp_path / "d.yaml", "title: T\ncards: [{picture: photos/a.jpg}]\n")
    assert "there is no folder" in problems(report("check", deck))[0]["hint"]


def test_a_reprint_for_another_shop_is_a_warning(tmp_path):
    out = build(write(tmp_path / "d.yaml", "title: T\ncards: [{name: A}]\n"), "press", "--shop", "longpack")
    deck = write(tmp_path / "d.yaml", "title: T\ncards: [{name: A}, {name: B}]\n")
    (problem,) = problems(report("build", deck, "-o", out, "--only", "press", "--changed-since", out))
    assert "--shop longpack" in problem["hint"]


def test_a_new_deck_has_this_year_on_its_box(tmp_path):
    before = date.today().year
    run("new", tmp_path / "lab", "--for", "lab")
    said = re.search(r'^subtitle: "Lab (\d+)', (tmp_path / "lab/deck.yaml").read_text("utf-8"), re.M)
    assert before <= int(said[1]) <= date.today().year


def test_a_card_that_would_be_blank_is_a_warning(tmp_path):
    write(tmp_path / "team.csv", "Name,Picture\nA,art/camel.svg\nB,\n")
    found = report("check", write(tmp_path / "d.yaml", "layout: full-picture\n" + LISTED))
    assert [(problem["code"], problem["line"]) for problem in problems(found)] == [("blank-card", 3)]


def test_a_cell_that_only_other_rows_print_is_a_warning(tmp_path):
    write(tmp_path / "team.csv", "Name,Role,Power,Layout\nA,Boss,,character\nB,Pest,Spits twice,special\n")
    deck = write(tmp_path / "d.yaml", LISTED)
    (problem,) = problems(report("check", deck))
    assert problem["line"] == 3 and 'the role of "B"' in problem["message"]
    assert "Spits twice" in page_texts(build(deck, "press") / "d-press.pdf")[2]


def test_a_press_build_for_a_shop_that_takes_images_says_so(tmp_path):
    deck = write(tmp_path / "d.yaml", "title: T\ncards: [{name: A}]\n")
    assert problems(
        report("build", deck, "-o", tmp_path, "--only", "press", "--shop", "thegamecrafter"), "images-left-out"
    )


def test_six_kinds_fit_the_set_up_table(tmp_path):
    deck = write(tmp_path / "d.yaml", "based_on: lab2024.yaml\nwrinkles: [alpaca, camel, blot-lord, safety-steve]\n")
    rules = " ".join(page_texts(build(deck, "rulebook") / "d-rulebook.pdf", range(2, 6)))
    assert "danger special plain special special special" in " ".join(rules.split())
