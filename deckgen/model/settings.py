"""How a deck is to be printed, at home and at a shop."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from deckgen.base.units import PAPER_SIZES, Size
from deckgen.model.drawing import Box

Sides = Literal["duplex", "single", "manual", "fold"]
Flip = Literal["long-edge", "short-edge"]
Orientation = Literal["auto", "portrait", "landscape"]
PageOrder = Literal["front-back", "back-front", "fronts-then-back"]


@dataclass(frozen=True)
class BoxTemplate:
    """A shop's own tuck box, laid flat and seen from its printed side."""

    title: str
    holds: int  # cards
    sheet: Size  # of the whole image, bleed included
    panels: Mapping[str, Box]  # by role, from the sheet's top left
    upside_down: tuple[str, ...] = ()  # roles
    safe_margin: float = 3.0  # inside each fold
    crease: float = 0.0  # below the top of the front, where the lid bends it open
    notch: float = 0.0  # how far the thumb notch cuts into the top of the back


@dataclass(frozen=True)
class Product:
    """Something that a shop sells in a fixed shape and size."""

    name: str  # the shop's own; empty if we do not know it
    size: Size  # of the box round its shape
    shape: str = "rectangle"
    kind: Literal["cards", "tiles", "tokens", "booklet"] = "cards"
    pixels: tuple[int, int] | None = None  # of each image at 300 dpi, bleed included
    counts: tuple[int, ...] = ()  # the only numbers that it is sold in
    step: int | None = None  # or it is charged for in multiples of this
    most: int | None = None
    one_sided: bool = False
    autofill: bool = False  # mpc-autofill can order it


@dataclass(frozen=True)
class Website:
    """What a shop that takes uploads calls things, and the steps that are its own."""

    start: str = "Go to the shop's website."
    options: str = ""  # what else to choose for each deck
    front: str = "the fronts"
    back: str = "the back"
    box: str = "the box"
    placing: str = ""  # how uploaded images get onto the cards
    same_back: str = ""  # what to choose when the cards share a back
    mixed_backs: str = ""  # and when they do not
    preview: str = "Open the shop's preview."
    pay: str = "Set the number of sets to {sets}, and pay."


@dataclass(frozen=True)
class Shop:
    """A preset from templates/shops.yaml, with whatever the deck's `print` section changes."""

    name: str = "generic"
    title: str = "any print shop"
    source: str = ""  # where the preset's figures come from
    delivers: Literal["pdf", "images"] = "pdf"
    bleed: float = 3.0
    safe_margin: float = 3.0
    colour: Literal["cmyk", "rgb"] = "cmyk"
    ink_limit: int = 300  # per cent
    rich_black: tuple[int, ...] | None = None  # C, M, Y and K per cent, for black areas
    icc_profile: Path | None = None  # None is the bundled FOGRA39
    page_order: PageOrder = "front-back"
    crop_marks: bool = False
    dpi: int = 300
    products: tuple[Product, ...] = ()
    image_size: tuple[int, int] | None = None  # of the main pile, set by hand; beats its product's
    deck_sizes: tuple[int, ...] = ()  # the card counts that it sells, likewise
    own_sizes: Mapping[str, Size] = field(default_factory=dict)  # where its size of that name is not ours
    sheet: Size | None = None  # it prints on sheets of this size, which we impose
    cuts_to_order: bool = True  # it cuts any box or shape to our lines, rather than selling fixed ones
    box_templates: tuple[BoxTemplate, ...] = ()
    box_must_bear: str = ""  # the markings that it requires
    website: Website | None = None  # None when it takes a letter

    @property
    def cuts_our_lines(self) -> bool:
        """Only a PDF can hold them."""
        return self.cuts_to_order and self.delivers == "pdf"


@dataclass(frozen=True)
class PrintSettings:
    paper: Size = PAPER_SIZES["a4"]
    sides: Sides = "duplex"
    flip: Flip = "long-edge"
    orientation: Orientation = "auto"
    back_offset: tuple[float, float] = (0.0, 0.0)  # right and down, looking at the back
    low_ink: bool = False
    margin: float = 5.0  # what the home printer cannot reach
    gap: float = 0.0  # blank paper between cards
    sheet_bleed: float | None = None  # round each card on home sheets; None decides by the backs
    card_thickness: float = 0.38
    rules_card: bool = False  # add a card with the rules in brief
    shop_extras: bool = False  # also make the box, booklet and tokens for the shop
    box_markings: str = ""  # small print for the bottom of the box
    sets: int = 1  # how many to order
    tts_url: str = ""  # where the Tabletop Simulator sheets will be hosted
    shop: Shop = field(default_factory=Shop)


@dataclass(frozen=True)
class Overrides:
    """Choices from the command line, spelled as their flags take them. None leaves the deck's own."""

    players: str | None = None
    wrinkles: tuple[str, ...] | None = None
    paper: str | None = None
    sides: str | None = None
    shop: str | None = None
    sets: str | None = None
