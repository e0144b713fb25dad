"""What a manifest records of a job: its cards, its settings and the files that it read."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Any

from deckgen.base import limits
from deckgen.base.cache import digest
from deckgen.base.files import absolute, is_bundled
from deckgen.base.problems import BadInput, Value
from deckgen.base.version import __version__
from deckgen.outputs.job import Job
from deckgen.pipeline.manifest import CardRecord, Contents, FileRecord, Manifest

_FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")


class Inputs:
    """The user's files that a job reads. A build never replaces one, and a change to one outdates what it made."""

    def __init__(self, job: Job) -> None:
        """Made once the cards are drawn, before any output is planned."""
        self._job, self._folder = job, absolute(job.deck.path).parent
        self._of_cards = self.paths()
        self._sources: dict[str, tuple[str, ...]] = {}
        self._state = cache(self._hash_with)
        self._checksum = cache(checksum)

    def paths(self) -> set[Path]:
        return {absolute(path) for path in self._job.files.used | self._job.deck.sources if not is_bundled(path)}

    def note_planned(self, output: str) -> None:
        """Outputs share their work, so this one may depend on anything that has been read so far."""
        # Fonts are left out because they may be the computer's own, whose paths do not belong in a manifest.
        paths = (path for path in self.paths() - self._of_cards if path.suffix.lower() not in _FONT_ENDINGS)
        relative = (os.path.relpath(path, self._folder) for path in paths if path.anchor == self._folder.anchor)
        self._sources[output] = tuple(sorted(Path(name).as_posix() for name in relative))

    def record(self, stem: str, output: str, sha256: str) -> FileRecord:
        sources = self._sources[output]
        return FileRecord(stem, output, self._state(sources), sha256, sources)

    def is_current(self, record: FileRecord) -> bool:
        return record.state == self._state(record.sources)

    def _hash_with(self, sources: tuple[str, ...]) -> str:
        """Of all that a file is made from. Names count too, since two photos can swap places."""
        paths = (*self._of_cards, *(self._folder / name for name in sources))
        found = sorted(f"{path.name} {sha256}" for path in paths if (sha256 := self._checksum(path)))
        return digest(__version__, str(plain(self._job.deck.rules)), *found)


def checksum(path: Path) -> str:
    """Empty when there is no such file to read."""
    with suppress(OSError):
        if os.path.isfile(path):
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def manifest_of(job: Job, whole_deck: Contents | None) -> Manifest:
    """Without its files, which are added as they are written."""
    deck = job.deck
    settings = (tuple(deck.size), plain(deck.print), profile_hash(job))
    described = Manifest(job.stem, deck.title, deck.game, job.is_reprint, *settings, contents_of(job), whole_deck)
    return replace(described, deck_file=deck.path.name, design=design_of(job))


def design_of(job: Job) -> dict[str, str]:
    """Hashes of what many cards share, so that a reprint can say why they have all changed."""

    def found(typed: Value | None) -> str:
        with suppress(BadInput):  # reported where it is drawn
            return checksum(job.files.find(typed.text, typed.place.file.parent)) if typed else ""
        return ""

    deck = job.deck
    layouts = {part.place.file for layout in {card.layout for card in deck.cards} for part in layout.parts}
    return {
        "logo": found(deck.logo),
        "layout": digest(*sorted(map(checksum, layouts))),
        "fonts": digest(*map(found, deck.fonts)),
    }


def contents_of(job: Job) -> Contents:
    deck = job.deck
    cards = (
        CardRecord(card.identity, card.name, card.kind, card.count, card.get("colour"), job.card_hash(front, back))
        for card, front, back in job.faces
    )
    backs = {job.fingerprint(back) for back in {face.back for face in job.faces}}
    tokens = ((token.count, job.fingerprint(drawing)) for token, drawing in job.tokens)
    wrinkles = {name: plain(one.options) for name, one in deck.rules.wrinkles.items()}
    rules = {"players": list(deck.rules.players), "wrinkles": wrinkles, **deck.rules.options}
    return Contents(tuple(cards), tuple(sorted(backs)), tuple(tokens), rules if deck.game else None)


def profile_hash(job: Job) -> str:
    """Empty for the bundled profile."""
    if path := job.deck.print.shop.icc_profile:
        with suppress(BadInput):  # the press output reports it
            return digest(job.files.read(path, limits.PROFILE_BYTES))
    return ""


def plain(value: Any) -> Any:
    """Settings as JSON holds them."""
    if hasattr(value, "__dataclass_fields__"):
        return {item.name: plain(getattr(value, item.name)) for item in fields(value) if item.name != "place"}
    if isinstance(value, Mapping):
        return {key: plain(inner) for key, inner in value.items()}
    if isinstance(value, tuple | range):
        return [plain(inner) for inner in value]
    return value.name if isinstance(value, Path) else value
