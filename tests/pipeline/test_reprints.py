import shutil

import pytest

from tests.helpers import DECKS, build, page_texts, problems, report, run, write

DECK = """
    title: Quiz
    back: none
    cards:
      - {name: Apple, count: 2}
      - {name: Apricot, id: "007"}
      - {name: Banana, count: 3, text: Yellow}
"""


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    return build(write(tmp_path_factory.mktemp("first") / "q.yaml", DECK), "press,sheets").parent


@pytest.fixture
def out(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path, dirs_exist_ok=True) / "out"


def reprinted(out, text, *flags):
    full = {path.name: path.read_bytes() for path in out.iterdir() if path.is_file()}
    build(write(out.parent / "q.yaml", text), "press", *flags)
    assert {path.name: path.read_bytes() for path in out.iterdir() if path.is_file()} == full
    return [text.split()[0] for text in page_texts(out / "reprint/q-reprint-press.pdf")]


def test_cards_picks_by_name_or_id_ignoring_case(out):
    assert reprinted(out, DECK, "--cards", "AP*") == ["Apple", "Apple", "Apricot"]
    assert reprinted(out, DECK, "--cards", "007", "--cards", "banana") == ["Apricot", *["Banana"] * 3]


def test_a_pattern_that_matches_nothing_is_an_error(out):
    found = report("build", out.parent / "q.yaml", "-o", out, "--cards", "aple")
    assert [problem["hint"] for problem in problems(found)] == ['did you mean "apple"?']


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("Yellow", "Green", ["Banana"] * 3),
        ("count: 2", "count: 3", ["Apple"]),
        ("cards:", "cards:\n      - {name: Cherry}", ["Cherry"]),
    ],
)
def test_changed_since_prints_only_what_the_old_run_lacks(out, old, new, wanted):
    assert reprinted(out, DECK.replace(old, new), "--changed-since", out / "manifest.json") == wanted


@pytest.mark.parametrize(("old", "new"), [("poker", "tarot"), ("9pt", "10pt"), ("teal", "red"), ("camel", "llama")])
def test_a_change_of_layout_changes_the_cards(tmp_path, old, new):
    layout = """
        designed_for: poker
        background: teal
        parts:
          a: {text: "$name {camel}", size: 9pt, left: 9mm, right: 9mm, top: 9mm, height: 9mm}
    """
    deck = "title: Quiz\nback: none\nlayout: own.yaml\ncards: [{name: Apple}]\n"
    write(tmp_path / "own.yaml", layout)
    out = build(write(tmp_path / "q.yaml", deck), "press")
    write(tmp_path / "own.yaml", layout.replace(old, new))
    assert reprinted(out, deck, "--changed-since", out) == ["Apple"]


def test_nothing_changed_even_when_the_deck_has_moved(out, tmp_path):
    moved = write(tmp_path / "elsewhere/q.yaml", DECK)
    result = run("build", moved, "-o", out, "--changed-since", out / "manifest.json")
    assert result.exit_code == 0 and "nothing changed" in result.stdout.lower() and not (out / "reprint").exists()


@pytest.mark.parametrize(
    "text", ["", "[1]", '{"versions": {"deckgen": "1"}}', '{"format": 99, "versions": {"deckgen": "9"}}']
)
def test_a_bad_manifest_is_an_error(out, tmp_path, text):
    found = report("build", tmp_path / "q.yaml", "-o", out, "--changed-since", write(tmp_path / "m.json", text))
    assert not found["ok"] and "m.json" in problems(found)[0]["message"]


def test_a_reprint_warns_only_of_its_own_cards(tmp_path):
    cards = "".join(f"  - {{name: {name}, photo_check: missing}}\n" for name in ("Ana", "Ben"))
    deck = write(tmp_path / "q.yaml", f"title: Quiz\nlayout: character\ncards:\n{cards}")
    found = report("build", deck, "-o", tmp_path / "out", "--only", "sheets", "--cards", "Ben")
    assert [one["message"] for one in problems(found)] == ['"Ben" has no photo yet']


def test_the_rules_are_checked_against_the_whole_deck(tmp_path):
    command = ["build", DECKS / "lab2024.yaml", "-o", tmp_path, "--cards", "*magician", "--only", "sheets"]
    assert report(*command)["ok"]
    assert problems(report(*command, "--players", "13"), "not-enough-llamas")


@pytest.mark.parametrize(
    ("change", "flags", "code"),
    [
        ("points_to_end: 50", ["--changed-since"], "extras-changed"),
        ("tokens: [{value: 1, count: 60}, {value: 10, count: 20}]", ["--cards", "six", "-o"], "extras-changed"),
        ("back: back", ["--cards", "six", "-o"], "back-changed"),
    ],
)
def test_a_reprint_warns_of_what_it_cannot_put_right(tmp_path, shared_build, change, flags, code):
    out = shutil.copytree(shared_build("based_on: llama.yaml\n", "--only", "sheets"), tmp_path / "out")
    deck = write(tmp_path / "d.yaml", f"based_on: llama.yaml\n{change}\n")
    found = report("build", deck, "--only", "sheets", "-o", out, *flags, out)
    assert [problem["code"] for problem in problems(found)] == [code] and not problems(found, "nothing-changed")


def test_an_old_reprint_is_removed_once_it_is_out_of_date(out):
    reprinted(out, DECK, "--cards", "banana")
    build(out.parent / "q.yaml", "sheets")
    assert (out / "reprint/q-reprint-press.pdf").exists()
    build(write(out.parent / "q.yaml", DECK.replace("Yellow", "Green")), "sheets", "--strict")
    assert [path.name for path in (out / "reprint").iterdir()] == ["manifest.json"]


def test_old_cards_of_one_name_are_counted_together(tmp_path):
    text = "title: T\ncards: [{name: Ana, text: One}, {name: Ana, text: Two}, {name: Bo}]"
    manifest = build(deck := write(tmp_path / "q.yaml", text), "press") / "manifest.json"
    write(deck, text.replace("Ana", "Cy"))
    found = report("build", deck, "-o", tmp_path / "again", "--only", "press", "--changed-since", manifest)
    assert problems(found, "cards-replaced")[0]["message"].endswith(": Ana (2 copies)")


def test_each_reprint_says_whom_the_first_runs_box_and_rules_lack(tmp_path):
    def ordered(names, *flags):
        people = ", ".join(f"{{kind: person, name: {name}}}" for name in names.split())
        text = f"title: T\ngame: pairs\nsize: square\npeople: {{fill_up_to: 4}}\ncards: [{people}]"
        deck = write(tmp_path / "deck.yaml", text)
        found = report("build", deck, "-o", tmp_path / "out", "--only", "press", *flags)
        assert run("ordered", deck, "-o", tmp_path / "out").exit_code == 0
        return [problem["message"].split(" were made ")[1] for problem in problems(found, "people-changed")]

    assert ordered("Ana Bo Cy") == []
    assert ordered("Ana Bo Cy Di", "--reprint") == ['without "Di"']
    assert ordered("Ana Bo Ed Di", "--reprint") == ['without "Ed" and "Di", and with "Cy"']
