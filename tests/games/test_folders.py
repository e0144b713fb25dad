"""A game is a folder of templates, and may have a package. Dropped into a copy of deckgen, each kind works."""

import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
import yaml
from jsonschema import validate
from PIL import Image

from deckgen.games import GAMES, STARTERS
from tests.helpers import ROOT, all_text, problems

HERE = ROOT / "tests/games"
COMMANDS = """
import gc, json, sys
from click.testing import CliRunner
from deckgen.cli import commands
gc.disable()
for line in sys.stdin:
    result = CliRunner().invoke(commands, json.loads(line))
    print(json.dumps({"stdout": result.stdout, "stderr": f"{result.stderr}{result.exception!r}"}), flush=True)
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    root = tmp_path_factory.mktemp("copy")
    for folder in ("deckgen", "templates", "fonts"):
        shutil.copytree(ROOT / folder, root / folder)
    shutil.copytree(HERE / "snap", root / "templates/games/snap")
    shutil.copytree(HERE / "third_game/package", root / "deckgen/games/high_card")
    shutil.copytree(HERE / "third_game/templates", root / "templates/games/high-card")
    for name in (name for game in GAMES.values() for name in game.shipped_decks):
        (root / "decks" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "decks" / name, root / "decks" / name)
    return root


@pytest.fixture(scope="module")
def deckgen(copy):
    """Runs a command in the copy. They share one process, since most take less time than starting it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", COMMANDS], cwd=copy, **pipes) as process:

        def deckgen(*arguments):
            print(json.dumps(list(map(str, arguments))), file=process.stdin, flush=True)
            return SimpleNamespace(**json.loads(process.stdout.readline()))

        yield deckgen


@pytest.fixture
def report(deckgen):
    return lambda *arguments: json.loads(deckgen(*arguments, "--json").stdout)


@pytest.fixture(scope="module")
def snap(copy, deckgen):
    (copy / "snaps").mkdir()
    for name, colour in (("Ana Ruiz", "red"), ("Bo Lund", "blue")):
        Image.new("RGB", (900, 900), colour).save(copy / f"snaps/{name}.jpg")
    made = deckgen("new", "ours", "--from", "snap", "--photos", "snaps")
    assert "Filled up to 3 with 1 stock face." in made.stdout, made.stderr
    return copy / "ours/deck.yaml"


def test_templates_alone_go_from_new_to_a_full_build(copy, report, snap):
    text = snap.read_text("utf-8")
    validate(yaml.safe_load(text), json.loads(snap.with_name("deck.schema.json").read_bytes()))
    assert "deckgen build ours/deck.yaml" in text.replace("\\", "/") and "Sample" not in text
    assert report("build", snap)["ok"]
    press, book, box, leaflet = (
        all_text(copy / f"output/ours/ours-{name}.pdf") for name in ("press", "rulebook", "box", "leaflet")
    )
    assert [press.count(name) for name in ("Ana Ruiz", "Bo Lund", "Sample", "Wild card")] == [2, 2, 2, 1]
    assert "For 2 or 3 players" in book and "Shuffle all 7 cards." in book
    assert "Shout first." in box and "Turn a card." in leaflet


def test_templates_alone_get_checks_but_no_bots(deckgen, report, snap):
    assert [one["code"] for one in problems(report("check", snap, "--players", "4"))] == ["check-failed"]
    assert "no bots for Snap" in deckgen("playtest", snap).stderr


def test_the_help_offers_every_folder(deckgen):
    assert "Snap: Shout when two faces match." in deckgen("new", "--help").stdout


def test_the_start_page_makes_its_deck_and_the_page_shows_it(copy, open_page):
    (copy / "empty").mkdir()
    command = [sys.executable, "-m", "deckgen", "preview", "--no-open", "--port", "0"]
    with subprocess.Popen(
        command,
        cwd=copy / "empty",
        env=os.environ | {"PYTHONPATH": str(copy)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            page = open_page(address)
            page.get_by_label("Shout when two faces match").check()
            assert page.get_by_label("Title").input_value() == "Our snap"
            assert page.get_by_role("group", name="Photos").is_visible()
            page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
            page.get_by_role("button", name="Make the deck").click()
            page.get_by_text("Wild card").first.wait_for()
            assert not page.get_by_role("heading", name="The deal").is_visible()
            page.close()
        finally:
            server.terminate()
    assert "game: snap" in (copy / "empty/our-snap/deck.yaml").read_text("utf-8")


@pytest.fixture(scope="module")
def high_card(copy, deckgen):
    deckgen("new", "high", "--from", "high-card")
    return copy / "high/deck.yaml"


def test_a_package_adds_a_check(report, high_card):
    assert [one["code"] for one in report("check", high_card, "--players", "6")["problems"]] == ["not-enough-cards"]


def test_a_package_adds_to_the_rulebook(copy, report, high_card):
    assert report("build", high_card, "--strict", "--only", "box,rulebook")["ok"]
    box, book = (all_text(copy / f"output/high/high-{name}.pdf") for name in ("box", "rulebook"))
    assert "No skill needed." in box and "2–3" in box and "leaflet" not in box
    assert "For 2 or 3 players" in book and "The highest card is 5. Play to 4 points." in book and "1 2 3 4" in book


def test_a_package_adds_a_playtest(report, high_card):
    base, low = report("playtest", high_card, "--players", "2", "--games", "200", "--compare")["results"]
    assert low["label"] == "lowball" and base["mean_best"] == pytest.approx(4, abs=0.2)
    assert low["mean_best"] == pytest.approx(2, abs=0.2)


# Games use these as names, but they are ordinary words of the rest of deckgen too.
ORDINARY = {"blank", "card", "character", "number", "pairs", "Pairs", "person", "teams", "mean_rounds", "mean_turns"}


def test_no_source_outside_games_names_a_game():
    names = set(STARTERS)
    for game in GAMES.values():
        names |= {game.name, game.title, *game.kinds, *game.wrinkles, *game.choices, *game.quiet_notes}
        names |= {setting.name for setting in game.settings}
        names |= {name.removesuffix(".yaml") for name in game.shipped_decks}
        names |= {measure.key for measure in (game.simulator.measures if game.simulator else ())}
    spellings = ("[ _-]".join(map(re.escape, re.split("[ -]", name.lower()))) for name in names - ORDINARY)
    # A pattern that starts with plain letters is searched for many times faster, so each looks back afterwards.
    patterns = [re.compile(rf"{spelling}(?<![a-z_]{spelling})s?(?![a-z_]).*") for spelling in spellings]
    sources = [path for path in (ROOT / "deckgen").rglob("*") if path.suffix in (".py", ".js", ".ts", ".html", ".css")]
    outside = [path for path in sources if not path.is_relative_to(ROOT / "deckgen/games")]
    texts = {path.relative_to(ROOT): path.read_text("utf-8").lower() for path in outside}
    found = [(path, line) for path, text in texts.items() for pattern in patterns for line in pattern.findall(text)]
    assert len(sources) > 50 and found == []
