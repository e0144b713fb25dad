import json
import re
import shlex
from pathlib import Path

import pdfplumber
import pytest

from deckgen.games.danger_llamas.rules import WRINKLES
from tests.helpers import DECKS, ROOT, run

LAB = str(DECKS / "lab2024.yaml")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["lab2024", "pub-night", "llama"])
def test_json_has_the_promised_shape_and_repeats(name):
    arguments = ("playtest", str(DECKS / f"{name}.yaml"), "--games", "10", "--seed", "7", "--json")
    printed = run(*arguments).stdout
    report = json.loads(printed)
    assert (report["seed"], report["files"], printed) == (7, [], run(*arguments).stdout)
    for result in report["results"]:
        assert result.keys() >= {"players", "wrinkles", "bots", "games", "mean_rounds", "win_share", "stalled"}
        assert (len(result["win_share"]), sum(result["win_share"])) == (result["players"], pytest.approx(1))
        low, high = result["intervals"]["mean_rounds"]
        assert low <= result["mean_rounds"] <= high
    assert not Path("output").exists()


def test_compare_prints_findings_and_writes_one_page():
    result = run("playtest", LAB, "--compare", "--players", "4", "--games", "40")
    assert result.exit_code == 0
    with pdfplumber.open("output/lab2024/lab2024-playtest.pdf") as pdf:
        (page,) = pdf.pages
        for text in (result.stdout, page.extract_text()):
            assert all(words in text for words in ("base game", "all together", "ids go higher", "These are bots"))


def test_the_page_holds_every_wrinkle_even_after_one_game():
    flags = [f"--wrinkle={name}" for name in WRINKLES]
    result = run("playtest", LAB, "--compare", "--games", "1", "-o", "here", "--json", *flags)
    assert json.loads(result.stdout)["files"] == [str(Path("here/lab2024-playtest.pdf"))]
    assert "Infinity" not in result.stdout
    with pdfplumber.open("here/lab2024-playtest.pdf") as pdf:
        assert all(0 < word["top"] < word["bottom"] < pdf.pages[0].height for word in pdf.pages[0].extract_words())


def test_a_deck_that_cannot_be_played_is_refused():
    result = run("playtest", LAB, "--players", "9")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "not enough Safety Steves" in result.stderr
    Path("quiz.yaml").write_text("title: Quiz\ncards: [{name: One}]", encoding="utf-8")
    assert "no game for bots to play" in run("playtest", "quiz.yaml").stderr


@pytest.mark.parametrize("flags", [("--games", "0"), ("--wrinkle", "stael"), ("-o", "here")])
def test_a_wrong_command_line_exits_with_2(flags):
    assert run("playtest", LAB, *flags).exit_code == 2


def test_compare_keeps_a_different_file_that_was_in_its_way():
    page = Path("lab2024-playtest.pdf")
    page.write_bytes(b"my notes")
    result = run("playtest", LAB, "--compare", "--players", "3", "--games", "1", "-o", ".")
    (kept,) = Path("kept").iterdir()
    assert kept.read_bytes() == b"my notes" and str(kept) in result.stderr
    assert page.read_bytes().startswith(b"%PDF")


def test_a_folder_that_cannot_be_written_is_a_problem():
    Path("taken").write_text("a file", encoding="utf-8")
    result = run("playtest", LAB, "--compare", "--players", "3", "--games", "2", "-o", "taken")
    assert result.exit_code == 1
    assert "cannot write" in result.stderr


def test_the_command_and_the_docs_name_every_wrinkle_and_option():
    docs, printed = (ROOT / "docs/wrinkles.md").read_text(encoding="utf-8"), run("wrinkles").stdout
    for spec in WRINKLES.values():
        for word in (spec.name, *(word for option in spec.options for word in (option.name, *option.choices))):
            assert word in printed
            assert f"`{word}`" in docs


def test_the_docs_list_every_problem_code():
    docs = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "deckgen/games").rglob("*.py"))
    found = re.findall(r'"(?:error|warning|note)",\s+"([a-z-]+)"|"((?:not-enough|too-many)-[a-z-]+)"', source)
    assert len(found) > 20
    assert [code for code in map("".join, found) if f"`{code}`" not in docs] == []


def test_the_measured_table_is_current():
    """Its last row depends on every wrinkle, and a trial is the same with or without --compare."""
    docs = (ROOT / "benchmarks/README.md").read_text(encoding="utf-8")
    command = re.search(r"^deckgen (playtest decks/lab2024.yaml --compare .*--games.*)$", docs, re.MULTILINE)[1]
    printed = run(*(LAB if word.endswith(".yaml") else word for word in shlex.split(command.replace("--compare", ""))))
    rows = [re.findall(r"[\d.%]+ ±[\d.]+", line) for line in printed.stdout.splitlines()]
    documented = [re.findall(r"[\d.%]+ ±[\d.]+", line) for line in docs.splitlines() if "| all together" in line]
    assert [row for row in rows if len(row) == 6] == documented
