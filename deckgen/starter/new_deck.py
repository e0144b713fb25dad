"""Writing a new deck's folder."""

import contextlib
import json
import os
import shutil
from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from deckgen.games import GAMES
from deckgen.problems import BadInput, DeckError, OptionError, Place, Problem, Problems, Value, plural, shown_path
from deckgen.read.deck.reader import read_deck
from deckgen.read.schema import deck_schema
from deckgen.read.spreadsheet.delimited import csv_for_excel
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Section, as_list
from deckgen.resources import DECKS, Files
from deckgen.starter import texts
from deckgen.starter.photos import Photo, find_photos

_CHARACTER_COLUMNS = ("name", "role", "colour", "picture", "focus", "text", "power")
_CARD_COLUMNS = ("name", "text", "colour", "picture", "count")
_SAMPLE_CARDS = [
    {"name": "First card", "text": "Change this text, and add a row for each card.", "colour": "blue", "count": "1"},
    {"name": "Second card", "text": "There are **two** copies of this one.", "colour": "green", "count": "2"},
]

Fields = dict[str, str]


@dataclass(frozen=True)
class NewDeck:
    deck: Path
    card_list: Path | None
    card_count: int
    names: list[str]  # of the people in the photos
    remark: str  # how the photos changed the deck
    problems: list[Problem]


def new_deck(folder: Path, source: str = "lab2024", photos: Path | None = None) -> NewDeck:
    """`source` is lab2024, llama or blank. Raises DeckError, having written nothing, rather than overwrite."""
    shipped = None if source == "blank" else read_deck(DECKS / f"{source}.yaml", Files(), Problems())
    game = GAMES[shipped.game] if shipped and shipped.game else None
    if photos and game and not game.people:
        raise OptionError(f"--photos makes characters, and {game.title} has none; use --from lab2024 or --from blank")
    problems, deck = Problems(), folder / "deck.yaml"
    people = _people(photos, folder, problems) if photos else []
    card_list, remark = None, ""
    contents: dict[Path, bytes | Path] = {folder / photo.picture: photo.source for photo in people}
    if game is None:
        text, card_list = texts.blank_deck(deck), folder / texts.CARD_LIST
        cards = [{"name": photo.name, "picture": photo.picture} for photo in people] or _SAMPLE_CARDS
        contents[card_list] = _spreadsheet(_CARD_COLUMNS, cards)
    else:
        text = texts.copied_deck((DECKS / f"{source}.yaml").read_text(encoding="utf-8"), source, deck)
        if stock := _stock_characters(text, deck, game.people):
            text, card_list = texts.with_character_list(text, min(stock)), folder / texts.CHARACTER_LIST
            contents[card_list] = _spreadsheet(_CHARACTER_COLUMNS, _characters(people, list(stock.values())))
            remark = _remark(len(people), len(stock))
    contents[folder / texts.SCHEMA_FILE] = json.dumps(deck_schema(), indent=1).encode("utf-8")
    contents[deck] = text.encode("utf-8")
    _write_new({path: content for path, content in contents.items() if not _is_in_place(path, content)})

    made = read_deck(deck, Files(), Problems())
    names = [photo.name for photo in people]
    return NewDeck(deck, card_list, made.card_count if made else 0, names, remark, list(problems))


def _people(photos: Path, folder: Path, problems: Problems) -> list[Photo]:
    try:
        people = find_photos(photos, folder, problems)
    except OSError as error:
        problems.error("unreadable-file", f"cannot read this folder: {error.strerror}", Place(photos), "check its name")
        raise DeckError(problems) from error
    if not people:
        hint = "put a JPEG, PNG, WebP, HEIC or SVG file in it for each person, named after them"
        problems.error("no-photos", "there are no photos in this folder", Place(photos), hint)
        raise DeckError(problems)
    return people


def _stock_characters(text: str, path: Path, kind: str) -> dict[int, Fields]:
    """The deck's characters, by the line that each starts on."""
    top = parse_yaml(text, path, Problems())
    assert isinstance(top, Section)
    cards = {
        card.place.line or 0: {name: node.text for name, node in card.nodes.items() if isinstance(node, Value)}
        for card in as_list(top.nodes["cards"])
        if isinstance(card, Section)
    }
    return {line: fields for line, fields in cards.items() if fields.get("kind") == kind}


def _characters(people: list[Photo], stock: list[Fields]) -> list[Fields]:
    """The people take the colours in turn, each in place of a stock character of that colour."""
    colours = cycle(dict.fromkeys(character["colour"] for character in stock))
    characters = [{"name": photo.name, "picture": photo.picture, "colour": next(colours)} for photo in people]
    to_replace = Counter(character["colour"] for character in characters)
    for character in stock:
        to_replace[character["colour"]] -= 1
        if to_replace[character["colour"]] < 0:
            characters.append(character)
    return characters


def _remark(people: int, usual: int) -> str:
    if people > usual:
        return f"That is more than the usual {usual} characters, so the deck grew by {plural(people - usual, 'card')}."
    return f"Filled up to {usual} with {plural(usual - people, 'stock character')}." if 0 < people < usual else ""


def _spreadsheet(columns: tuple[str, ...], cards: list[Fields]) -> bytes:
    header = [name.title() for name in columns]
    return csv_for_excel([header, *([card.get(name, "") for name in columns] for card in cards)])


def _is_in_place(path: Path, content: bytes | Path) -> bool:
    return isinstance(content, Path) and os.path.abspath(path) == os.path.abspath(content)


def _write_new(contents: dict[Path, bytes | Path]) -> None:
    """All of the files, or none. A Path is a file to copy."""
    if taken := [path for path in contents if os.path.lexists(path)]:
        others = f" (as do {len(taken) - 1} more of its files)" if len(taken) > 1 else ""
        message = f"{shown_path(taken[-1])} already exists{others}, and deckgen new never overwrites"
        raise DeckError([BadInput("already-exists", message, "give a new folder name").at(Place(taken[-1]))])

    with contextlib.ExitStack() as undo:
        for path, content in contents.items():
            try:
                for parent in reversed(path.parents):
                    if not parent.exists():
                        parent.mkdir()
                        undo.callback(_remove, parent)
                with path.open("xb") as file:
                    undo.callback(_remove, path)
                    if isinstance(content, Path):
                        with content.open("rb") as original:
                            shutil.copyfileobj(original, file)
                    else:
                        file.write(content)
            except OSError as error:
                hint = "check that the disk has room, and that you may write to that folder"
                bad = BadInput("unwritable", f"cannot write this file: {error.strerror}", hint)
                raise DeckError([bad.at(Place(path))]) from error
        undo.pop_all()


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        (path.rmdir if path.is_dir() else path.unlink)()
