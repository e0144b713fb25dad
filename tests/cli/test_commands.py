import subprocess
import sys

import pikepdf
import pytest

from tests.helpers import DECKS, build, problems, problems_in, report, run, write

QUIZ = "title: Pub quiz\ncards:\n  - {name: Round one, text: Name three camelids., count: 2}\n"


def test_the_smallest_deck_builds_into_output_under_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = report("build", write(tmp_path / "quiz/deck.yaml", QUIZ))
    assert found["cards"] == [{"name": "Round one", "kind": "", "text": "Name three camelids.", "count": 2}]
    assert (found["ok"], found["card_count"], problems(found)) == (True, 2, [])
    assert "output/quiz/quiz-press.pdf" in found["files"] and all(
        (tmp_path / name).is_file() for name in found["files"]
    )


def test_every_problem_comes_in_one_run_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    deck = f"""
        title: Faulty
        game: danger-llamas
        wrinkles: [blot-lrod]
        size: pokre
        cards:
          - {{kind: llama, count: six}}
          - {{kind: character, name: A, picture: gone.jpg}}
          - {{kind: character, name: B, text: {"word " * 400}}}
    """
    result = run("build", write(tmp_path / "d.yaml", deck).name)
    errors = [line.split(":")[:2] for line in result.stderr.splitlines() if ": error: " in line]
    assert errors == [["d.yaml", line] for line in "34678"]
    assert result.stderr.count("\n  hint: ") >= 5
    assert (result.exit_code, result.stdout) == (1, "") and not (tmp_path / "output").exists()


def test_check_shows_the_deal_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("check", DECKS / "lab2024.yaml")
    assert [line.split()[0] for line in result.stdout.splitlines() if line.startswith("  ")] == ["Players", *"3456"]
    assert "at most 6 players" in result.stdout and result.exit_code == 0 and not list(tmp_path.iterdir())


def test_flags_ask_what_if_without_editing_the_deck():
    found = report("check", DECKS / "lab2024.yaml", "--players", "9", "--wrinkle", "camel")
    assert [problem["code"] for problem in problems(found)] == ["not-enough-special"] and not found["ok"]
    assert report("check", DECKS / "lab2024.yaml", "--players", "9", "--wrinkle", "none")["ok"]


@pytest.mark.parametrize("back", ["none", "general"])
def test_a_game_whose_backs_can_be_told_apart_is_an_error(tmp_path, back):
    cards = "".join(f"  - {{kind: number, value: {value}, count: 8}}\n" for value in range(1, 7))
    deck = write(
        tmp_path / "d.yaml", f"title: T\ngame: llama\ncards:\n{cards}  - {{kind: llama, count: 8, back: {back}}}\n"
    )
    assert [problem.line for problem in problems_in(deck, "press", "backs-differ")] == [10]


@pytest.mark.parametrize(
    "flags",
    [["--only", "pres"], ["--paper", "a44"], ["--players", "many"], ["--nope"], ["--only", "box", "--cards", "*"]],
)
def test_a_wrong_command_line_exits_with_2(tmp_path, flags):
    assert run("build", DECKS / "lab2024.yaml", "-o", tmp_path, *flags).exit_code == 2


def test_a_missing_deck_is_a_problem_with_a_json_form(tmp_path):
    assert run("build", tmp_path / "gone.yaml").exit_code == 1
    assert [problem["code"] for problem in report("check", tmp_path / "gone.yaml")["problems"]] == ["missing-file"]


def test_dates_follow_source_date_epoch_and_ids_follow_content(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    ids = set()
    for text in (QUIZ, QUIZ.replace("three", "four")):
        with pikepdf.open(build(write(tmp_path / "q.yaml", text), "press") / "q-press.pdf") as pdf:
            assert str(pdf.docinfo.CreationDate).startswith("D:19700102")
            ids.add(bytes(pdf.trailer.ID[0]))
    assert len(ids) == 2


def test_help_loads_no_heavy_library():
    program = (
        "import sys; from deckgen.cli import commands; commands(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "playtest" in said and not {"reportlab", "PIL", "yaml", "flask", "rich", "jinja2"} & set(said)


def test_a_console_that_cannot_show_a_name_does_not_crash(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    deck = write(tmp_path / "q.yaml", QUIZ.replace("Pub", "Łódź"))
    done = subprocess.run([sys.executable, "-m", "deckgen", "check", deck], capture_output=True, check=True)
    assert b"quiz: 2 cards" in done.stdout
