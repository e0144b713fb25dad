"""The kinds of card, and the standard deck."""

from deckgen.model import Card

LLAMA = "llama"
ALPACA = "alpaca"
CAMEL = "camel"
BLOT_LORD = "blot-lord"
STEVE = "safety-steve"
CHARACTER = "character"
SPECIAL = "special"  # of the user's invention; to the rules, each name is a kind of its own
SAFE, NEUTRAL = "safe", "neutral"
COUNTS_AS = (SAFE, LLAMA, NEUTRAL)

KINDS = (LLAMA, ALPACA, CAMEL, BLOT_LORD, STEVE, CHARACTER)
SPECIAL_KINDS = (ALPACA, STEVE, BLOT_LORD, CAMEL)  # each has a wrinkle of the same name
NOUNS = {
    LLAMA: "llama",
    ALPACA: "alpaca",
    CAMEL: "camel",
    BLOT_LORD: "Blot Lord",
    STEVE: "Safety Steve",
    CHARACTER: "character",
}

COLOURS = ("green", "yellow", "orange", "blue")
GROUP_SIZE = 6
STANDARD_COUNTS = {**dict.fromkeys(KINDS, GROUP_SIZE), CHARACTER: GROUP_SIZE * len(COLOURS)}


def own_kind(name: str) -> str:
    return f"{SPECIAL}:{' '.join(name.casefold().split())}"


def kind_of(card: Card) -> str:
    return own_kind(card.name) if card.kind == SPECIAL else card.kind


def counts_as(typed: str) -> str:
    """Safe, unless it says otherwise."""
    return answer if (answer := typed.strip().lower()) in COUNTS_AS else SAFE


def colour_name(typed: str) -> str:
    """A character's colour as the rules compare it."""
    return typed.strip().lower()
