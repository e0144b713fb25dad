"""Trumps: the categories, the figures as people type them, and the animals that make up the numbers."""

import csv
import json
from collections import Counter
from decimal import Decimal

import pytest
from openpyxl import Workbook
from PIL import Image

import deckgen
from deckgen.base.problems import BadInput
from deckgen.edit.categories import set_categories
from deckgen.edit.starter.add_people import open_deck
from deckgen.games import GAMES
from deckgen.model.categories import decimal_marks, parse_amount
from tests.helpers import all_text, build, problems, report, run, write

FAMILY = """\
Name,Age,Steps,Tea (cups),Minutes late,Phone
Ana,41,"1,200",3 cups,5,07700 900123
Ben,9,950,0,"1,5",07700 900124
Cy,12,"12,000",1 cup,20,07700 900125
Di,44,4000,2,0,07700 900126
"""


def trumps(folder, people=FAMILY, more="categories: {Minutes late: lower}"):
    write(folder / "people.csv", people)
    return write(
        folder / "deck.yaml", f"title: T\ngame: trumps\n{more}\ncards: [{{spreadsheet: people.csv, kind: person}}]\n"
    )


def findings(deck):
    return {problem.code: problem for problem in GAMES["trumps"].check(deckgen.load(deck))}


def categories(deck):
    return {one.heading.text: one.wins for one in deckgen.load(deck).categories}


@pytest.mark.parametrize(
    ("typed", "beside", "number"),
    [
        ("1,200", "950", "1200"),
        ("1,5", "2", "1.5"),
        ("12%", "7", "12"),
        ("3 cups", "1", "3"),
        ("£1,200.50", "3", "1200.5"),
        ("1.200,5 km", "3", "1200.5"),
        ("12\u202f000", "3", "12000"),
        ("−4 °C", "3", "-4"),
        ("–4", "3", "-4"),
        ("4 (ish)", "3", "4"),
        *((typed, "1", None) for typed in ("(4)", "(£4.50)", "4-")),
        ("0,125", "3", "0.125"),
        ("1.875", "1.5", "1.875"),
        ("1,200", "1,5", None),
        ("1.200", "950", None),
        *((typed, "1", None) for typed in ("lots", "3-4", "5'11\"", "7:30", "1½", "1,2,3", "<5", "8/10")),
    ],
)
def test_a_figure_is_read_rightly_or_refused(typed, beside, number):
    points = decimal_marks([typed, beside])
    if number:
        assert parse_amount(typed, points, ",").number == Decimal(number)
    else:
        with pytest.raises(BadInput):
            parse_amount(typed, points, ",")


def test_cards_show_each_number_column_under_its_heading(tmp_path):
    deck = trumps(tmp_path, more="categories: {Minutes late: lower}\npeople: {fill_up_to: 4, editions_under: 0}")
    text = all_text(next(build(deck, "sheets").glob("*-sheets.pdf")))
    assert "Ana Runs a tight ship Minutes late Age Steps Tea (cups) 5 41 1,200 3 cups" in text
    assert "07700" not in text


@pytest.mark.parametrize("heading", ["Salary", "Gehalt", "Staff number", "Weight (confidential)", "Bonus"])
def test_a_private_column_of_a_list_prints_only_if_it_is_named(tmp_path, heading):
    book = Workbook()
    for row in (["Name", "Age", heading], ["Ana", 41, 52817], ["Ben", 9, 31906]):
        book.active.append(row)
    book.active.column_dimensions["C"].hidden = heading == "Bonus"
    book.save(tmp_path / "staff.xlsx")
    deck = "title: T\ngame: trumps\ncards: [{spreadsheet: staff.xlsx, kind: person}]\n"

    def printed(deck):
        return all_text(next(build(write(tmp_path / "deck.yaml", deck), "sheets").glob("*-sheets.pdf")))

    text = printed(deck)
    assert "Age 41" in text and "52817" not in text and heading not in text
    (note,) = problems(report("check", tmp_path / "deck.yaml"), "private-column")
    assert heading in note["message"] and note["file"].endswith("staff.xlsx")
    assert "52817" in printed(f"{deck}categories: {{{heading}: higher}}")


