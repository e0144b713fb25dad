"""Which card is which, after another program has changed the list."""

import pytest

from deckgen.edit.entries import recognise

ANA = {"name": "Ana", "role": "PI", "picture": "ana.jpg", "text": "Tea"}
BO = {"name": "Bo", "role": "PI", "picture": "bo.jpg", "text": "Rain"}
LLAMA = {"kind": "llama", "count": "6"}


@pytest.mark.parametrize(
    ("before", "after", "keys"),
    [
        ([ANA, BO], [BO, ANA | {"name": "Zoe"}], (1, 0)),
        ([ANA, BO], [ANA | {"picture": "bo.jpg"}, BO | {"picture": "ana.jpg"}], (0, 1)),
        ([ANA, BO], [ANA | {"name": "Bo"}, BO | {"name": "Ana"}], (0, 1)),
        ([ANA, BO], [{"name": "Cy", "role": "PI"}, BO], (None, 1)),
        ([{"name": "Ana", "picture": "a.jpg"}], [{"name": "Ana"}, {"name": "Bo", "picture": "a.jpg"}], (None, None)),
        ([ANA, ANA, BO], [BO, ANA, ANA], (2, 0, 1)),
        ([LLAMA, ANA], [ANA, LLAMA | {"count": "8"}], (1, 0)),
    ],
)
def test_a_card_keeps_its_key_only_when_it_is_surely_the_same(before, after, keys):
    found = recognise(after, [dict(enumerate(before))])
    assert tuple(map(found.get, range(len(after)))) == keys
