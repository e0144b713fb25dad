"""A person is written once, and other cards show them."""

from collections import Counter

import pytest
from PIL import Image

from deckgen.base.files import Files
from deckgen.base.hashes import digest
from deckgen.base.problems import Problems
from deckgen.model.cast import Cast, Claim
from deckgen.model.portrait import cutout_name
from deckgen.read.deck.reader import read_deck
from tests.helpers import all_text, build, page_image, problems, report, run, write

LAYOUT = """
parts:
  rank: {text: $name, left: 6mm, right: 6mm, top: 5mm, height: 6mm}
  photo: {picture: $person_picture, left: 6mm, right: 6mm, top: 12mm, height: 40mm}
  small: {picture: $person_picture, show: face, left: 6mm, width: 12mm, top: 54mm, height: 12mm}
  names: {text: "$person_name\\n$person_2_name", left: 6mm, right: 6mm, top: 68mm, height: 12mm}
"""
COURTS = """
title: T
back: none
layout: court.yaml
people: {always_on: [{rank: K}, {rank: Q}], then_on: [{rank: A}]}
cards:
  - {spreadsheet: people.csv, kind: person}
  - {for_each: {suit: [s, h, c, d], rank: [A, K, Q]}, name: $rank$suit}
"""
OWN_CARDS = "title: T\npeople: {%s}\ncards: [{spreadsheet: people.csv, kind: person}]\n"


def deck_of(folder, rows, text=COURTS, header="Name,Seat,Card"):
    write(folder / "court.yaml", LAYOUT)
    write(folder / "people.csv", "\n".join([header, *rows]) + "\n")
    return write(folder / "deck.yaml", text)


def read(*arguments, **more):
    found = Problems()
    deck = read_deck(deck_of(*arguments, **more), Files(), found)
    assert not found.fail(), list(found)
    return deck


def seated(seats):
    return [f"P{seat},{seat}," for seat in seats]


def who(deck):
    return {card.name: [one.name for one in card.people] for card in deck.cards if card.count}


def test_any_number_is_shared_evenly_and_a_newcomer_changes_only_their_own_cards(tmp_path):
    before = who(read(tmp_path, seated(range(1, 4))))
    for number in range(4, 25):
        after = who(read(tmp_path, seated(range(number, 0, -1))))
        shares = Counter(name for names in after.values() for name in names)
        assert len(shares) == number and max(shares.values()) - min(shares.values()) <= 1
        assert all(names for card, names in after.items() if card[0] != "A")
        assert all(f"P{number}" in names for card, names in after.items() if names != before[card])
        before = after
    assert [before[card][0] for card in ("Ks", "Kh", "Qs", "As")] == ["P1", "P2", "P5", "P9"]


@pytest.mark.parametrize("number", [5, 10, 14])
def test_a_leaver_changes_only_their_own_cards(tmp_path, number):
    before = who(read(tmp_path, seated(range(1, number + 1))))
    after = who(read(tmp_path, seated([1, *range(3, number + 1)])))
    assert [card for card in before if before[card] != after[card]] == [card for card in before if "P2" in before[card]]


def test_chosen_cards_are_given_and_their_holders_get_others(tmp_path):
    cards = who(read(tmp_path, [*seated(range(1, 9)), 'Ana,9,"ks, Qh"']))
    assert cards["Ks"] == cards["Qh"] == ["Ana"]
    assert len({name for names in cards.values() for name in names}) == 9
    (error,) = problems(report("check", deck_of(tmp_path, ["Ana,1,Kz"])))
    assert (error["code"], error["line"]) == ("no-such-card", 2)


def test_somebody_whom_no_card_shows_is_an_error(tmp_path):
    (error,) = problems(report("check", deck_of(tmp_path, seated(range(1, 26)))))
    assert error["code"] == "left-out" and '"P25"' in error["message"]


def test_figures_fill_up_and_keep_their_places(tmp_path):
    text = OWN_CARDS % "copies: 2, fill_up_to: 6"
    before, after = (read(tmp_path, seated(seats), text) for seats in ([1, 2, 3, 4], [1, 3, 4]))
    assert before.card_count == after.card_count == 12
    assert set(who(before)) - set(who(after)) == {"P2"}


def sets_in(folder, rows):
    deck = read(folder, rows, OWN_CARDS % "sets_of: 4, fill_up_to: 32", header="Name,Seat,Group")
    return {card.get("set"): [one.name for one in card.people] for card in deck.cards if card.get("set_seat") == "1"}


def test_a_group_keeps_to_itself_unless_it_is_tiny(tmp_path):
    rows = [*(f"{name},,x" for name in "ABCDE"), "F,,y", "G,,y", "H,,y", "I,,z", "J,,"]
    sets = {names[0]: names for names in reversed(sets_in(tmp_path, rows).values())}
    assert {*sets["A"], *sets["B"]} == {*"ABCDE"}
    assert [len(name) == 1 for name in sets["F"]] == [True, True, True, False]  # the last is a drawn figure
    assert set(sets["I"]) < {*"ABCDEFGHIJ"}


