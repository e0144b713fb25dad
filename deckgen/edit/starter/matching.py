"""Working out a proposal: who is in the sources, which photo is whose, and what is new to the deck."""

from collections.abc import Sequence

from deckgen.base.problems import Problems
from deckgen.edit.starter import people
from deckgen.edit.starter.photos import name_words
from deckgen.edit.starter.proposal import Choices, Proposal, Proposed, Sources
from deckgen.model.deck import Deck


def propose(deck: Deck | None, sources: Sources, choices: Choices, own_fields: Sequence[str] = ()) -> Proposal:
    """Writes nothing. `own_fields` are a new deck's, besides the usual ones. Raises DeckError."""
    problems = Problems()
    found, spare = people.find_people(people.Sources(sources.photos, sources.listed), problems)
    cards = {name_words(card.name): index for index, card in enumerate(deck.cards if deck else ())}
    proposed = []
    for number, person in enumerate(found):
        key, card = f"person {number}", cards.get(name_words(person.name))
        name = choices.names.get(key, person.name)
        if not choices.included.get(key, True):
            proposed.append(Proposed(key, name, "left-out", "chosen", person.photo))
        elif card is None:
            proposed.append(Proposed(key, name, "new", None, person.photo, person.fields | {"name": name}))
        else:
            proposed.append(Proposed(key, name, "unchanged", None, person.photo, card=card))
    photos = [*(person.photo for person in found if person.photo), *spare]
    fields = ("name", "role", "text", "power", "picture", *own_fields)
    return Proposal(sources, fields, people=proposed, photos=photos, problems=tuple(problems))
