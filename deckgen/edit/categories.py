"""Changing a deck's categories. A renamed one takes its figures with it, since its column is renamed too."""

import json

from deckgen.base.files import absolute
from deckgen.base.problems import BadInput, Value
from deckgen.edit.bulk import BulkEdit
from deckgen.edit.cards import cleaned
from deckgen.edit.change import Change, Draft
from deckgen.edit.settings import write_categories
from deckgen.edit.starter.memory import memory_path, read_memory, stored_memory
from deckgen.read.deck.categories import checked_category


def set_categories(draft: Draft, text: str) -> Change:
    """`text` is the JSON of each heading, with which end wins."""
    deck, label = draft.deck, "the change to Categories"
    try:
        pairs = [(" ".join(cleaned(heading).split()), str(wins)) for heading, wins in json.loads(text)]
    except (ValueError, TypeError, AttributeError):
        raise BadInput("bad-request", "those are not categories", "reload this page") from None
    wanted = [checked_category(Value(heading, deck.place_of()), wins) for heading, wins in pairs]
    fields, before = [one.field for one in wanted], [one.field for one in deck.categories]
    if len(set(fields)) < len(fields):
        raise BadInput("same-name", "two categories have the same name", "rename one, or remove it")
    # A new name in the place of one that has gone is the same category.
    renamed = {
        old: new for old, new in zip(before, wanted, strict=False) if old not in fields and new.field not in before
    }
    edit = BulkEdit(draft)
    for old, new in renamed.items():
        edit.rename(old, new.field, new.heading.text)
    moved = edit.change(label)
    if renamed and (stored := stored_memory(deck.path)):  # so that a later import of the form fills the new column
        memory = read_memory(deck.path)
        memory.rename({old: new.field for old, new in renamed.items()})
        moved = moved._replace(files={**moved.files, absolute(memory_path(deck.path)): (stored, memory.saved())})
    return moved.then(write_categories(draft.after(moved), wanted, label))
