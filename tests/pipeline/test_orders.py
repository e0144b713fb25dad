"""Orders are remembered, and a reprint holds what the owner lacks."""

import shutil
from pathlib import Path

import pytest

import deckgen
from tests.helpers import ROOT, page_texts, problems, report, run, write

KINDS = ("llama", "alpaca", "camel", "blot-lord", "safety-steve")


def quiz(folder, names, stem="q", title="Quiz", more="back: none"):
    cards = ", ".join(f"{{name: {name}}}" for name in names.split())
    return write(folder / f"{stem}.yaml", f"title: {title}\n{more}\ncards: [{cards}]\n")


def lab(folder, people, stem="lab", title="Lab", more=""):
    cards = [f"{{kind: {kind}, count: 3}}" for kind in KINDS]
    cards += [f"{{kind: character, name: Person {number}}}" for number in people]
    head = f"title: {title}\ngame: danger-llamas\nplayers: 3\nprint: {{colour: rgb}}\n{more}"
    return write(folder / f"{stem}.yaml", f"{head}\ncards: [{', '.join(cards)}]\n")


def made(deck, *flags, only="press"):
    return report("build", deck, "-o", deck.parent / "out", "--only", only, *flags)


def printed(deck, *flags):
    found = made(deck, *flags)
    assert found["ok"], found["problems"]
    pdfs = [name for name in found["files"] if name.endswith("-press.pdf")]
    return " ".join(text.split()[0] for name in pdfs for text in page_texts(name))


def ordered(deck):
    return report("ordered", deck, "-o", deck.parent / "out")


def codes(found):
    return [problem["code"] for problem in problems(found)]


def test_every_order_counts_towards_what_the_owner_holds(tmp_path):
    made(deck := quiz(tmp_path, "Ana Ben"))
    ordered(deck)
    assert printed(quiz(tmp_path, "Ana Ben Cy"), "--reprint") == printed(deck, "--reprint") == "Cy"
    ordered(deck)
    assert printed(quiz(tmp_path, "Ana Ben Cy Dee Eve"), "--cards", "dee") == "Dee"
    assert ordered(deck)["files"] == ordered(deck)["files"]
    assert printed(deck) == "Ana Ben Cy Dee Eve"  # which is never ordered
    shutil.rmtree(tmp_path / "out")
    assert printed(deck, "--reprint") == "Eve"
    deckgen.ordered(deck, tmp_path / "out")
    assert deckgen.build(deck, tmp_path / "out", reprint=True).files == ()
    assert len(list((tmp_path / "orders").iterdir())) == 4


def test_an_order_is_of_the_shops_files_last_built_whatever_happened_since(tmp_path):
    made(deck := quiz(tmp_path, "Ana Ben"), only="proof")
    assert codes(ordered(deck)) == ["nothing-to-order"] and codes(made(deck, "--reprint")) == ["no-order"]
    made(deck, "--cards", "ana")
    made(deck)
    record = (tmp_path / "out/manifest.json").read_bytes()
    made(quiz(tmp_path, "Ana Ben Cy"), only="proof")
    assert (tmp_path / "out/manifest.json").read_bytes() == record
    assert problems(ordered(deck), "changed-since-build")
    assert printed(deck, "--reprint") == "Cy"


def test_a_reprint_never_replaces_the_manifest_that_it_was_given(tmp_path):
    made(deck := quiz(tmp_path, "Ana"))
    made(quiz(tmp_path, "Ana Ben"), "--changed-since", tmp_path / "out")
    given = tmp_path / "out/reprint/manifest.json"
    before = given.read_bytes()
    assert printed(quiz(tmp_path, "Ana Ben Cy Dea"), "--changed-since", given) == "Cy Dea"
    assert printed(quiz(tmp_path, "Ana Ben Cy Dee"), "--changed-since", given) == "Cy Dee"
    assert given.read_bytes() == before
    ordered(deck)
    assert printed(deck, "--reprint") == ""


