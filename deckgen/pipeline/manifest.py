"""manifest.json: what a print run held, and what each file was made from. docs/commands.md defines it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from deckgen.base import limits
from deckgen.base.files import Files
from deckgen.base.problems import BadInput, plural
from deckgen.base.units import Size
from deckgen.base.version import __version__
from deckgen.model.deck import Pile

NAME = "manifest.json"
# When a build must leave that file as it is, its own manifest takes the next name that is free.
NAMES = (NAME, f"second-{NAME}", f"third-{NAME}")
REPRINT = "reprint"  # the folder for a reprint, inside the output folder
FORMAT = 3
SHOP_OUTPUTS = ("press", "images")


class CardRecord(NamedTuple):
    identity: str
    name: str
    kind: str
    copies: int
    colour: str
    hash: str
    pile: str = ""


class TokenRecord(NamedTuple):
    copies: int
    hash: str
    name: str = ""  # what is printed on it, if that is known


class FileRecord(NamedTuple):
    stem: str  # of the deck that it was built from
    output: str
    state: str  # a hash of what it was made from
    sha256: str
    sources: tuple[str, ...] = ()  # the user's files that its output read besides the cards', from the deck's folder


class Order(NamedTuple):
    number: int  # counts up in each orders folder, since clocks can be wrong
    date: date


@dataclass(frozen=True)
class Contents:
    """What is in the box."""

    cards: tuple[CardRecord, ...] = ()
    backs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by pile: each one's hash, or "none"
    tokens: tuple[TokenRecord, ...] = ()
    rules: Mapping[str, Any] | None = None
    people: tuple[str, ...] | None = None  # the names of those that the box and rules were made with, if recorded

    @property
    def colours(self) -> dict[str, str]:
        return {card.identity: card.colour for card in self.cards}


@dataclass(frozen=True)
class Manifest:
    stem: str = ""
    title: str = ""
    game: str | None = None
    is_reprint: bool = False
    piles: tuple[Pile, ...] = (Pile(),)  # the deck's own first
    printing: Mapping[str, Any] = field(default_factory=dict)  # the print settings
    profile: str = ""  # a hash of the user's own ICC profile
    contents: Contents = Contents()
    whole_deck: Contents | None = None  # once this reprint has been added to the run before it
    files: Mapping[str, FileRecord] = field(default_factory=dict)
    format: int = FORMAT
    version: str = __version__
    deck_file: str = ""  # its name, without the folder
    design: Mapping[str, str] = field(default_factory=dict)  # a hash each of the logo, the layouts and the fonts
    order: Order | None = None

    @property
    def shop_files(self) -> dict[str, str]:
        """Each one's checksum, by name."""
        return {name: file.sha256 for name, file in self.files.items() if file.output in SHOP_OUTPUTS}

    @property
    def for_shop(self) -> bool:
        return any(file.output in SHOP_OUTPUTS for file in self.files.values())

    @property
    def held(self) -> Contents:
        """What its owner has once it has been printed."""
        return self.whole_deck or self.contents

    @property
    def summary(self) -> str:
        cards = sum(card.copies for card in self.contents.cards)
        tokens = sum(token.copies for token in self.contents.tokens)
        things = [plural(cards, "card")] if cards else []
        if tokens and (self.is_reprint or not cards):
            things.append(plural(tokens, "token"))
        return f"{'a reprint' if self.is_reprint else 'the whole deck'} of {' and '.join(things)}"

    @property
    def is_partial(self) -> bool:
        """Whether it knows only of a reprint's own cards."""
        return self.is_reprint and not self.whole_deck


def read_manifest(path: Path) -> Manifest:
    return parse_manifest(Files().read(path, 5 * limits.TEXT_FILE_BYTES), path)


def parse_manifest(data: bytes, path: Path) -> Manifest:
    hint = f"use the {NAME} that deckgen wrote beside the files you printed"
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadInput("damaged-manifest", f"{path.name} is damaged, or is not a manifest", hint) from error
    if not (isinstance(saved, dict) and isinstance(saved.get("versions"), dict) and "deckgen" in saved["versions"]):
        raise BadInput("foreign-manifest", f"{path.name} was not written by deckgen", hint)
    try:
        if saved["format"] > FORMAT:
            raise BadInput("newer-format", f"{path.name} was written by a newer deckgen", "upgrade deckgen")
        settings, whole, order = saved["settings"], saved.get("whole_deck"), saved.get("order")
        shop = {**settings["print"]["shop"], "name": str(settings["print"]["shop"]["name"])}
        return Manifest(
            str(saved["stem"]),
            str(saved["title"]),
            saved["game"],
            bool(saved["reprint"]),
            tuple(_read_pile(*one) for one in (("", settings), *settings.get("piles", {}).items())),
            {**settings["print"], "shop": shop, "sheet_bleed": float(settings["print"]["sheet_bleed"] or 0)},
            str(settings.get("profile", "")),
            _read_contents(saved | {"rules": settings["rules"]}),
            _read_contents(whole) if whole else None,
            {name: _read_file(file, saved) for name, file in saved["files"].items()},
            int(saved["format"]),
            str(saved["versions"]["deckgen"]),
            str(saved.get("deck_file", "")),
            {**saved.get("design", {})},
            Order(int(order["number"]), date.fromisoformat(order["date"])) if order else None,
        )
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise BadInput("damaged-manifest", f"{path.name} is damaged", hint) from error


