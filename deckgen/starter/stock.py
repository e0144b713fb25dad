"""The invented characters of a shipped deck, which give way to real people."""

from collections import Counter
from pathlib import Path

from deckgen.games import GAMES
from deckgen.model import Deck
from deckgen.problems import Problems, Value
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Section, as_list
from deckgen.resources import DECKS
from deckgen.starter.people import Fields, Person

_OWN_WORDS = ("name", "role", "text", "power")


def stock_characters(text: str, path: Path, kind: str) -> dict[int, Fields]:
    """The deck's characters, by the line that each starts on."""
    top = parse_yaml(text, path, Problems())
    assert isinstance(top, Section)
    cards = {
        card.place.line or 0: {name: node.text for name, node in card.nodes.items() if isinstance(node, Value)}
        for card in as_list(top.nodes["cards"])
        if isinstance(card, Section)
    }
    return {line: fields for line, fields in cards.items() if fields.get("kind") == kind}


def filled_up(people: list[Person], stock: list[Fields]) -> list[Fields]:
    """Each person takes the place of a stock character, of their own colour while there is one."""
    to_replace, kept = Counter(person.fields["colour"].lower() for person in people), []
    for character in stock:
        to_replace[character["colour"]] -= 1
        if to_replace[character["colour"]] < 0:
            kept.append({name: text for name, text in character.items() if name != "kind"})
    return [*(person.fields for person in people), *kept[: max(len(stock) - len(people), 0)]]


def spare_stock_characters(deck: Deck) -> list[int]:
    """The positions of our invented characters, as we wrote them, that people added since have made needless."""
    kind, path = GAMES[deck.game].people if deck.game else "", DECKS / "lab2024.yaml"
    people = {index: card for index, card in enumerate(deck.cards) if kind and card.kind == kind and card.count}
    invented = {index: card for index, card in people.items() if card.get("picture").startswith("art/characters/")}
    if not invented or len(invented) == len(people):
        return []
    stock = stock_characters(path.read_text(encoding="utf-8"), path, kind).values()
    ours = {tuple(fields.get(name, "") for name in _OWN_WORDS) for fields in stock}
    left = [index for index, card in invented.items() if tuple(map(card.get, _OWN_WORDS)) in ours]
    colours, spare = Counter(card.get("colour") for card in people.values()), []
    for _ in range(min(len(people) - len(stock), len(left))):
        spare.append(index := max(reversed(left), key=lambda index: colours[people[index].get("colour")]))
        left.remove(index)
        colours[people[index].get("colour")] -= 1
    return spare
