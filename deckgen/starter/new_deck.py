"""Writing a new deck's folder from a starter deck."""

import json
import os
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from deckgen.edit.new_files import written_new
from deckgen.games import GAMES
from deckgen.model import Deck
from deckgen.portrait import FIELDS
from deckgen.problems import BadInput, DeckError, OptionError, Place, Problems, Value, plural, shown_path
from deckgen.read.deck.reader import read_deck
from deckgen.read.schema import deck_schema
from deckgen.read.spreadsheet.delimited import csv_for_excel
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Section, as_list
from deckgen.resources import DECKS, Files
from deckgen.starter.people import Fields, PeopleImport, Person, Sources, find_people, give_colours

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
    imported: PeopleImport


def new_deck(folder: Path, source: str, sources: Sources, title: str = "") -> NewDeck:
    """`source` is one of SOURCES. Raises DeckError, having written nothing, rather than overwrite."""
    shipped = None if source == "blank" else read_deck(DECKS / f"{source}.yaml", Files(), Problems())
    game = GAMES[shipped.game] if shipped and shipped.game else None
    if (sources.photos or sources.listed) and game and not game.people:
        flag = "--photos" if sources.photos else "--list"
        raise OptionError(f"{flag} makes characters, and {game.title} has none; use --from lab2024 or --from blank")
    imported, deck = PeopleImport(sources), folder / "deck.yaml"
    card_list = folder / CARD_LIST if game is None else folder / CHARACTER_LIST if game.people else None
    _refuse_to_overwrite([path for path in (card_list, folder / SCHEMA_FILE, deck) if path])
    people, imported.spare_photos = find_people(sources, imported.problems)
    imported.take_photos(people, folder, folder)

    remark, contents = "", dict(imported.files)
    if shipped is None or game is None:
        text, columns = blank_deck(deck), _CARD_COLUMNS
        cards = [person.fields for person in people] or _SAMPLE_CARDS
    else:
        text = copied_deck((DECKS / f"{source}.yaml").read_text(encoding="utf-8"), source, deck)
        columns, cards = _CHARACTER_COLUMNS, []
        if stock := stock_characters(text, deck, game.people):
            give_colours(people, shipped, game.people)
            text, cards = with_character_list(text, min(stock)), filled_up(people, list(stock.values()))
            remark = _remark(len(people), len(stock))
    if card_list:
        contents[card_list] = _spreadsheet(columns, cards)
    contents[folder / SCHEMA_FILE] = json.dumps(deck_schema(), indent=1).encode("utf-8")
    contents[deck] = with_title(text, title).encode("utf-8")
    try:
        with written_new(contents):
            made = read_deck(deck, Files(), Problems())
    except BadInput as error:
        raise DeckError([error.at(Place(folder))]) from error
    return NewDeck(deck, card_list, made.card_count if made else 0, remark, imported)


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


SCHEMA_FILE = "deck.schema.json"
CHARACTER_LIST = "characters.csv"
CARD_LIST = "cards.csv"

_SCHEMA_HINT = f"# yaml-language-server: $schema={SCHEMA_FILE}\n"

_CHARACTERS = f"""
  # The characters are the rows of {CHARACTER_LIST}. Open it in Excel, Numbers or
  # LibreOffice, and save it as "CSV UTF-8". Only the Name column must be filled in.
  #   Colour    green, yellow, orange or blue
  #   Picture   a photo, such as photos/sam.jpg
  #   Crop      the part of it to show: left, top, width and height, as in 30% 5% 40% 50%
  #   Focus     with no Crop, the point to centre on: 50% 20% (across, then down)
  #   Cutout    yes removes the background, and no puts it back
  #   Brighten  for a dark photo: 30%
  #   Text      **bold**, *italic* and icons such as {{llama}} work
  #   Power     a house rule for this card, also printed in the rulebook
  - spreadsheet: {CHARACTER_LIST}
    kind: character
"""

_BLANK = """\
# A deck of your own, with no game rules to check.
#
#   deckgen check {deck}    looks for mistakes
#   deckgen build {deck}    makes the files to print, in output/{stem}/
#
# Lines that start with # are comments. Indent with spaces, as below, never with tabs.

format: 1
title: {title}
# subtitle: First edition

size: poker        # or bridge, tarot, mini, square, tcg, or 70mm x 120mm
# back: back.png   # your own picture for the backs, or none

print:
  paper: a4        # for the home-printer sheets; or letter
  sides: duplex    # or single, manual, fold

cards:
  # Each row of {cards} is a card. Open it in Excel, Numbers or LibreOffice, and
  # save it as "CSV UTF-8". In the Text column, **bold** and *italic* work.
  - spreadsheet: {cards}

  # Cards can be listed here too:
  # - name: Joker
  #   text: Counts as any other card.
  #   count: 2
"""


