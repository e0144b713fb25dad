"""The six kinds of card, and the standard deck."""

from deckgen.problems import plural

LLAMA = "llama"
ALPACA = "alpaca"
CAMEL = "camel"
BLOT_LORD = "blot-lord"
STEVE = "safety-steve"
CHARACTER = "character"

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


def counted(count: int, kind: str) -> str:
    """Such as "2 Safety Steves"."""
    return plural(count, NOUNS[kind])


def colour_name(typed: str) -> str:
    """A character's colour as the rules compare it."""
    return typed.strip().lower()