def test_a_column_that_the_cards_have_no_place_for_is_not_said_to_need_mapping(tmp_path):
    deck = trumps(tmp_path, "Name,Age,Power\nAna,41,Swaps seats\n", "")
    (note,) = problems(report("check", deck), "unused-columns")
    assert '"Power"' in note["message"] and "no place for it" in note["hint"]


def test_animals_make_a_family_of_four_a_game_and_stay_put_when_one_joins(tmp_path):
    def animals(people):
        cards = deckgen.load(trumps(tmp_path, people)).cards
        assert sum(bool(card.seat) for card in cards) == 12
        assert all(card.get("role") for card in cards if card.is_figure)
        return {card.name: [card.get("age"), card.get("steps")] for card in cards if card.is_figure}

    before = animals(FAMILY)
    assert findings(tmp_path / "deck.yaml") == {}
    assert all(9 <= int(age) <= 44 and 950 <= int(steps.replace(",", "")) <= 12_000 for age, steps in before.values())
    assert len({age for age, _ in before.values()}) > 4
    assert animals(FAMILY + "Ed,90,10,1,1,\n").items() < before.items()


@pytest.mark.parametrize(("people", "cards", "players"), [(5, 27, 5), (13, 26, 5), (30, 30, 6)])
def test_everybody_has_as_many_cards_with_their_own_figures_and_each_player_gets_five(tmp_path, people, cards, players):
    deck = deckgen.load(trumps(tmp_path, "Name,Age\n" + "".join(f"P{age},{age}\n" for age in range(people)), ""))
    assert (deck.card_count, deck.rules.players[-1]) == (cards, players)
    own = Counter((card.name, card.get("age")) for card in deck.cards if not card.is_figure)
    assert own.keys() == {(f"P{age}", str(age)) for age in range(people)}
    assert len(set(own.values())) == 1


def test_cards_star_each_persons_strongest_categories_and_a_newcomer_changes_no_other(tmp_path):
    def stars(people):
        cards = (card for card in deckgen.load(trumps(tmp_path, people)).cards if not card.is_figure)
        return {(card.name, card.get("edition")): (card.get("star_row"), card.get("costume")) for card in cards}

    before = stars(FAMILY)
    assert [before[name, ""][0] for name in ("Ana", "Ben", "Cy", "Di")] == ["4 of 4", "1 of 4", "3 of 4", "2 of 4"]
    anas = [award for (name, _), award in before.items() if name == "Ana"]
    assert len({costume for _, costume in anas}) == 4
    assert [row for row, _ in anas] == ["4 of 4", "2 of 4", "1 of 4", "4 of 4"]  # never her few steps
    assert before.items() < stars(FAMILY + "Ed,90,10,30,1,\n").items()


def test_a_class_of_thirty_has_thirty_costumes_each_with_its_joke_and_a_star(tmp_path):
    deck = deckgen.load(trumps(tmp_path, "Name,Age\n" + "".join(f"P{age},{age}\n" for age in range(30)), ""))
    for field in ("costume", "role"):
        assert len({card.get(field) for card in deck.cards} - {""}) == 30
    assert all(card.get("star_row") for card in deck.cards)
    assert not any(card.get("role") for card in deck.as_written.cards)  # so an edit saves no joke of ours


def test_a_costume_can_be_chosen(tmp_path):
    people = "Name,Age,Costume\nAna,40,Rock star\nBen,30,\nCy,9,%s\n"
    assert deckgen.load(trumps(tmp_path, people % "", "")).cards[0].get("costume") == "rock-star"
    (problem,) = problems(report("check", trumps(tmp_path, people % "vikng", "")), "bad-choice")
    assert (problem["line"], problem["hint"]) == (4, 'did you mean "viking"?')