def test_sets_share_people_evenly_and_a_newcomer_changes_only_their_own(tmp_path):
    cast, seats, before = Cast(sets_of=4, fill_up_to=((32, 32),)), [], {}
    for number in range(1, 41):
        seats = cast.seating([*map(Claim, seats), Claim()]).people
        if number >= 4:
            after = sets_in(tmp_path, seated(seats))
            shares = Counter(name for names in after.values() for name in names)
            assert len(shares) == number and max(shares.values()) - min(shares.values()) <= 1
            assert {len(set(names)) for names in after.values()} == {4}
            assert len({names[0] for names in after.values()}) == min(number, len(after))
            assert all(f"P{seats[-1]}" in names for at, names in after.items() if names != before.get(at, names))
            before = after


def test_a_card_chosen_where_there_is_no_choice_is_a_warning(tmp_path):
    (warning,) = problems(report("check", deck_of(tmp_path, ["Ana,1,King"], OWN_CARDS % "copies: 2")), "unused-field")
    assert warning["line"] == 2


def test_every_card_shows_the_persons_framing_and_a_bad_photo_is_reported_once(tmp_path):
    photo = Image.new("RGB", (1600, 800), "red")
    photo.paste("blue", (800, 0, 1600, 800))
    photo.save(tmp_path / "a.png")
    header = "Name,Picture,Crop"
    press = next(build(deck_of(tmp_path, ["Ana,a.png,55% 5% 40% 70%"], header=header), "press").glob("*-press.pdf"))
    assert all_text(press).count("Ana") == 8
    colours = [colour for _, colour in page_image(press, 1, 30).getcolors(100_000)]
    assert any(blue > red + 60 for red, _, blue in colours) and not any(red > blue + 100 for red, _, blue in colours)

    photo.resize((160, 80)).save(tmp_path / "small.png")
    found = problems(report("check", deck_of(tmp_path, ["Ana,small.png,", "Ben,gone.png,"], header=header)))
    assert [(one["code"], one["line"]) for one in found] == [("low-resolution", 2), ("missing-file", 3)]


def test_a_medallion_shows_both_a_tall_hat_and_the_chin(tmp_path):
    photo = Image.new("RGBA", (900, 900))
    for colour, box in ("black", (350, 110, 550, 900)), ("red", (420, 110, 480, 140)), ("blue", (420, 670, 480, 700)):
        photo.paste(colour, box)
    photo.save(path := tmp_path / "a.png")
    (tmp_path / "cutouts").mkdir()
    photo.save(tmp_path / cutout_name(path, digest(path.read_bytes())))
    deck = deck_of(tmp_path, ["Ana,a.png,17% 11% 66% 67%,yes"], header="Name,Picture,Crop,Cutout")
    face = "{picture: $person_picture, show: face, rim: black, left: 6mm, width: 50mm, top: 9mm, height: 50mm}"
    write(tmp_path / "court.yaml", LAYOUT.partition("  photo")[0] + f"  face: {face}")
    press = next(build(deck, "press").glob("*-press.pdf"))
    colours = [colour for _, colour in page_image(press, 1, 40).getcolors(100_000)]
    assert any(blue > red + 60 for red, _, blue in colours) and any(red > blue + 100 for red, _, blue in colours)


def test_adding_people_writes_their_seats_even_in_an_empty_list(tmp_path):
    deck = deck_of(tmp_path, [], header="Name")
    for names in ("Name\nZoe\nAna\n", "Name\nBen\n"):
        assert run("add", deck, "--list", write(tmp_path / "new.csv", names)).exit_code == 0
    rows = (tmp_path / "people.csv").read_text("utf-8-sig").splitlines()
    seat = rows[0].split(",").index("Seat")
    assert [(row.split(",")[0], row.split(",")[seat]) for row in rows[1:]] == [("Zoe", "1"), ("Ana", "2"), ("Ben", "3")]


def test_seats_that_add_writes_keep_a_sorted_list_out_of_a_reprint(tmp_path):
    deck = deck_of(tmp_path, ["Zoe", "Ana", "Ben", "Dev"], header="Name")
    assert run("add", deck).exit_code == 0
    manifest = build(deck, "press") / "manifest.json"
    header, *rows = (tmp_path / "people.csv").read_text("utf-8-sig").replace("Ben", "Bea").splitlines()
    deck_of(tmp_path, sorted(rows), header=header)
    found = report("build", deck, "-o", tmp_path / "again", "--only", "press", "--changed-since", manifest)
    text = all_text(next((tmp_path / "again").rglob("*-press.pdf")))
    assert text.count("Bea") == 2 and not {"Zoe", "Ana", "Dev"} & set(text.split())
    assert problems(found, "cards-replaced")[0]["message"].count("with Ben") == 2


def test_a_deck_with_no_people_key_keeps_its_own_fields(tmp_path):
    text = "title: T\nlayout: court.yaml\ncards: [{kind: person, name: A, seat: aisle, person_name: B}]"
    (card,) = read(tmp_path, [], text).cards
    assert (card.count, card.get("seat"), card.get("person_name")) == (1, "aisle", "B")