def as_typed(path: Path) -> str:
    """A path for a command line, in the quotes that every shell knows."""
    shown = _printable(shown_path(path))
    return shown if re.fullmatch(r"[\w./\\:-]+", shown) else f'"{shown}"'


def blank_deck(deck: Path) -> str:
    title = " ".join(re.split(r"[\s_-]+", _stem(deck))).strip() or "My deck"
    quoted = json.dumps(title[0].upper() + title[1:], ensure_ascii=False)
    return _SCHEMA_HINT + _BLANK.format(deck=as_typed(deck), stem=_stem(deck), title=quoted, cards=CARD_LIST)


def copied_deck(text: str, source: str, deck: Path) -> str:
    """A shipped deck, with the commands in its comments made to fit its new home, and this year on its box."""
    moved = {f"decks/{source}.yaml": as_typed(deck), f"output/{source}/": f"output/{_stem(deck)}/"}
    moved["subtitle: Lab 2024"] = f"subtitle: Lab {date.today().year}   # printed on the box and the rulebook"
    return _SCHEMA_HINT + re.sub("|".join(map(re.escape, moved)), lambda match: moved[match[0]], text)


def with_title(text: str, title: str) -> str:
    """An empty `title` changes nothing."""
    if not (title := " ".join(_printable(title).split())):
        return text
    return re.sub(r"(?m)^title: .*", lambda _: f"title: {json.dumps(title, ensure_ascii=False)}", text, count=1)


def with_character_list(text: str, first_line: int) -> str:
    """A deck whose last cards, from `first_line` on, give way to the spreadsheet. Their comments go with them."""
    lines = text.splitlines()[: first_line - 1]
    while not lines[-1].strip() or lines[-1].lstrip().startswith("#"):
        lines.pop()
    return "\n".join(lines) + "\n" + _CHARACTERS


def _stem(deck: Path) -> str:
    return _printable(deck.absolute().parent.resolve().name)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


_OWN_WORDS = ("name", "role", "text", "power")


def stock_characters(text: str, path: Path, kind: str) -> dict[int, Fields]:
    """The deck's characters, by the line that each starts on."""
    top = parse_yaml(text, path, Problems())
    assert isinstance(top, Section)
    cards = {
        card.place.line or 0: {name: node.text for name, node in card.nodes.items() if isinstance(node, Value)}
        for card in as_list(top.nodes["cards"])
        if isinstance(card, Section)
    }
    return {line: fields for line, fields in cards.items() if fields.get("kind") == kind}


def filled_up(people: list[Person], stock: list[Fields]) -> list[Fields]:
    """Each person takes the place of a stock character, of their own colour while there is one."""
    to_replace, kept = Counter(person.fields["colour"].lower() for person in people), []
    for character in stock:
        to_replace[character["colour"]] -= 1
        if to_replace[character["colour"]] < 0:
            kept.append({name: text for name, text in character.items() if name != "kind"})
    return [*(person.fields for person in people), *kept[: max(len(stock) - len(people), 0)]]


def spare_stock_characters(deck: Deck) -> list[int]:
    """The positions of our invented characters, as we wrote them, that people added since have made needless."""
    kind, path = GAMES[deck.game].people if deck.game else "", DECKS / "lab2024.yaml"
    people = {index: card for index, card in enumerate(deck.cards) if kind and card.kind == kind and card.count}
    invented = {index: card for index, card in people.items() if card.get("picture").startswith("art/characters/")}
    if not invented or len(invented) == len(people):
        return []
    stock = stock_characters(path.read_text(encoding="utf-8"), path, kind).values()
    ours = {tuple(fields.get(name, "") for name in _OWN_WORDS) for fields in stock}
    left = [index for index, card in invented.items() if tuple(map(card.get, _OWN_WORDS)) in ours]
    colours, spare = Counter(card.get("colour") for card in people.values()), []
    for _ in range(min(len(people) - len(stock), len(left))):
        spare.append(index := max(reversed(left), key=lambda index: colours[people[index].get("colour")]))
        left.remove(index)
        colours[people[index].get("colour")] -= 1
    return spare