def test_figures_are_made_up_only_if_asked_and_stay_put(tmp_path):
    def figures(people):
        deck = trumps(tmp_path, people, f"{asked}\nmissing_figures: make-up")
        return {(card.name, *map(card.get, "abcd")) for card in deckgen.load(deck).cards if not card.is_figure}

    asked, names = "categories: {a: higher, b: higher, c: lower, d: lower}", "Name,a\nAna,\nBen,\nCy,\nDi,\n"
    assert "missing_figures: make-up" in findings(trumps(tmp_path, names, asked))["missing-figure"].hint
    before = figures(names)
    assert len(before) == len({row[1:] for row in before}) == 4
    assert all(1 <= int(figure) <= 25 for row in before for figure in row[1:])
    assert "missing-figure" not in findings(tmp_path / "deck.yaml")
    assert before < figures(names + "Ed,\n")
    assert ("Ana", "70") in {row[:2] for row in figures("Name,a\nAna,70\nBen,90\nCy,80\nDi,\n")}
    beside_real_ones = findings(tmp_path / "deck.yaml")["missing-figure"]
    assert (beside_real_ones.severity, beside_real_ones.line) == ("warning", 5)


def test_award_cards_keep_the_persons_role(tmp_path):
    deck = trumps(tmp_path, "Name,Role,Age\nAna,Boss,40\nBen,,30\n", "")
    assert all_text(next(build(deck, "sheets").glob("*-sheets.pdf"))).count("Boss") == 4


def test_animals_have_figures_even_where_nobodys_is_a_plain_number(tmp_path):
    deck = deckgen.load(trumps(tmp_path, "Name,Bedtime\nAna,9:30\nBen,7:45\n", ""))
    assert {card.get("bedtime") for card in deck.cards if card.is_figure} == {"9:30", "7:45"}


@pytest.mark.parametrize(
    ("row", "code", "stops"),
    [
        ("Ed,,10,1,1", "missing-figure", True),
        ("Ed,old,10,1,1", "bad-figure", True),
        ("Ed,30,10,1 litre,1", "mixed-units", True),
        ('Ed,90,"20,000",9,0', "cannot-lose", False),
        ("Ed,1,10,0,60", "cannot-win", False),
    ],
)
def test_a_card_that_spoils_the_game_is_named(tmp_path, row, code, stops):
    (problem,) = findings(trumps(tmp_path, f"{FAMILY}{row},\n")).values()
    assert (problem.code, problem.line, problem.severity == "error" or bool(problem.misprint)) == (code, 6, stops)
    assert '"Ed"' in problem.message


def test_a_forms_number_questions_replace_the_starters_empty_categories(tmp_path):
    names = write(tmp_path / "names.csv", "Name\nAna\nBen\n")
    form = write(
        tmp_path / "form.csv",
        """
        ID,Your name,Age,How many cups of tea?,Phone number,Salary (private),Postcode,Wages
        1,Ana,41,3 cups,5550100,30000,10115,2500
        2,Ben,9,0,5550101,0,10117,0
        """,
    )
    for name, listed in (("later", names), ("at-once", form)):
        assert run("new", tmp_path / name, "--from", "trumps", "--list", listed).exit_code == 0
    later = tmp_path / "later" / "deck.yaml"
    assert len(categories(later)) == 5
    assert '"Ana" and "Ben"' in findings(later)["missing-figure"].message
    assert run("add", later, "--list", form).exit_code == 0
    for deck in (later, tmp_path / "at-once" / "deck.yaml"):
        assert categories(deck) == {"Age": "higher", "How many cups of tea?": "higher"}
        rows = list(csv.DictReader(deck.with_name("people.csv").read_text("utf-8-sig").splitlines()))
        assert (rows[0]["Age"], rows[0]["How many cups of tea?"]) == ("41", "3 cups")
        assert {"5550100", "30000", "10115", "2500"}.isdisjoint(rows[0].values())


