"""A job as its manifest records it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from deckgen import limits
from deckgen.cache import digest
from deckgen.pipeline.job import Job
from deckgen.pipeline.manifest import CardRecord, Contents, FileRecord, Manifest
from deckgen.problems import BadInput
from deckgen.settings import PrintSettings

_NOT_FOR_SHEETS = ("shop", "shop_extras", "sets", "tts_url", "rules_card", "card_thickness")


def manifest_of(job: Job, files: Mapping[str, FileRecord]) -> Manifest:
    deck = job.deck
    settings = (tuple(deck.size), plain(deck.print), profile_hash(job))
    return Manifest(job.stem, deck.title, deck.game, job.is_reprint, *settings, contents_of(job), job.whole_deck, files)


def contents_of(job: Job) -> Contents:
    deck = job.deck
    cards = (
        CardRecord(card.identity, card.name, card.kind, card.count, card.get("colour"), job.card_hash(front, back))
        for card, front, back in job.faces
    )
    backs = {job.look(back) for back in {face.back for face in job.faces}}
    tokens = ((token.count, job.look(drawing)) for token, drawing in job.tokens)
    wrinkles = {name: plain(one.options) for name, one in deck.rules.wrinkles.items()}
    rules = {"players": list(deck.rules.players), "wrinkles": wrinkles, **deck.rules.options}
    return Contents(tuple(cards), tuple(sorted(backs)), tuple(tokens), rules if deck.game else None)


def profile_hash(job: Job) -> str:
    """Empty for the bundled profile."""
    if path := job.deck.print.shop.icc_profile:
        with suppress(BadInput):  # the press output reports it
            return digest(job.files.read(path, limits.PROFILE_BYTES))
    return ""


def shop_settings(job: Job) -> str:
    """Equal when the shop's files would be made in the same way."""
    return f"{plain(job.deck.print.shop)} {profile_hash(job)}"


def home_settings(settings: PrintSettings) -> str:
    """Equal when sheets would be laid out in the same way at home."""
    return str({key: value for key, value in plain(settings).items() if key not in _NOT_FOR_SHEETS})


def plain(value: Any) -> Any:
    """Settings as JSON holds them."""
    if hasattr(value, "__dataclass_fields__"):
        return {item.name: plain(getattr(value, item.name)) for item in fields(value) if item.name != "place"}
    if isinstance(value, Mapping):
        return {key: plain(inner) for key, inner in value.items()}
    if isinstance(value, tuple | range):
        return [plain(inner) for inner in value]
    return value.name if isinstance(value, Path) else value
