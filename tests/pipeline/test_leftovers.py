"""Nothing old in the output folder gets sent by mistake."""

import re
import shutil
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


@pytest.mark.parametrize("how", ["another deck", "manifest moved", "killed"])
def test_other_files_in_a_folder_to_send_are_named(tmp_path, how):
    out = build(
        deck(tmp_path, "Ana Cy" if how == "killed" else "Ana Ben Cy", "old" if how == "another deck" else "q"), "images"
    )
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


@pytest.mark.parametrize("advice", ["delete", "build"])
def test_after_a_change_of_shop_the_advice_clears_the_warning(tmp_path, advice):
    out = build(deck(tmp_path, "Ana"), "press,images")
    path = deck(tmp_path, "Ana", more="")
    (warning,) = stale(path)
    if advice == "delete":
        assert "delete it" in warning["hint"]
        shutil.rmtree(warning["file"])
    else:
        build(path, re.search(r"--only (\w+)", warning["hint"])[1])
    assert stale(path) == [] and (out / "images").exists() == (advice == "build")


def test_a_file_that_cannot_be_made_again_is_to_be_deleted(tmp_path):
    build(deck(tmp_path, "Ana", more="tokens: [{value: 1}]\n"), "tokens")
    assert [one["hint"] for one in stale(deck(tmp_path, "Ana", more=""))] == ["do not print it: delete it"]


def test_editing_the_rulebook_or_a_file_it_includes_outdates_only_the_rulebook(tmp_path):
    write(tmp_path / "rules.md", '# Rules\n\n{% include "part.md" %}\n')
    write(tmp_path / "part.md", "Take turns.\n")
    path = deck(tmp_path, "Ana", more="rulebook: rules.md\n")
    assert stale(path) == stale(path, "--only", "proof") == []
    write(tmp_path / "part.md", "Do not take turns.\n")
    assert [Path(one["file"]).name for one in stale(path, "--only", "proof")] == ["q-booklet.pdf", "q-rulebook.pdf"]
    assert stale(path, "--only", "rulebook") == []
