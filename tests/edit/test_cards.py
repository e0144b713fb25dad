"""Editing a card whose values are filled in from its row."""

import pytest

from deckgen.base.problems import BadInput, Problems
from deckgen.edit.bulk import BulkEdit
from deckgen.edit.cards import add_cards, set_field
from deckgen.edit.change import Draft, RecordedFiles
from deckgen.read.deck.reader import read_deck


@pytest.fixture
def draft(tmp_path):
    def draft(keys):
        (tmp_path / "c.csv").write_text("Name,Age,Text\nAna,30,\nBo,41,Own\n", encoding="utf-8")
        (tmp_path / "deck.yaml").write_text(f"title: T\ncards: [{{spreadsheet: c.csv, {keys}}}]", encoding="utf-8")
        files = RecordedFiles()
        return Draft(read_deck(tmp_path / "deck.yaml", files, Problems()), files.texts)

    return draft


@pytest.mark.parametrize(
    ("index", "field", "typed", "texts"),
    [
        (0, "text", "Worth $age", ["Worth $age", "Own"]),
        (1, "text", "", ["Ana is 30", "Bo is 41"]),
        (0, "name", "Anna", ["Anna is 30", "Own"]),
    ],
)
def test_an_edit_changes_the_rows_own_cell(draft, index, field, typed, texts):
    before = draft("text: $name is $age")
    change = set_field(before, index, field, typed)
    assert [path.name for path in change.files] == ["c.csv"]
    assert [card.get("text") for card in before.deck_after(change).cards] == texts


def test_a_value_built_from_its_own_column_is_not_written_into_it(draft):
    with pytest.raises(BadInput, match=r"name: Dr \$name"):
        set_field(draft("name: Dr $name"), 0, "name", "Dr Anna")


def test_a_new_card_is_filled_in_like_the_others(draft):
    before = draft("name: Dr $name")
    assert before.deck_after(add_cards(before)).cards[-1].name == "Dr New card"


def test_somebody_can_join_the_list_while_a_card_below_it_is_removed(draft):
    edit = BulkEdit(draft("role: Chemist}, {name: Cy}, {name: Di"))
    edit.add("", [{"name": "Ed"}])
    edit.remove([2])
    assert [card.name for card in edit.checked("")[1].cards] == ["Ana", "Bo", "Ed", "Di"]
