"""What to call each kind of card, when the user has renamed it or made it up."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from deckgen.games.danger_llamas.kinds import CHARACTER, NOUNS, SPECIAL, own_kind
from deckgen.words import Words


class Noun(NamedTuple):
    """A user's name has no plural, article or pronoun that we could know, so it always goes with the word "card"."""

    one: str  # llama; Dave card
    many: str  # llamas; Dave cards
    any: str  # a llama; any Dave card
    opening: str  # A llama; Any Dave card
    title: str  # Llama; Dave
    titles: str  # Llamas; Dave
    brief: str  # Steve; Dave card
    is_own: bool


def names_by_kind(cards: Iterable[Mapping[str, str]], words: Words) -> dict[str, list[str]]:
    """The different names on the printed cards of each kind but the characters."""
    names: dict[str, dict[str, None]] = {}
    own: dict[str, str] = {}
    for card in cards:
        kind, name = card.get("kind", ""), " ".join(card.get("name", "").split())
        if kind != CHARACTER and card.get("count", "1") != "0":
            if kind == SPECIAL:
                kind = own_kind(name)
                name = own.setdefault(kind, name)
            names.setdefault(kind, {})[name or words.get(f"names.{kind}", "")] = None
    return {kind: list(found) for kind, found in names.items()}


def own_names(cards: Iterable[Mapping[str, str]], words: Words) -> dict[str, str]:
    """The user's name for each renamed or invented kind. A kind with several names gets a general one."""
    own = {}
    for kind, names in names_by_kind(cards, words).items():
        usual = {words.get(f"{form}.{kind}", "").casefold() for form in ("names", "nouns")}
        if kind not in NOUNS or usual.isdisjoint(name.casefold() for name in names):
            own[kind] = words(f"renamed.several.{kind}") if names[1:] else names[0]
    return own


def nouns(own: Mapping[str, str], words: Words) -> dict[str, Noun]:
    def usual(kind: str) -> Noun:
        one, many, with_article = (words(f"{form}.{kind}") for form in ("nouns", "plurals", "with_article"))
        return Noun(
            one,
            many,
            with_article,
            capital(with_article),
            capital(one),
            capital(many),
            words.get(f"brief.{kind}", one),
            False,
        )

    def renamed(name: str) -> Noun:
        one, many, with_article = (words(f"renamed.{form}", name=name) for form in ("noun", "plural", "with_article"))
        return Noun(one, many, with_article, capital(with_article), name, name, one, True)

    return {kind: usual(kind) for kind in NOUNS} | {kind: renamed(name) for kind, name in own.items()}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
