"""Any card text and any layout is either drawn whole or refused with a located problem."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from deckgen.model.layout import PROPERTIES
from tests.draw.cards import copied, deck_of
from tests.helpers import report

FRAGMENTS = [
    "*",
    "**",
    "{llama}",
    "{",
    "}",
    "$",
    " ",
    "\n",
    "\r",
    "\t",
    "-",
    "(",
    ")",
    "1",
    "word",
    "é",
    "\u0301",
    "محمد",
    "שרה",
]
FRAGMENTS += [
    "प्रि",
    "्",
    "王",
    "。",
    "🦙",
    "\u200d",
    "\u200b",
    "\u202e",
    "\u2067",
    "\ufe0f",
    "\ufffc",
    "\xad",
    "\xa0",
    "W" * 50,
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.characters(exclude_categories=["Cs"]), max_size=12).map("".join)
VALUES = [
    "0mm",
    "0.001mm",
    "-5mm",
    "20mm",
    "1999mm",
    "50%",
    "100%",
    "-900%",
    "0",
    "5",
    "90",
    "yes",
    "none",
    "auto",
    "red",
]
VALUES += [
    "centre",
    "bottom",
    "fill",
    "contain",
    "display",
    "$name",
    "$other",
    "50% 0%",
    "circle",
    "ribbon",
    '""',
    "$$",
]
CONTENTS = [
    "text: $name",
    "text: A {llama}",
    "text: ' '",
    "picture: a.png",
    "picture: art/camel.svg",
    "picture: $other",
    "shape: rectangle",
]


def built(folder, cards, layout=None):
    found = report("build", deck_of(folder, cards, layout), "--only", "press,sheets", "-o", folder / "out")
    errors = [problem for problem in found["problems"] if problem["severity"] == "error"]
    assert found["ok"] == (not errors)
    assert all(problem["line"] and problem["hint"] for problem in errors)
    return found["ok"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("mutants")
    Image.new("RGBA", (30, 20), (9, 9, 9, 200)).save(path / "a.png")
    return path


@settings(max_examples=80)
@given(TEXTS, TEXTS)
def test_any_card_text(folder, name, text):
    if built(folder, [{"name": f"x{name}", "text": f"{text} end", "layout": "character"}]):
        assert copied(folder / "out/test-press.pdf").count("word") == len(
            re.findall("word(?!\u0301)", f"{name} {text}")
        )


def fits(key, value):
    try:
        PROPERTIES[key].parse(value)
    except Exception:
        return value.startswith("$")
    return True


@st.composite
def parts(draw):
    content = draw(st.sampled_from(CONTENTS))
    kind = content.partition(":")[0]
    chosen = {"left": "5mm", "width": "40mm", "top": "5mm", "height": "20mm"}
    keys = [key for key, known in PROPERTIES.items() if kind in known.parts and key not in (kind, "right", "bottom")]
    for key in draw(st.lists(st.sampled_from(keys), max_size=5)):
        chosen[key] = draw(st.sampled_from([value for value in VALUES if fits(key, value)]))
    return "\n    ".join(["", content, *(f"{key}: {value}" for key, value in chosen.items())])


@settings(max_examples=120)
@given(st.lists(parts(), min_size=1, max_size=3), st.sampled_from(VALUES))
def test_any_layout(folder, drawn, other):
    layout = "parts:\n" + "".join(f"  part{index}:{part}\n" for index, part in enumerate(drawn))
    built(folder, [{"name": "Some name", "other": other}], layout)
