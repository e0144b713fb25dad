"""manifest.json: what the deck held, and which state of it each file was made from."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

from deckgen import limits
from deckgen.cache import digest
from deckgen.draw.faces import Face
from deckgen.model import FORMAT
from deckgen.pipeline.job import Job
from deckgen.pipeline.outputs import OUTPUTS
from deckgen.problems import BadInput, shown_path
from deckgen.resources import Files
from deckgen.version import __version__

NAME = "manifest.json"
# Which outputs each print setting bears on, where that is not just those for home. The box holds the rules card.
_SETTING_GROUPS = {"shop": ("shop",), "shop_extras": ("shop",), "tts_url": ("shop",), "rules_card": ("shop", "home")}


class CardRecord(NamedTuple):
    identity: str
    copies: int
    hash: str


class FileRecord(NamedTuple):
    output: str
    state: str
    sha256: str


@dataclass(frozen=True)
class Manifest:
    stem: str = ""
    version: str = __version__
    is_reprint: bool = False
    shop: str = ""
    backs: tuple[str, ...] = ()
    extras: tuple[Any, Any] = (None, None)  # the rules and the tokens, as saved
    cards: tuple[CardRecord, ...] = ()
    files: Mapping[str, FileRecord] = field(default_factory=dict)


def read_manifest(path: Path) -> Manifest:
    data = Files().read(path, 5 * limits.TEXT_FILE_BYTES)
    hint = f"use the {NAME} that deckgen wrote beside the files you printed"
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadInput("damaged-manifest", f"{shown_path(path)} is damaged, or is not a manifest", hint) from error
    if not (isinstance(saved, dict) and isinstance(saved.get("versions"), dict) and "deckgen" in saved["versions"]):
        raise BadInput("foreign-manifest", f"{shown_path(path)} was not written by deckgen", hint)
    try:
        if saved["format"] > FORMAT:
            raise BadInput("newer-format", f"{shown_path(path)} was written by a newer deckgen", "upgrade deckgen")
        return Manifest(
            str(saved["stem"]),
            str(saved["versions"]["deckgen"]),
            bool(saved["reprint"]),
            str(saved["settings"]["print"]["shop"]["name"]),
            tuple(map(str, saved["backs"])),
            (saved["settings"]["rules"], saved["tokens"]),
            tuple(CardRecord(str(card["identity"]), int(card["count"]), str(card["hash"])) for card in saved["cards"]),
            {
                name: FileRecord(*(str(file[key]) for key in FileRecord._fields))
                for name, file in saved["files"].items()
            },
        )
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise BadInput("damaged-manifest", f"{shown_path(path)} is damaged", hint) from error


def card_hash(face: Face) -> str:
    """Changes when, and only when, the card would look different."""
    return digest(f"{face.front.key} {face.back_key}")


class DeckState:
    """The deck as it is now, as a manifest records it."""

    def __init__(self, job: Job) -> None:
        self._job, deck = job, job.deck
        self._cards = [
            {
                "identity": face.card.identity,
                "name": face.card.name,
                "kind": face.card.kind,
                "count": face.card.count,
                "hash": card_hash(face),
            }
            for face in job.faces
        ]
        rules = {**_plain(deck.rules), "wrinkles": {name: _plain(w.options) for name, w in deck.rules.wrinkles.items()}}
        self._settings = {"size": list(deck.size), "print": _plain(deck.print), "rules": rules if deck.game else None}
        template = self._contents(deck.rulebook.text, deck.rulebook.place.file.parent) if deck.rulebook else ""
        profile = deck.print.shop.icc_profile
        self._profile = self._contents(profile.name, profile.parent) if profile else ""
        self._tokens = tokens = [{"count": face.token.count, "hash": face.drawing.key} for face in job.tokens]
        self.backs = sorted({face.back_key or "none" for face in job.faces})
        self.extras = (self._settings["rules"], tokens)
        cards = [(card["hash"], card["count"], card["name"]) for card in self._cards]
        self._content = digest(repr((deck.title, deck.subtitle, deck.link, deck.game, rules, cards, tokens)), template)

    def of(self, output: str) -> str:
        """A hash of all that `output` depends on."""
        group = OUTPUTS[output].settings if output in OUTPUTS else "none"
        printing = _plain(self._job.deck.print).items()
        relevant = [item for item in printing if group in _SETTING_GROUPS.get(item[0], ("home",))]
        return digest(self._content, repr(relevant), self._profile if group == "shop" else "")

    def _contents(self, name: str, folder: Path) -> str:
        files = self._job.files
        with suppress(BadInput):  # the output that needs the file reports it
            return digest(files.read(files.find(name, folder), limits.PROFILE_BYTES))
        return ""

    def manifest(self, files: Mapping[str, FileRecord]) -> bytes:
        import reportlab
        import uharfbuzz
        from PIL import __version__ as pillow

        job = self._job
        versions = {"deckgen": __version__, "reportlab": reportlab.Version, "pillow": pillow}
        saved = {
            "format": FORMAT,
            "versions": versions | {"harfbuzz": uharfbuzz.version_string()},
            "stem": job.stem,
            "title": job.deck.title,
            "game": job.deck.game,
            "reprint": job.is_reprint,
            "settings": self._settings,
            "card_count": job.card_count,
            "cards": self._cards,
            "backs": self.backs,
            "tokens": self._tokens,
            "files": {name: record._asdict() for name, record in sorted(files.items())},
        }
        return (json.dumps(saved, indent=1, ensure_ascii=False) + "\n").encode("utf-8", "replace")


def _plain(value: Any) -> Any:
    if hasattr(value, "__dataclass_fields__"):
        return {item.name: _plain(getattr(value, item.name)) for item in fields(value) if item.name != "place"}
    if isinstance(value, Mapping):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, tuple | range):
        return [_plain(inner) for inner in value]
    return value.name if isinstance(value, Path) else value
