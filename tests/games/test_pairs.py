"""Pairs: each face twice, and backs that look the same whichever way they lie."""

import pytest
from PIL import Image, ImageChops, ImageDraw

import deckgen
from tests.helpers import all_text, build, page_image, problems_in, write


def pairs(folder, more="", people="Name\nAna\nBen\n", cast="{fill_up_to: 2, editions_under: 0}"):
    picture = Image.new("RGB", (900, 900), "navy")
    ImageDraw.Draw(picture).ellipse((300, 300, 599, 599), "gold")
    picture.save(folder / "round.png")
    ImageDraw.Draw(picture).rectangle((150, 150, 180, 180), "white")
    picture.save(folder / "marked.png")
    write(folder / "people.csv", people)
    keys = "title: T\ngame: pairs\ncards: [{spreadsheet: people.csv, kind: person}]\n"
    keys += f"people: {cast}\n"
    return write(folder / "deck.yaml", keys + (more if "size" in more else f"size: 60mm x 60mm\n{more}"))


def test_the_printed_back_with_a_lopsided_logo_is_the_same_at_each_turn(tmp_path):
    press = next(build(pairs(tmp_path, "logo: marked.png\nprint: {crop_marks: no}"), "press").glob("*-press.pdf"))
    back = page_image(press, 1, 200).resize((60, 60), Image.Resampling.BOX)
    assert max(ImageChops.difference(back, back.rotate(90)).tobytes()) < 60
    assert len(set(back.tobytes())) > 100


@pytest.mark.parametrize(
    ("more", "is_marked"),
    [("back: round.png", False), ("print: {low_ink: yes}", False), ("back: marked.png", True), ("size: poker", True)],
)
def test_a_back_that_shows_its_way_up_stops_the_print(tmp_path, more, is_marked):
    found = problems_in(pairs(tmp_path, more), "sheets", "back-turns")
    assert [problem.severity for problem in found] == (["error"] if is_marked else [])


def test_a_face_on_other_than_two_tiles_stops_the_print(tmp_path):
    (problem,) = problems_in(pairs(tmp_path, people="Name,Count\nAna,\nBen,3\n"), "sheets", "unmatched-face")
    assert (problem.line, problem.severity) == (3, "error")
    assert '"Ben" is on 3 tiles' in problem.message


def test_a_family_of_four_has_eighteen_different_pairs_and_a_newcomer_changes_no_other(tmp_path):
    def tiles(names):
        deck = pairs(tmp_path, people="\n".join(["Name", *names]), cast="{}")
        return {(card.name, card.get("edition"), card.get("colour")) for card in deckgen.load(deck).cards}

    before = tiles("ABCD")
    assert len(before) == 18
    assert not problems_in(tmp_path / "deck.yaml", "sheets", "unmatched-face")
    assert {name for name, *_ in tiles("ABCDE") - before} == {"E"}


def test_the_rules_speak_of_hats_only_where_a_face_has_several(tmp_path):
    for editions in ("[]", "[royal]"):
        deck = pairs(tmp_path, cast=f"{{fill_up_to: 2, editions: {editions}}}")
        rules = all_text(next(build(deck, "rulebook").glob("*-rulebook.pdf")))
        assert ("same hat" in rules) == (editions != "[]")