def test_a_renamed_category_keeps_its_figures_and_a_removed_one_stays_in_the_list(tmp_path):
    deck = trumps(tmp_path)
    wanted = [["Minutes late", "higher"], ["Years: so far", "lower"], ["Steps", "higher"]]
    for path, (_, after) in set_categories(open_deck(deck), json.dumps(wanted)).files.items():
        path.write_bytes(after)
    assert categories(deck) == dict(wanted)
    assert (tmp_path / "people.csv").read_text("utf-8") == FAMILY.replace("Age", "Years: so far")


@pytest.mark.parametrize("game", ["trumps", "pairs"])
def test_cards_with_hats_keep_a_photos_framing(tmp_path, game):
    Image.new("RGB", (600, 600)).save(tmp_path / "ana.png")
    ana = "{kind: person, name: Ana, age: 9, picture: ana.png, crop: 0% 0% 50% 50%, cutout: round}"
    deck = deckgen.load(write(tmp_path / "deck.yaml", f"title: T\ngame: {game}\ncards: [{ana}]\n"))
    assert {bool(card.portrait and card.portrait.oval) for card in deck.cards if card.name == "Ana"} == {True}


def test_any_layout_can_have_rows(tmp_path):
    row = "rows: [Top speed, Cost in $], left: 5mm, right: 5mm, top: 5mm, height: 20mm"
    write(tmp_path / "own.yaml", f"parts:\n  row: {{text: $row_heading is $row_value, {row}}}\n")
    deck = write(tmp_path / "deck.yaml", "title: T\nlayout: own.yaml\ncards: [{top speed: 9, cost in $: 4}]\n")
    assert "Top speed is 9 Cost in $ is 4" in all_text(next(build(deck, "sheets", "--strict").glob("*-sheets.pdf")))


@pytest.mark.parametrize(
    ("old", "carried"),
    [
        ("game: trumps\ncategories: {Minutes late: lower, Steps: no}", ["Age", "Tea (cups)", "Minutes late"]),
        ("game: pairs", []),
    ],
)
def test_another_game_prints_no_figure_that_the_first_kept_off_its_cards(tmp_path, old, carried):
    write(tmp_path / "people.csv", FAMILY)
    deck = write(tmp_path / "old.yaml", f"title: T\n{old}\ncards: [{{spreadsheet: people.csv, kind: person}}]\n")
    assert run("new", tmp_path / "new", "--from", "trumps", "--people", deck).exit_code == 0
    made = deckgen.load(tmp_path / "new" / "deck.yaml")
    ana = made.people[0]
    assert [one.heading.text for one in made.categories if ana.get(one.field)] == carried
    assert made.categories and ana.get("steps") == "1,200"


def test_a_reprint_says_which_of_somebodys_cards_to_take_out(tmp_path):
    people = "Name,Age\n" + "".join(f"P{age},{age}\n" for age in range(12))
    before = build(trumps(tmp_path, people, ""), "proof") / "manifest.json"
    deck = trumps(tmp_path, people + "Ed,3\n", "")
    said = run("build", deck, "--changed-since", before, "-o", tmp_path / "again", "--only", "proof").output
    assert "P0 (silver)" in said and "P0 (gold)" not in said


def test_a_photo_to_settle_is_reported_once_for_all_of_somebodys_cards(tmp_path):
    deck = trumps(tmp_path, "Name,Age,Photo check\nAna,40,missing\nBen,30,missing\n", "")
    assert [problem["line"] for problem in problems(report("check", deck), "no-photo")] == [2, 3]


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_the_starters_headings_fit_the_smallest_cards(tmp_path, language):
    assert run("new", tmp_path / "new", "--from", "trumps", "--language", language).exit_code == 0
    deck = tmp_path / "new/deck.yaml"
    write(deck, deck.read_text("utf-8") + "\nsize: mini\n")
    assert problems(report("check", deck)) == []
