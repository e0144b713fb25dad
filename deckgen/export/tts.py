"""Tabletop Simulator's card sheets, and the saved object that names them."""

import json
import math
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import quote

from deckgen.base.hashes import digest
from deckgen.base.units import INCH, Size
from deckgen.model.drawing import Drawing, moved

_COLUMNS, _ROWS = range(2, 11), range(2, 8)  # what the program's own deck dialog offers
_CELLS = _COLUMNS[-1] * _ROWS[-1]
_MOST_PIXELS = 4096
_DPI = 300
_CARD_UNITS, _TILE_UNITS = 3.06, 2.0  # roughly, a card's height and a tile's on the table at a scale of 1
_CARD_TYPES = {"hexagon": 3, "circle": 4}  # the default is a rounded rectangle
_TILE_TYPES = {"rectangle": 0, "hexagon": 1, "circle": 2}
_BOARD = 150.0  # mm; a lone piece that is longer lies on the table, and is never in a hand


class TableCard(NamedTuple):
    name: str
    text: str
    copies: int
    front: Drawing
    back: Drawing | None
    is_sideways: bool


class Sheet(NamedTuple):
    """A picture to render: faces in a grid with no gutters."""

    drawing: Drawing
    pixels: tuple[int, int]


class Table:
    """Collects one deck's pictures in `sheets` as its saved object is made."""

    def __init__(self, stem: str, base_url: str, card: Size) -> None:
        self.sheets: dict[str, Sheet] = {}
        self._prefix = "".join(letter if letter.isascii() and letter.isalnum() else "-" for letter in stem)[:40]
        if not base_url.lower().startswith("file:"):  # the program writes local paths with their spaces as they are
            base_url = quote(base_url, safe="%/:@~+,=")
        # With no address, the program looks for a bare file name in its Mods/Images folder.
        self._base = base_url.rstrip("/") + "/" if base_url else ""
        self._units_per_mm = _CARD_UNITS / card.height  # so that the main cards have a scale of 1
        self._numbers = count(1)  # of the sheets of cards, which all piles share

    def saved_object(self, title: str, piles: Mapping[str, Sequence[TableCard]], tokens: Sequence[TableCard]) -> bytes:
        """The piles lie in a row to the left of the first, and a bag of each token to its right."""
        objects: list[dict[str, Any]] = []
        edge = 0.0
        for name, cards in piles.items():
            size = cards[0].front.size
            is_board = name and max(size) > _BOARD and sum(card.copies for card in cards) == 1
            made = self._tile(cards[0], "board") if is_board else self._deck(name or title, cards)
            half = size.width * self._units_per_mm / 2
            made["Transform"]["posX"] = round(edge - half, 3) if objects else 0
            edge = made["Transform"]["posX"] - half - 1
            objects.append(made)
        objects += [self._bag(token, 4 * at) for at, token in enumerate(tokens, 1)]
        return json.dumps({"SaveName": title, "ObjectStates": objects}, indent=1).encode("ascii") + b"\n"

    def _deck(self, title: str, cards: Sequence[TableCard]) -> dict[str, Any]:
        different = list({_look(card): card for card in cards}.values())
        entries: dict[str, dict[str, Any]] = {}
        ids: dict[tuple[str | None, str | None], int] = {}
        for start in range(0, len(different), _CELLS):
            number, own = next(self._numbers), different[start : start + _CELLS]
            entries[str(number)] = self._custom_deck(own)
            ids |= {_look(card): 100 * number + cell for cell, card in enumerate(own)}

        contained, scale = [], self._scale(cards[0], _CARD_UNITS)
        for card in cards:
            card_id = ids[_look(card)]
            sheet = str(card_id // 100)  # a card drawn from the deck takes its sheet with it
            state = {"Description": card.text, "CardID": card_id, "CustomDeck": {sheet: entries[sheet]}, "Hands": True}
            contained += [_object("Card", card.name, scale=scale, face_down=True) | state | _turn([card])] * card.copies
        if len(contained) == 1:  # the program has no decks of one card
            return contained[0]
        listed = [card["CardID"] for card in contained]
        state = {"DeckIDs": listed, "CustomDeck": entries, "ContainedObjects": contained}
        return _object("DeckCustom", title, scale=scale, face_down=True) | state | _turn(cards)

    def _custom_deck(self, cards: Sequence[TableCard]) -> dict[str, Any]:
        size, shape = cards[0].front.size, cards[0].front.shape
        grids = [(columns, rows) for columns in _COLUMNS for rows in _ROWS if columns * rows >= len(cards)]
        columns, rows = max(grids, key=lambda grid: (_cell_pixels(size, *grid), -grid[0] * grid[1]))
        backs = [card.back for card in cards]
        unique = len({back and back.key for back in backs}) > 1
        return {
            "FaceURL": self._url("fronts", size, [card.front for card in cards], columns, rows),
            "BackURL": self._url("backs", size, backs, columns, rows) if unique else self._url("back", size, backs[:1]),
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,  # or the last cell would be shown for every card in another player's hand
            "UniqueBack": unique,
            **({"Type": _CARD_TYPES[shape]} if shape in _CARD_TYPES else {}),
        }

    def _bag(self, token: TableCard, x: float) -> dict[str, Any]:
        return _object("Bag", token.name, x=x) | {"ContainedObjects": [self._tile(token, "token")] * token.copies}

    def _tile(self, piece: TableCard, what: str) -> dict[str, Any]:
        front, back = (self._url(what, piece.front.size, [side]) for side in (piece.front, piece.back))
        tile = {"Type": _TILE_TYPES[piece.front.shape], "Thickness": 0.1, "Stackable": True, "Stretch": True}
        image = {"CustomImage": {"ImageURL": front, "ImageSecondaryURL": back, "CustomTile": tile}}
        return _object("Custom_Tile", piece.name, scale=self._scale(piece, _TILE_UNITS)) | image

    def _scale(self, piece: TableCard, units: float) -> float:
        scale = round(piece.front.size.height * self._units_per_mm / units, 3)
        return int(scale) if scale.is_integer() else scale

    def _url(self, what: str, cell: Size, faces: Sequence[Drawing | None], columns: int = 1, rows: int = 1) -> str:
        # The program keeps a picture for ever under its address, so a changed picture needs a new name.
        content = digest(f"{cell} {columns} {rows}", *(str(face and face.key) for face in faces))[:10]
        name = f"{self._prefix.strip('-') or 'deck'}-{what}-{content}.png"
        items = [
            face.placed(moved(index % columns * cell.width, index // columns * cell.height))
            for index, face in enumerate(faces)
            if face
        ]
        width, height = _cell_pixels(cell, columns, rows)
        drawing = Drawing(Size(columns * cell.width, rows * cell.height), items)
        self.sheets[name] = Sheet(drawing, (columns * width, rows * height))
        return self._base + name


def _turn(cards: Sequence[TableCard]) -> dict[str, bool]:
    return {"SidewaysCard": True} if all(card.is_sideways for card in cards) else {}


def _look(card: TableCard) -> tuple[str | None, str | None]:
    return card.front.key, card.back.key if card.back else None


def _cell_pixels(cell: Size, columns: int, rows: int) -> tuple[int, int]:
    """Whole pixels, so that no card shows a sliver of its neighbour."""
    per_mm = min(_DPI / INCH, _MOST_PIXELS / (columns * cell.width), _MOST_PIXELS / (rows * cell.height))
    return max(math.floor(cell.width * per_mm + 1e-6), 1), max(math.floor(cell.height * per_mm + 1e-6), 1)


def _object(kind: str, nickname: str, x: float = 0, scale: float = 1, face_down: bool = False) -> dict[str, Any]:
    position = {"posX": x, "posY": 1, "posZ": 0}
    rotation = {"rotX": 0, "rotY": 180, "rotZ": 180 if face_down else 0}
    transform = {**position, **rotation, "scaleX": scale, "scaleY": 1, "scaleZ": scale}
    return {"Name": kind, "Transform": transform, "Nickname": nickname}
