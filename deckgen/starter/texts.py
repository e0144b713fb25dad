"""The words of a new deck file."""

import json
import re
from datetime import date
from pathlib import Path

from deckgen.problems import shown_path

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
