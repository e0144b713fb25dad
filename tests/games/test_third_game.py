"""A game is one package and one folder of templates: dropped into a copy of deckgen, with no other change, it works."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT, page_texts, write

GAME = ROOT / "tests/games/third_game"
CARDS = ", ".join(f"{{kind: rank, value: {value}}}" for value in range(1, 6))


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    root = tmp_path_factory.mktemp("copy")
    for folder in ("deckgen", "templates", "fonts"):
        shutil.copytree(ROOT / folder, root / folder)
    shutil.copytree(GAME / "package", root / "deckgen/games/high_card")
    shutil.copytree(GAME / "templates", root / "templates/games/high-card")
    write(root / "high.yaml", f"title: Top Hump\ngame: high-card\ntarget: 4\nwrinkles: [lowball]\ncards: [{CARDS}]\n")
    return root


def report(root, *arguments):
    command = [sys.executable, "-m", "deckgen", *arguments, "--json"]
    return json.loads(subprocess.run(command, cwd=root, capture_output=True, check=False).stdout)


def test_it_gets_its_check(copy):
    assert [one["code"] for one in report(copy, "check", "high.yaml", "--players", "6")["problems"]] == [
        "not-enough-cards"
    ]


def test_it_gets_its_box_and_rulebook(copy):
    assert report(copy, "build", "high.yaml", "--strict")["ok"]
    box, book = (
        " ".join(" ".join(page_texts(copy / f"output/high/high-{name}.pdf")).split()) for name in ("box", "rulebook")
    )
    assert "No skill needed." in box and "2–3" in box and "leaflet" not in box
    assert "For 2 or 3 players" in book and "The highest card is 5. Play to 4 points." in book and "1 2 3 4" in book


def test_it_gets_its_playtest(copy):
    base, low = report(copy, "playtest", "high.yaml", "--players", "2", "--games", "200", "--compare")["results"]
    assert low["label"] == "lowball" and base["mean_best"] == pytest.approx(4, abs=0.2)
    assert low["mean_best"] == pytest.approx(2, abs=0.2)
