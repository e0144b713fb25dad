"""Messages and hints are for people: rewording one changes nothing that deckgen does."""

import ast
from dataclasses import replace

import pytest

from deckgen.base.hashes import digest
from deckgen.pipeline import run
from deckgen.pipeline.result import in_order
from deckgen.preview.advice import buttons, card_of
from tests.helpers import ROOT, write
from tests.preview.client import GAME

SHARED = """\
title: T
cards:
  - {name: "Card $n", for_each: {n: [1, 2, 3]}, colour: bleu, text: "{coin} and {gemm}"}
  - {name: "Tint $c", for_each: {c: [rouge, vert]}, colour: $c}
  - {name: New card}
"""
SHORT = GAME.replace("3-4", "3-7").replace("count: 6}", "count: 6, text: Boo}") + "print: {paper: a5, margin: 40mm}\n"


def reworded(problem):
    fixes = [replace(fix, text=digest(fix.text)) for fix in problem.fixes]
    return replace(problem, message=digest(problem.message), advice=digest(problem.advice), fixes=fixes)


def behaviour(found, deck):
    return [
        (
            one.code,
            one.severity,
            one.line,
            card_of(one, deck),
            {key: fix.label for key, fix in buttons(one, deck).items()},
        )
        for one in in_order(found, deck)
    ]


def found_in(path, monkeypatch):
    """The problems before they are merged, and the deck."""
    found = []
    monkeypatch.setattr(run, "in_order", lambda problems, deck: found.extend(problems) or ())
    return found, run.run(run.Request(path, only=("sheets",)), write=False).result.deck


def test_rewording_merges_the_same_problems(tmp_path, monkeypatch):
    found, deck = found_in(write(tmp_path / "d.yaml", SHARED), monkeypatch)
    shown = behaviour(map(reworded, found), deck)
    assert shown == behaviour(found, deck)
    # Three cards share one colour and two icons. The other two colours are different mistakes.
    assert [line for code, _, line, *_ in shown if code == "bad-colour"] == [3, 4, 4]
    assert [line for code, _, line, *_ in shown if code == "unknown-icon"] == [3, 3]


def test_rewording_leaves_the_same_buttons(tmp_path, monkeypatch):
    found, deck = found_in(write(tmp_path / "d.yaml", SHORT), monkeypatch)
    shown = behaviour(map(reworded, found), deck)
    assert shown == behaviour(found, deck)
    labels = {label for *_, offered in shown for label in offered.values()}
    assert {"use A3 paper", "put the rule back", "add 1 llama"} <= labels


def is_wording(node):
    name = getattr(node, "attr", None) or getattr(node, "id", None)
    return name in ("message", "hint", "advice") or (
        isinstance(node, ast.Call) and getattr(node.func, "id", "") == "suggest"
    )


def looks_into_wording(node):
    if isinstance(node, ast.Compare):
        return isinstance(node.ops[0], ast.In | ast.NotIn) and is_wording(node.comparators[0])
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        is_search = getattr(node.func.value, "id", "") == "re" and any(map(is_wording, node.args))
        return is_search or (is_wording(node.func.value) and node.func.attr != "format")
    return False


@pytest.mark.parametrize("code", ['"?" in error.hint', 'hint.startswith("did")', 're.sub("a", "", problem.message)'])
def test_the_scan_sees_code_that_looks_into_wording(code):
    assert looks_into_wording(ast.parse(code, mode="eval").body)


def test_no_code_searches_or_rewrites_a_message():
    trees = {path: ast.parse(path.read_bytes()) for path in (ROOT / "deckgen").rglob("*.py")}
    found = [f"{path}:{node.lineno}" for path in trees for node in ast.walk(trees[path]) if looks_into_wording(node)]
    assert found == []
