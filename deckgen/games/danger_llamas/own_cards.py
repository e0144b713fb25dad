"""What a deck's own special cards, and its renamed ones, change in the rest of it."""

from collections.abc import Iterator
from dataclasses import replace

from deckgen.games.danger_llamas.kinds import ALPACA, COUNTS_AS, LLAMA, SPECIAL, counts_as, kind_of
from deckgen.games.danger_llamas.naming import own_names
from deckgen.games.findings import Finding
from deckgen.layout import normal_key
from deckgen.model import Card, Deck
from deckgen.problems import listed, suggest


def completed(deck: Deck) -> Deck:
    specials = {kind_of(card): card for card in reversed(deck.cards) if card.kind == SPECIAL and card.count}
    specials = {kind_of(card): specials[kind_of(card)] for card in deck.cards if kind_of(card) in specials}
    names = own_names((card.fields | {"count": str(card.count)} for card in deck.cards), deck.words)
    # A renamed card would not say what ours says. The alpaca's aside also names llamas.
    quiet = {normal_key(f"asides.{kind}") for kind in (*names, *[ALPACA] * (LLAMA in names))}
    return replace(
        deck,
        rules=replace(
            deck.rules, own_cards={kind: counts_as(card.get("counts_as")) for kind, card in specials.items()}
        ),
        icons={icon_name(index): card.values["icon"] for index, card in enumerate(specials.values())}
        | dict(deck.icons),
        words=replace(deck.words, texts={key: text for key, text in deck.words.texts.items() if key not in quiet}),
        own_names=names,
    )


def icon_name(index: int) -> str:
    """What the rulebook calls a special card's icon."""
    return f"special_{index + 1}"


def own_card_findings(deck: Deck) -> Iterator[Finding]:
    first: dict[str, Card] = {}
    for card in deck.cards:
        typed = card.values.get("counts_as")
        if card.kind != SPECIAL:
            if typed and "counts_as" not in card.layout.fields:
                message = f"only a special card of your own has a counts_as, so that of {card.label} does nothing"
                yield Finding(
                    "warning", "unused-field", message, typed.place, (), 'remove it, or write "kind: special"'
                )
        elif not card.name:
            yield Finding("error", "missing-name", "this special card has no name", card.place, (), "give it one")
        elif typed and typed.text.strip().lower() not in COUNTS_AS:
            message = f'a card counts as {listed(COUNTS_AS, "or")}, and not as "{typed.text[:40]}"'
            yield Finding("error", "bad-choice", message, typed.place, (), suggest(typed.text, COUNTS_AS))
        elif card.count and _rules_of(other := first.setdefault(kind_of(card), card)) != _rules_of(card):
            message = f"two special cards called {card.label} have different rules; the first is at {other.place}"
            yield Finding("error", "same-name", message, card.place, (), "rename one", card=card.identity)


def _rules_of(card: Card) -> tuple[str, str]:
    return counts_as(card.get("counts_as")), card.get("power")
