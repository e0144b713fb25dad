"""Nothing old in the output folder gets sent by mistake."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import build, problems, report, write


def deck(folder, names, stem="q", more="print: {shop: makeplayingcards}\n"):
    cards = "".join(f"  - {{name: {name}}}\n" for name in names.split())
    return write(folder / f"{stem}.yaml", f"title: Quiz\nback: none\n{more}cards:\n{cards}")


def stale(path, *flags):
    return problems(report("build", path, "-o", path.parent / "out", *flags), "stale-file")


KILLED_BUILD = """
import os, sys, deckgen
real = os.replace
def replace(source, target):
    real(source, target)
    if str(target).endswith(sys.argv[3]):
        os._exit(9)
os.replace = replace
deckgen.build(sys.argv[1], sys.argv[2], only=["press", "images"])
"""


def killed_after(path, ending):
    command = [sys.executable, "-c", KILLED_BUILD, path, path.parent / "out", ending]
    assert subprocess.run(command, check=False).returncode == 9


@pytest.mark.parametrize("how", ["manifest moved", "killed"])
def test_other_files_in_a_folder_to_send_are_named(tmp_path, how):
    out = build(deck(tmp_path, "Ana Cy" if how == "killed" else "Ana Ben Cy"), "images")
    if how == "manifest moved":
        (out / "manifest.json").unlink()
    elif how == "killed":
        killed_after(deck(tmp_path, "Ana Ben Cy"), "003-cy.png")
    write(out / "images/.DS_Store", "")
    path = deck(tmp_path, "Ana Cy")
    assert not report("build", path, "-o", out, "--only", "images", "--strict")["ok"]
    (warning,) = (one for one in stale(path, "--only", "images") if one["file"].endswith("images"))
    assert warning["message"].endswith(": images/fronts/002-ben.png, images/fronts/003-cy.png")


def test_a_file_that_a_killed_build_replaced_is_out_of_date(tmp_path):
    build(deck(tmp_path, "Ana", more=""), "press")
    killed_after(deck(tmp_path, "Ben", more=""), "q-press.pdf")
    assert [Path(one["file"]).name for one in stale(deck(tmp_path, "Ana", more=""), "--only", "sheets")] == [
        "q-press.pdf"
    ]


def names_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.suffix != ".json")


def test_another_decks_images_are_removed_but_its_other_files_stay(tmp_path):
    out = build(deck(tmp_path, "Ana Ben Cy", "old"), "images,sheets")
    assert stale(deck(tmp_path, "Dee"), "--only", "images") == []
    assert names_in(out / "images/fronts") == ["001-dee.png"] and (out / "old-sheets.pdf").exists()


def test_trying_another_shop_leaves_nothing_of_it(tmp_path):
    path = deck(tmp_path, "Ana", more="")
    out = build(path, "press,images", "--shop", "makeplayingcards")
    build(path, "proof")
    assert (out / "images/cards.csv").exists()
    build(path, "press", "--strict")
    assert names_in(out) == ["kept", "q-order.txt", "q-press.pdf", "q-proof.png"]


def test_editing_the_rulebook_or_a_file_it_includes_outdates_only_the_rulebook(tmp_path):
    write(tmp_path / "rules.md", '# Rules\n\n{% include "part.md" %}\n')
    write(tmp_path / "part.md", "Take turns.\n")
    path = deck(tmp_path, "Ana", more="rulebook: rules.md\n")
    out = build(path, "press,rulebook")
    build(path, "sheets")
    assert (out / "q-rulebook.pdf").exists()
    write(tmp_path / "part.md", "Do not take turns.\n")
    assert stale(path, "--only", "sheets") == []
    assert names_in(out) == ["q-order.txt", "q-press.pdf", "q-sheets.pdf"]


def test_a_new_picture_under_the_old_name_outdates_the_cards(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'
    write(tmp_path / "a.svg", svg.format(3))
    out = build(path := write(tmp_path / "q.yaml", "title: Q\ncards: [{name: A, picture: a.svg}]\n"), "sheets")
    write(tmp_path / "a.svg", svg.format(6))
    build(path, "press")
    assert not (out / "q-sheets.pdf").exists()
