"""Choices made on the command line, which beat the deck's own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Overrides:
    """Each is spelled as its flag takes it; None leaves the deck's choice."""

    players: str | None = None
    wrinkles: tuple[str, ...] | None = None
    paper: str | None = None
    sides: str | None = None
    shop: str | None = None
    sets: str | None = None