def manifest_bytes(manifest: Manifest) -> bytes:
    import reportlab
    import uharfbuzz
    from PIL import __version__ as pillow

    contents, files = _contents_json(manifest.contents), sorted(manifest.files.items())
    libraries = {"reportlab": reportlab.Version, "pillow": pillow, "harfbuzz": uharfbuzz.version_string()}
    own, *named = manifest.piles
    piles = {"piles": {pile.name: _pile_json(pile) for pile in named}} if named else {}
    settings = {**_pile_json(own), **piles, "print": manifest.printing, "profile": manifest.profile}
    saved = {
        "format": FORMAT,
        "versions": {"deckgen": manifest.version, **libraries},
        **({"order": {"number": order.number, "date": str(order.date)}} if (order := manifest.order) else {}),
        "deck_file": manifest.deck_file,
        "stem": manifest.stem,
        "title": manifest.title,
        "game": manifest.game,
        "reprint": manifest.is_reprint,
        "settings": settings | {"rules": contents.pop("rules")},
        "design": manifest.design,
        "card_count": sum(card.copies for card in manifest.contents.cards),
        **contents,
        **({"whole_deck": _contents_json(manifest.whole_deck)} if manifest.whole_deck else {}),
        "files": {
            name: {"stem": file.stem, "output": file.output, "state": file.state, "sha256": file.sha256}
            for name, file in files
        },
        "sources": {file.output: file.sources for _, file in files if file.sources and file.stem == manifest.stem},
    }
    return (json.dumps(saved, indent=1, ensure_ascii=False) + "\n").encode("utf-8", "replace")


def _read_pile(name: str, saved: Mapping[str, Any]) -> Pile:
    return Pile(name, Size(*map(float, saved["size"])), str(saved.get("shape", Pile.shape)))


def _pile_json(pile: Pile) -> dict[str, Any]:
    return {"size": pile.size} | ({} if pile.shape == Pile.shape else {"shape": pile.shape})


def _read_file(file: Mapping[str, Any], saved: Mapping[str, Any]) -> FileRecord:
    stem, sources = file.get("stem", saved["stem"]), saved.get("sources", {}).get(file["output"], ())
    return FileRecord(str(stem), str(file["output"]), str(file["state"]), str(file["sha256"]), tuple(map(str, sources)))


def _read_contents(saved: Mapping[str, Any]) -> Contents:
    cards = (
        CardRecord(
            str(card["identity"]),
            str(card["name"]),
            str(card["kind"]),
            int(card["count"]),
            str(card.get("colour", "")),
            str(card["hash"]),
            str(card.get("pile", "")),
        )
        for card in saved["cards"]
    )
    tokens = (TokenRecord(int(one["count"]), str(one["hash"]), str(one.get("name", ""))) for one in saved["tokens"])
    backs = {pile: tuple(map(str, own)) for pile, own in {"": saved["backs"], **saved.get("pile_backs", {})}.items()}
    people = None if saved.get("people") is None else tuple(map(str, saved["people"]))
    return Contents(tuple(cards), backs, tuple(tokens), saved["rules"] and {**saved["rules"]}, people)


def _contents_json(contents: Contents) -> dict[str, Any]:
    keys = ("identity", "name", "kind", "count", "colour", "hash")
    pile_backs = {pile: backs for pile, backs in contents.backs.items() if pile}
    return {
        "cards": [
            dict(zip(keys, card, strict=False)) | ({"pile": card.pile} if card.pile else {}) for card in contents.cards
        ],
        "backs": contents.backs.get("", ()),
        **({"pile_backs": pile_backs} if pile_backs else {}),
        "tokens": [{"count": count, "hash": look, "name": name} for count, look, name in contents.tokens],
        "people": contents.people,
        "rules": contents.rules,
    }