@pytest.mark.parametrize("folder", [".", "another"])
def test_a_record_that_would_be_replaced_is_kept_and_offered(tmp_path, folder):
    made(deck := quiz(tmp_path, "Ana Ben"))
    record = (tmp_path / "out/manifest.json").read_bytes()
    assert len(made(deck)["files"]) == 3 and (tmp_path / "out/manifest.json").read_bytes() == record
    later = quiz(tmp_path, "Ana Ben Cy") if folder == "." else quiz(tmp_path / folder, "Zed", title="Other")
    kept = deckgen.build(later, tmp_path / "out", only=["press"]).files[-1]
    assert kept.parent.name == "kept" and kept.read_bytes() == record
    assert kept.name in problems(made(deck, "--reprint"))[0]["hint"]


def test_decks_in_one_folder_have_their_own_orders_and_keep_them_when_moved(tmp_path):
    first, second = quiz(tmp_path / "a", "Ana Ben"), quiz(tmp_path / "a", "Ana Ben Cy", stem="big")
    made(first)
    made(second)
    assert ordered(first)["ok"] and ordered(second)["ok"]
    assert printed(quiz(tmp_path / "a", "Ana Ben Cy"), "--reprint") == "Cy"
    (tmp_path / "a").rename(tmp_path / "b").joinpath("q.yaml").unlink()
    assert printed(quiz(tmp_path / "b", "Ana Cy", stem="new", title="New"), "--reprint") == "Cy"


@pytest.fixture(scope="module")
def lab_order(tmp_path_factory):
    made(deck := lab(tmp_path_factory.mktemp("lab"), range(12)))
    return Path(ordered(deck)["files"][0])


def test_a_record_of_another_deck_is_refused(tmp_path, lab_order):
    assert codes(made(quiz(tmp_path, "Ana"), "--changed-since", lab_order)) == ["other-game"]
    found = made(lab(tmp_path, range(11, 23)), "--changed-since", lab_order)
    assert not found["ok"] and codes(found) == ["other-deck"]
    assert made(lab(tmp_path, range(3, 15), stem="moved", title="Retitled"), "--changed-since", lab_order)["ok"]


@pytest.mark.parametrize(
    ("more", "flags", "code"),
    [
        ("back: back", [], "back-changed"),
        ("size: bridge", [], "size-changed"),
        ("", ["--shop", "longpack"], "shop-differs"),
    ],
)
def test_cards_that_could_be_told_from_the_rest_stop_a_reprint(tmp_path, lab_order, more, flags, code):
    shutil.copytree(lab_order.parent, tmp_path / "orders")
    found = made(lab(tmp_path, range(12), more=more), "--cards", "Person 1", *flags)
    assert not found["ok"] and codes(found) == [code] and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ("size: bridge", "the size has changed from 63.5 x 88.9 mm to"),
        ("back: none", "the back has changed"),
        ("logo: logo.svg", "logo"),
        ("layout: full-picture", "the layout has changed"),
    ],
)
def test_a_reprint_of_everything_says_why(tmp_path, more, reason):
    write(tmp_path / "logo.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="6"/></svg>')
    made(quiz(tmp_path, "Ana Ben", more=""), only="sheets")
    found = made(quiz(tmp_path, "Ana Ben", more=more), "--changed-since", tmp_path / "out", only="sheets")
    assert reason in problems(found, "all-changed")[0]["message"]


def test_a_damaged_order_is_not_passed_over(tmp_path):
    write(tmp_path / "orders/2020-01-01-q.json", '{"format": 3, "vers')
    result = run("build", quiz(tmp_path, "Ana"), "-o", tmp_path / "out", "--reprint")
    assert result.exit_code == 1 and "2020-01-01-q.json is damaged" in result.stderr


@pytest.mark.parametrize(("folder", "name"), [("format-1-games", "plain"), ("format-2", "market")])
def test_a_build_by_an_earlier_release_can_be_ordered(tmp_path, folder, name):
    copy = shutil.copytree(ROOT / "tests/data" / folder, tmp_path / "copy")
    (copy / "out").mkdir()
    shutil.copy(copy / f"{name}-manifest.json", copy / "out/manifest.json")
    assert ordered(copy / f"{name}.yaml")["problems"] == []
    assert printed(copy / f"{name}.yaml", "--reprint") == ""
