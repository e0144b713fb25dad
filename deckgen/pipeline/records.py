"""What a manifest records of a job: its cards, its settings and the files that it read."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import reportlab

from deckgen.base import limits
from deckgen.base.cache import cached
from deckgen.base.files import FONTS, TEMPLATES, absolute, is_bundled
from deckgen.base.hashes import checksum, digest, file_digest
from deckgen.base.problems import BadInput, Value
from deckgen.base.version import __version__
from deckgen.draw.faces.artist import Face
from deckgen.games import GAMES
from deckgen.model.deck import Deck
from deckgen.outputs.job import Job
from deckgen.outputs.shop.parts import token_name
from deckgen.pipeline.manifest import CardRecord, Contents, FileRecord, Manifest, TokenRecord

_FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")


def _program_stamp() -> str:
    """Changes with any edit to deckgen or its bundled files, and whenever a library is installed."""
    stamps = [sys.version, str(Path(reportlab.__file__).parent.parent.stat().st_mtime_ns)]
    for top in (Path(__file__).parent.parent, TEMPLATES, FONTS):
        for folder, _, names in os.walk(top):
            for name in () if folder.endswith("__pycache__") else names:
                with suppress(OSError):
                    status = os.stat(os.path.join(folder, name))
                    stamps.append(f"{folder} {name} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")
    return digest(*sorted(stamps))


_PROGRAM = _program_stamp()  # taken now, since the preview goes on running this code after an upgrade


class Inputs:
    """The user's files that a job reads. A build never replaces one, and a change to one outdates what it made."""

    def __init__(self, job: Job, options: str | None) -> None:
        """Made once the cards are drawn, before any output is planned.

        `options` is what was asked for; None if that and the files read do not decide the result, as in a reprint.
        """
        self._options = options
        self._job, self._folder = job, absolute(job.deck.path).parent
        self._of_cards = self.paths()
        self._sources: dict[str, tuple[str, ...]] = {}
        self._state = cache(self._hash_with)
        self._checksum = cache(lambda path: job.files.checksums.get(path) or file_digest(path))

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

    def remembered(self, name: str, make: Callable[[], str]) -> str:
        """What `make` gave in an earlier build from just the same things. For use once every output is planned."""
        if self._options is None:
            return make()
        return cached("builds", f"{self._build_key} {name}", lambda: make().encode()).decode()

    @cached_property
    def _build_key(self) -> str:
        job = self._job
        read = sorted(f"{path} {key}" for path, key in job.files.checksums.items())
        fonts = sorted(typeface.font.key for typeface in job.context.fonts.borrowed)
        setting = (self._options, absolute(job.deck.path), os.environ.get("SOURCE_DATE_EPOCH"))
        return digest(_PROGRAM, repr(setting), *read, *fonts)

    def _hash_with(self, sources: tuple[str, ...]) -> str:
        """Of all that a file is made from. Names count too, since two photos can swap places."""
        paths = (*self._of_cards, *(self._folder / name for name in sources))
        found = sorted(f"{path.name} {key}" for path in paths if (key := self._checksum(path)))
        return digest(__version__, str(plain(self._job.deck.rules)), *found)


def manifest_of(job: Job, inputs: Inputs, whole_deck: Contents | None) -> Callable[[], Manifest]:
    """Reads what it needs now. The result waits for the photos; its files are added as they are written."""
    deck, design = job.deck, design_of(job)
    settings = (deck.piles, plain(deck.print), profile_hash(job))

    def describe() -> Manifest:
        looks = inputs.remembered("cards", lambda: " ".join(map(job.card_hash, job.faces))).split()
        contents = contents_of(job, looks)
        described = Manifest(job.stem, deck.title, deck.game, job.is_reprint, *settings, contents, whole_deck)
        return replace(described, deck_file=deck.path.name, design=design)

    return describe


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


def contents_of(job: Job, looks: Sequence[str] = ()) -> Contents:
    """`looks` are the cards' hashes, if they are known."""
    deck = job.deck
    cards = (
        CardRecord(card.identity, card.full_name, card.kind, card.count, card.get("colour"), look, card.pile.name)
        for (card, _, _), look in zip(job.faces, looks or map(job.card_hash, job.faces), strict=True)
    )
    backs = {"": ()} | {pile.name: backs_of(job, faces) for pile, faces in job.piles.items()}
    tokens = (TokenRecord(face.card.count, job.card_hash(face), token_name(job, face.card)) for face in job.token_faces)
    wrinkles = {name: plain(one.options) for name, one in deck.rules.wrinkles.items()}
    rules = {"players": list(deck.rules.players), "wrinkles": wrinkles, **deck.rules.options}
    return Contents(tuple(cards), backs, tuple(tokens), rules if deck.game else None, _people_in(deck))


def _people_in(deck: Deck) -> tuple[str, ...]:
    """The names of those whom its box and rules may show. With no game, they are the cards that have a picture."""
    if deck.cast:
        people = [person for person in deck.people if not person.is_figure]
    elif deck.game:
        people = [card for card in deck.cards if card.kind and card.kind == GAMES[deck.game].people]
    else:
        people = [card for card in deck.cards if card.get("picture")]
    return tuple(dict.fromkeys(person.name for person in people if person.name and person.is_in_play))


def backs_of(job: Job, faces: Sequence[Face]) -> tuple[str, ...]:
    return tuple(sorted({job.fingerprint(back) for back in {face.back for face in faces}}))


def profile_hash(job: Job) -> str:
    """Empty for the bundled profile."""
    if path := job.deck.print.shop.icc_profile:
        with suppress(BadInput):  # the press output reports it
            return job.files.read_with_digest(path, limits.PROFILE_BYTES)[1]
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
