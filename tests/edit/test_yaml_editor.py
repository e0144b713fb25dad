"""An edit to a YAML file changes one value. PyYAML's own loader is the judge."""

import codecs
import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.base.problems import BadInput
from deckgen.edit.yaml_editor import YamlEditor

AWKWARD = ["No", "null", "~", "007", "a: b", "a #1", "#1", "{llama} x", "*b*", "&c", "!", "- x", "it's", '"q"', "a, b"]
AWKWARD += ["Łukasz", "🦙", "é", "a\nb", "a\n\n b", "C:\\new", "---", "%", "@", "[", "?", "“q”", "a\u2028b", "|", ">"]
LETTERS = st.characters(exclude_categories=["Cc", "Cs"])
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(LETTERS, max_size=6), max_size=3).map(" ".join).map(str.strip)
# In each, § marks off all that an edit to the card's text may touch.
CARDS = [
    "  - name: Ana  # one\n    text: §old words§  # two\n",
    "  - text: §'it''s old'§\n    name: Ana\n",
    '  - Name: Ana\n    TEXT:   §"old \\u00e9"§\n',
    "  - name: Ana\n    text: §old\n      words§\n    role: x\n",
    "  - name: Ana\n    text: §|\n      old # not a comment\n      words§\n\n    # three\n    role: x\n",
    "  - name: Ana\n    text: §>-\n      old\n      words§\n",
    "  - name: Ana\n    text:§§\n    role: x\n",
    "  - name: Ana\n    text: !!str §old§\n",
    "  - name: Ana\n    text: §*word§  # four\n",
    "  - name: Ana  # five§§\n    # six\n",
    "  - <<: *base\n    name: Ana§§\n",
    "  - {name: Zoë, text: §old§, role: x}  # seven\n",
    "  - { name: Ana§§ }\n",
    "  - {name: Ana,  # eight\n     text: §old§,\n    }\n",
    "  -\n    name: Ana\n    text: §old§\n",
    "  - §*base§\n",
]
TOP = "# café\ntitle: &word Quiz\nsubtitle: *word\n\ncards:\n  - &base {name: Base, text: shared}\n  - *base\n"
ENCODINGS = [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "windows-1252")]


def loaded(text):
    deck = yaml.load(text, yaml.BaseLoader)
    cards = [{key.lower(): value for key, value in card.items()} for card in deck["cards"]]
    return deck | {"cards": [card.pop("<<", {}) | card for card in cards]}


def editor(text):
    return YamlEditor(text.encode("utf-8"), Path("deck.yaml"))


@pytest.mark.parametrize("card", CARDS)
@settings(max_examples=40)
@given(
    text=TEXTS,
    others=st.lists(st.sampled_from(CARDS), max_size=2),
    newline=st.sampled_from(["\n", "\r\n"]),
    saved_as=st.sampled_from(ENCODINGS),
    ends_in_newline=st.booleans(),
)
def test_an_edit_changes_nothing_else(card, text, others, newline, saved_as, ends_in_newline):
    bom, encoding = saved_as
    marked = TOP + "".join(others[:1]).replace("§", "") + card + "".join(others[1:]).replace("§", "")
    marked = (marked if ends_in_newline else marked[:-1]).replace("\n", newline)
    head, old, tail = marked.split("§")
    index = 2 + len(others[:1])

    data = YamlEditor(bom + (head + old + tail).encode(encoding), Path("deck.yaml")).set(("cards", index, "text"), text)

    assert data.startswith(bom + head.encode(encoding))
    assert data.endswith(tail.encode(encoding))
    edited = data.removeprefix(bom).decode(encoding)
    assert edited.count("\n") == edited.count(newline)
    expected, found = loaded(head + old + tail), loaded(edited)
    assert found["cards"][index].pop("text").removesuffix("\n") == text
    expected["cards"][index].pop("text", None)
    assert found == expected


@given(cards=st.lists(st.sampled_from(CARDS), min_size=1, max_size=3), at=st.integers(0, 2), name=TEXTS.filter(bool))
def test_a_card_that_is_added_can_be_removed_without_trace(cards, at, name):
    before = TOP + "".join(cards).replace("§", "")
    index = 3 + at % len(cards)
    added = editor(before).insert(("cards",), index, {"kind": "character", "name": name}).decode()
    assert loaded(added)["cards"][index] == {"kind": "character", "name": name}
    assert editor(added).remove(("cards",), index).decode() == before


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        ("a: old  # why\n", "new words", "a: new words  # why\n"),
        ("a: 'old'\n", "it's", "a: 'it''s'\n"),
        ('a: "old"\n', "new", 'a: "new"\n'),
        ("a: old\n", "Our #1: llama", 'a: "Our #1: llama"\n'),
        ("a: |  # why\n  old\nb: c\n", "x\ny", "a: |  # why\n  x\n  y\nb: c\n"),
        ("a: |  # why\n  old\nb: c\n", "", 'a: ""  # why\nb: c\n'),
        ("a: &unshared old\n", "new", "a: &unshared new\n"),
        ("b: |\n  last", "new", "a: new\nb: |\n  last"),
        ("b: c\nlist:\n  - d\n", "new", "b: c\na: new\nlist:\n  - d\n"),
    ],
)
def test_a_value_keeps_its_style_where_it_can(before, text, after):
    assert editor(before).set(("a",), text).decode() == after


@pytest.mark.parametrize(
    ("before", "index", "after"),
    [
        ("w:\n  # above\n  - a  # beside\n  - b\n", 0, "w:\n  # above\n  # beside\n  - b\n"),
        ("w:\n- a\n- b: '#no'", 1, "w:\n- a\n"),
        ("w:\n  - a\nx: y\n", 0, "w:\nx: y\n"),
        ("w: [a, b, c]\n", 1, "w: [a, c]\n"),
        ("w: [a, b: {c: d}]\n", 1, "w: [a]\n"),
        ("w: [a]\n", 0, "w: []\n"),
    ],
)
def test_removing_an_item_keeps_the_comments(before, index, after):
    assert editor(before).remove(("w",), index).decode() == after


def test_a_json_list_stays_json():
    text = json.dumps([{"name": "Ana"}], indent=2)
    text = editor(text).set((0, "role"), "Boss").decode()
    text = editor(text).insert((), 1, {"name": "Bo"}).decode()
    assert json.loads(text) == [{"name": "Ana", "role": "Boss"}, {"name": "Bo"}]


@pytest.mark.parametrize("text", ["- {a: &boss x}\n- {a: *boss}\n", "- &boss {a: x}\n- {<<: *boss, b: y}\n"])
def test_a_value_that_others_copy_is_not_changed_under_them(text):
    with pytest.raises(BadInput, match="&boss"):
        editor(text).set((0, "a"), "new")
