"""manifest.json: what a print run held, and what each file was made from. docs/manifest.md defines it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from deckgen import limits
from deckgen.problems import BadInput, shown_path
from deckgen.resources import Files
from deckgen.version import __version__

NAME = "manifest.json"
FORMAT = 2


class CardRecord(NamedTuple):
    identity: str
    name: str
    kind: str
    copies: int
    colour: str
    hash: str


class FileRecord(NamedTuple):
    output: str
    state: str
    sha256: str


@dataclass(frozen=True)
class Contents:
    """What is in the box."""

    cards: tuple[CardRecord, ...] = ()
    backs: tuple[str, ...] = ()  # each different one's hash, or "none"
    tokens: tuple[tuple[int, str], ...] = ()  # a count and a hash for each
    rules: Mapping[str, Any] | None = None

    @property
    def colours(self) -> dict[str, str]:
        return {card.identity: card.colour for card in self.cards}


@dataclass(frozen=True)
class Manifest:
    stem: str = ""
    title: str = ""
    game: str | None = None
    is_reprint: bool = False
    size: tuple[float, ...] = ()
    printing: Mapping[str, Any] = field(default_factory=dict)  # the print settings
    profile: str = ""  # a hash of the user's own ICC profile
    contents: Contents = Contents()
    whole_deck: Contents | None = None  # once this reprint has been added to the run before it
    files: Mapping[str, FileRecord] = field(default_factory=dict)
    format: int = FORMAT
    version: str = __version__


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
        settings, whole = saved["settings"], saved.get("whole_deck")
        shop = {**settings["print"]["shop"], "name": str(settings["print"]["shop"]["name"])}
        return Manifest(
            str(saved["stem"]),
            str(saved["title"]),
            saved["game"],
            bool(saved["reprint"]),
            tuple(map(float, settings["size"])),
            {**settings["print"], "shop": shop, "sheet_bleed": float(settings["print"]["sheet_bleed"] or 0)},
            str(settings.get("profile", "")),
            _read_contents(saved | {"rules": settings["rules"]}),
            _read_contents(whole) if whole else None,
            {
                name: FileRecord(*(str(file[key]) for key in FileRecord._fields))
                for name, file in saved["files"].items()
            },
            int(saved["format"]),
            str(saved["versions"]["deckgen"]),
        )
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise BadInput("damaged-manifest", f"{shown_path(path)} is damaged", hint) from error


def manifest_bytes(manifest: Manifest) -> bytes:
    import reportlab
    import uharfbuzz
    from PIL import __version__ as pillow

    contents = _contents_json(manifest.contents)
    libraries = {"reportlab": reportlab.Version, "pillow": pillow, "harfbuzz": uharfbuzz.version_string()}
    settings = {"size": manifest.size, "print": manifest.printing, "profile": manifest.profile}
    saved = {
        "format": FORMAT,
        "versions": {"deckgen": __version__, **libraries},
        "stem": manifest.stem,
        "title": manifest.title,
        "game": manifest.game,
        "reprint": manifest.is_reprint,
        "settings": settings | {"rules": contents.pop("rules")},
        "card_count": sum(card.copies for card in manifest.contents.cards),
        **contents,
        **({"whole_deck": _contents_json(manifest.whole_deck)} if manifest.whole_deck else {}),
        "files": {name: record._asdict() for name, record in sorted(manifest.files.items())},
    }
    return (json.dumps(saved, indent=1, ensure_ascii=False) + "\n").encode("utf-8", "replace")


def _read_contents(saved: Mapping[str, Any]) -> Contents:
    cards = (
        CardRecord(
            str(card["identity"]),
            str(card["name"]),
            str(card["kind"]),
            int(card["count"]),
            str(card.get("colour", "")),
            str(card["hash"]),
        )
        for card in saved["cards"]
    )
    tokens = ((int(token["count"]), str(token["hash"])) for token in saved["tokens"])
    return Contents(tuple(cards), tuple(map(str, saved["backs"])), tuple(tokens), saved["rules"] and {**saved["rules"]})


def _contents_json(contents: Contents) -> dict[str, Any]:
    keys = ("identity", "name", "kind", "count", "colour", "hash")
    return {
        "cards": [dict(zip(keys, card, strict=True)) for card in contents.cards],
        "backs": contents.backs,
        "tokens": [{"count": count, "hash": look} for count, look in contents.tokens],
        "rules": contents.rules,
    }
