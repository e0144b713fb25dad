"""Writing a new deck's folder."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from deckgen.edit.new_files import written_new
from deckgen.games import GAMES
from deckgen.portrait import FIELDS
from deckgen.problems import BadInput, DeckError, OptionError, Place, Problems, plural, shown_path
from deckgen.read.deck.reader import read_deck
from deckgen.read.schema import deck_schema
from deckgen.read.spreadsheet.delimited import csv_for_excel
from deckgen.resources import DECKS, Files
from deckgen.starter import texts
from deckgen.starter.intake import Intake
from deckgen.starter.people import Fields, Sources, gather, give_colours
from deckgen.starter.stock import filled_up, stock_characters

SOURCES = ("lab2024", "llama", "blank")
_CHARACTER_COLUMNS: tuple[str, ...] = ("name", "role", "colour", "picture", "focus", "text", "power")
_CARD_COLUMNS: tuple[str, ...] = ("name", "text", "colour", "picture", "count")

_SAMPLE_CARDS = [
    {"name": "First card", "text": "Change this text, and add a row for each card.", "colour": "blue", "count": "1"},
    {"name": "Second card", "text": "There are **two** copies of this one.", "colour": "green", "count": "2"},
]


@dataclass(frozen=True)
class NewDeck:
    deck: Path
    card_list: Path | None
    card_count: int
    remark: str  # how the people changed the deck
    intake: Intake


def new_deck(folder: Path, source: str, sources: Sources, title: str = "") -> NewDeck:
    """`source` is one of SOURCES. Raises DeckError, having written nothing, rather than overwrite."""
    shipped = None if source == "blank" else read_deck(DECKS / f"{source}.yaml", Files(), Problems())
    game = GAMES[shipped.game] if shipped and shipped.game else None
    if (sources.photos or sources.listed) and game and not game.people:
        flag = "--photos" if sources.photos else "--list"
        raise OptionError(f"{flag} makes characters, and {game.title} has none; use --from lab2024 or --from blank")
    intake, deck = Intake(sources), folder / "deck.yaml"
    card_list = folder / texts.CARD_LIST if game is None else folder / texts.CHARACTER_LIST if game.people else None
    _refuse_to_overwrite([path for path in (card_list, folder / texts.SCHEMA_FILE, deck) if path])
    people, intake.spare_photos = gather(sources, intake.problems)
    intake.take_photos(people, folder, folder)

    remark, contents = "", dict(intake.files)
    if shipped is None or game is None:
        text, columns = texts.blank_deck(deck), _CARD_COLUMNS
        cards = [person.fields for person in people] or _SAMPLE_CARDS
    else:
        text = texts.copied_deck((DECKS / f"{source}.yaml").read_text(encoding="utf-8"), source, deck)
        columns, cards = _CHARACTER_COLUMNS, []
        if stock := stock_characters(text, deck, game.people):
            give_colours(people, shipped, game.people)
            text, cards = texts.with_character_list(text, min(stock)), filled_up(people, list(stock.values()))
            remark = _remark(len(people), len(stock))
    if card_list:
        contents[card_list] = _spreadsheet(columns, cards)
    contents[folder / texts.SCHEMA_FILE] = json.dumps(deck_schema(), indent=1).encode("utf-8")
    contents[deck] = texts.with_title(text, title).encode("utf-8")
    try:
        with written_new(contents):
            made = read_deck(deck, Files(), Problems())
    except BadInput as error:
        raise DeckError([error.at(Place(folder))]) from error
    return NewDeck(deck, card_list, made.card_count if made else 0, remark, intake)


def _refuse_to_overwrite(paths: list[Path]) -> None:
    if taken := [path for path in paths if os.path.lexists(path)]:
        message = f"{shown_path(taken[-1])} already exists, and deckgen new never overwrites"
        hint = "give a new folder name; to add people to a deck, use `deckgen add`"
        raise DeckError([BadInput("already-exists", message, hint).at(Place(taken[-1]))])


def _remark(people: int, usual: int) -> str:
    if people > usual:
        return f"That is more than the usual {usual} characters, so the deck grew by {plural(people - usual, 'card')}."
    return f"Filled up to {usual} with {plural(usual - people, 'stock character')}." if 0 < people < usual else ""


def _spreadsheet(columns: tuple[str, ...], cards: list[Fields]) -> bytes:
    used = {name for card in cards for name in card}
    columns += tuple(name for name in ("role", "power", "group", *FIELDS) if name in used and name not in columns)
    header = [name.replace("_", " ").capitalize() for name in columns]
    return csv_for_excel([header, *([card.get(name, "") for name in columns] for card in cards)])
