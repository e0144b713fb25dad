"""Drawing text and pictures with a deck's fonts, icons and files, and reporting what goes wrong."""

import copy
import math
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from deckgen.base.colours import CREAM, INK, UNREADABLE_CONTRAST, WHITE, Colour, contrast, luminance, parse_colour
from deckgen.base.files import TEMPLATES, Files, is_bundled
from deckgen.base.languages import usual_han_region
from deckgen.base.problems import BadInput, Cause, Fix, Place, Problem, Problems, Severity, Value
from deckgen.base.units import INCH, Size, normal_key
from deckgen.draw.pictures.cutouts import Cutout
from deckgen.draw.pictures.framing import Page, contained
from deckgen.draw.pictures.heads import place_head, under_costume
from deckgen.draw.pictures.library import Look, PictureLibrary, Placed, colours_in
from deckgen.draw.pictures.portraits import place_badge, place_medallion, place_portrait
from deckgen.draw.pictures.sources import (
    DRAWING_NAME,
    SHARP_DPI,
    Source,
    cut_text_problems,
    picture_problems,
    slow_effects_problem,
)
from deckgen.draw.text.fonts import FontBook
from deckgen.draw.text.markup import Span, without_markup
from deckgen.draw.text.shaping import Shaper
from deckgen.draw.text.typesetter import SMALLEST_TYPE, Style, Typesetter, missing_from
from deckgen.model.deck import Card, Deck
from deckgen.model.drawing import Box, Item, Matrix, Renderer
from deckgen.model.layout import parse_focus

_ICONS = TEMPLATES / "icons"
_ONE_COLOUR = 40  # levels between the colours of an icon that counts as having one


class Origin(NamedTuple):
    """The value that a problem is reported at: what to call it, and where it is written."""

    what: str  # such as: the text of "Ana Ruiz"
    place: Place
    card: str | None = None
    field: str = ""

    def problem(
        self,
        severity: Severity,
        code: str,
        fault: str,
        hint: str,
        cause: Cause | None = None,
        misprint: str | None = None,
        fixes: Sequence[Fix] = (),
    ) -> Problem:
        """`fault` completes a sentence that starts with `what`."""
        message = f"{self.what} {fault}"
        return Problem(severity, code, message, self.place, hint, self.card, cause, self.field, fixes, misprint)


class DrawContext:
    def __init__(self, deck: Deck, files: Files, problems: Problems, render: Renderer) -> None:
        self.deck = deck
        self.render = render
        self.problems = problems
        region = usual_han_region(" ".join([value.text for value in card.values.values()]) for card in deck.cards)
        self.fonts = FontBook(deck.fonts, files, problems, region)
        language = deck.words.catalogue.language
        self.pictures = PictureLibrary(files, max(deck.print.shop.dpi, 300), self.fonts.paths, render, language)
        self._shaper = Shaper(self.fonts)
        self.typesetter = Typesetter(self._shaper, self._icon_aspect, self._draw_icon, language)
        self._origins: dict[str, list[Origin]] = {}
        self._reported: set[tuple[str, Severity, Path]] = set()
        self._files = files
        self._stand_ins = {TEMPLATES / name: card for name, card in deck.stand_ins.items()}
        self.icons = icon_paths(deck)
        for name in deck.icons:  # so that a broken one is reported though no card uses it
            self._icon_source(name)
        self._icon_colours: dict[str, set[Colour]] = {}

    def for_trial(self, deck: Deck) -> "DrawContext":
        """A copy with problems of its own, for drawing what may never be printed."""
        trial = copy.copy(self)
        trial.deck, trial.problems, trial._origins, trial._reported = deck, Problems(), {}, set()
        return trial

    def plain(self, text: str) -> str:
        return without_markup(text, self.icons)

    def own_picture(self, path: Value) -> Value:
        """A picture that a built-in template names, looked for beside the deck's files first."""
        if not is_bundled(path.place.file):
            return path
        places = [Place(self.deck.path, 1), self.deck.place_of("cards")]
        with suppress(BadInput):  # reported when it is opened
            for place in places:
                if not is_bundled(self._files.find(path.text, place.file.parent)):
                    return Value(path.text, place)
        return Value(path.text, places[0])

    def text(
        self,
        text: str | Sequence[Span],
        box: Box,
        style: Style,
        origin: Origin,
        floor: float = SMALLEST_TYPE,
        valign: str = "middle",
    ) -> list[Item]:
        """Literal text or spans, shrunk to fit `box`."""
        fitted = self.typesetter.fit([Span(text)] if isinstance(text, str) else text, style, box, floor, valign)
        self.report_missing(fitted.missing, origin)
        if not fitted.fits:
            self.report_overflow(fitted.size, origin, "shorten it")
        return fitted.items

    def picture(
        self,
        path: Value,
        frame: Box,
        look: Look,
        origin: Origin,
        page: Page | None = None,
        turn: Matrix | None = None,
        warn_soft: bool = True,
        is_head: bool = False,
    ) -> Placed | None:
        """A picture in `frame`; None, with the problem reported, when it cannot be used."""
        try:
            source = self.pictures.open(path.text, path.place.file.parent)
            if card := self._stand_ins.get(source.path):
                if source.path.parent == _ICONS:
                    return self.medallion(card, frame, look, is_icon=True)
                if look.is_ornament:
                    return self._stand_in_picture(card, frame, look, page, turn)
            if is_head and look.portrait:
                look = look._replace(portrait=under_costume(look.portrait, source.size))
            cutout = self._cutout(source, path, look, origin)
            if look.badge:
                placed = place_badge(self.pictures, source, cutout, frame, look)
            elif is_head and not (cutout and look.portrait and look.portrait.crop):
                placed = place_head(self.pictures, source, frame, look)
            elif cutout or (look.portrait and look.portrait.crop and not look.tile):
                placed = place_portrait(self.pictures, source, cutout, frame, look, page, turn)
            else:
                placed = self.pictures.place(source, frame, look, page, turn)
        except BadInput as error:
            self.report(error, origin)
            return None
        if placed.photo:
            self._origins.setdefault(placed.photo.key, []).append(origin)
        if warn_soft:
            self._check_resolution(placed, origin)
        if is_head and not (source.is_drawing or (look.portrait and look.portrait.crop)):
            fault = "is not framed, so it is shown small, where no hat can cover the face"
            hint = "run `deckgen add` on this deck, to fit every face to its costume"
            self._report_once(origin.problem("note", "not-framed", fault, hint), self.deck.path, origin)
        self._check_picture(source, placed, origin)
        for problem in cut_text_problems(source, partial(placed.shows, page, turn), origin.place):
            self._report_once(problem, source.path, origin)
        return placed

    def medallion(
        self,
        card: Card,
        frame: Box,
        look: Look,
        is_icon: bool = False,
        origin: Origin | None = None,
        ring: Colour | None = None,
    ) -> Placed | None:
        """A card's picture in a disc. With no `origin`, whatever is wrong has been reported with the card."""
        path, reporter = card.values["picture"], self if origin else self.for_trial(self.deck)
        blamed = origin or Origin("", path.place)
        try:
            source = self.pictures.open(path.text, path.place.file.parent)
            colour = ring or parse_colour(card.get("colour") or "blue", self.deck.colours)
            look = look._replace(focus=parse_focus(card.get("focus")) if card.get("focus") else None)
            # An icon keeps its background, or every card that shows it would have to be reprinted.
            cutout = None if is_icon else reporter._cutout(source, path, Look(portrait=card.portrait), blamed)
            placed = place_medallion(self.pictures, source, card.portrait, cutout, colour, frame, look)
        except BadInput as error:
            reporter.report(error, blamed)
            return None
        if placed.photo:
            self._origins.setdefault(placed.photo.key, []).extend([origin] if origin else [])
        return placed._replace(key=f"{placed.key} {cutout.key}") if cutout else placed

    def _stand_in_picture(
        self, card: Card, frame: Box, look: Look, page: Page | None, turn: Matrix | None
    ) -> Placed | None:
        """A card's own picture in place of its kind's drawing. A photo that has its background goes in a disc."""
        path = card.values["picture"]
        if not (DRAWING_NAME.search(path.text) or (card.portrait and card.portrait.cutout)):
            return self.medallion(card, frame.grown(-0.1 * min(frame[2:])), look)
        frame = contained(Size(1, 1), frame, "centre", "bottom")
        inset = 0.1 * frame.width  # a head and shoulders would dwarf the drawn figures
        frame = Box(frame.x + inset, frame.y + 2 * inset, frame.width - 2 * inset, frame.height - 2 * inset)
        look = look._replace(portrait=card.portrait, rim=CREAM, is_ornament=False)
        origin = Origin(f"the picture of {card.label}", path.place, card.identity, "picture")
        return self.picture(path, frame, look, origin, page, turn, warn_soft=False)

    def icon_key(self, name: str) -> str | None:
        """Equal for icons that look the same."""
        if (source := self._icon_source(name)) and (card := self._stand_ins.get(source.path)):
            placed = self.medallion(card, Box(0, 0, 1, 1), Look(), is_icon=True)
            return placed and placed.key
        return source and source.key

    def _cutout(self, source: Source, path: Value, look: Look, origin: Origin) -> Cutout | None:
        if source.svg and look.portrait and (look.portrait.cutout or look.portrait.brighten):
            fault, hint = "is a drawing, and only photos are cut out or brightened", "remove `cutout` and `brighten`"
            self.problems.add(origin.problem("warning", "unused-field", fault, hint))
        elif look.portrait and look.portrait.cutout:
            try:
                return self.pictures.cutout(source, path.place.file.parent, look.portrait.crop)
            except BadInput as error:
                why, hint = error.message, error.hint
                if error.code == "missing-file":
                    why = "no cut-out has been made of this photo"
                    hint = "run `deckgen add` on this deck to make one, or set `cutout` to no"
                fault = f"keeps its background: {why}"
                keep = [Fix(label="keep the background", fields={"cutout": "no"})]
                problem = origin.problem("warning", "no-cutout", fault, hint, misprint=source.path.name, fixes=keep)
                self.problems.add(replace(problem, lost=error.lost))
        return None

    def report(self, error: BadInput, origin: Origin, cause: Cause | None = None) -> None:
        message = f"{origin.what}: {error.message}"
        problem = error.at(origin.place, origin.card)
        self.problems.add(replace(problem, message=message, cause=cause, subject=origin.field or error.subject))

    def report_overflow(
        self, size: float, origin: Origin, hint: str, cause: Cause | None = None, fixes: Sequence[Fix] = ()
    ) -> None:
        fault = f"does not fit, even at {size:g} pt"
        self.problems.add(origin.problem("error", "text-overflow", fault, hint, cause, fixes=fixes))

    def report_missing(self, characters: str, origin: Origin, cause: Cause | None = None) -> None:
        if not characters:
            return
        listed = ", ".join(map(_described, list(dict.fromkeys(characters))[:8]))
        hint = "add a font that has it to the deck, as in `fonts: [fonts/MyFont.otf]`, or remove the character"
        self.problems.add(origin.problem("error", "missing-glyph", f"holds {listed}, which no font has", hint, cause))

    def finish(self) -> None:
        """Waits for the photos to be prepared, and reports the problems that are known only then."""
        self.problems.extend(self.deck.words.catalogue.problems())
        self.pictures.rasters.rest()
        for key, preparing in list(self.pictures.rasters.preparing.items()):
            try:
                preparing.result()
            except BadInput as error:
                for origin in self._origins.get(key, [Origin("a picture", self.deck.place_of())]):
                    self.report(error, origin)
        for key, path, dpi in self.pictures.rasters.coarsened():
            for origin in self._origins.get(key, [])[:1]:
                self._report_once(slow_effects_problem(path, dpi, origin.place), path, origin)
        for path in sorted({path for typeface, path in self.fonts.borrowed.items() if typeface in self._shaper.used}):
            message = f"letters that the built-in fonts lack are set in this computer's {path.name}"
            hint = "to get the same cards on any computer, copy the font beside the deck and list it under `fonts`"
            self.problems.note("system-font", message, self.deck.place_of("fonts"), hint)

    def _icon_source(self, name: str) -> Source | None:
        path = self.icons[name]
        try:
            return self.pictures.open(path.text, path.place.file.parent)
        except BadInput as error:
            self.report(error, Origin(f"the icon {{{name}}}", path.place))
            return None

    def _icon_aspect(self, name: str) -> float:
        source = self._icon_source(name)
        return source.size.width / source.size.height if source else 1

    def _draw_icon(self, name: str, box: Box, style: Style) -> list[Item]:
        """An icon of one colour is tinted to match the text, if it would not show against the background."""
        path = self.icons[name]
        origin = Origin(f"the icon {{{name}}}", path.place)
        if (placed := self.picture(path, box, Look("contain"), origin, warn_soft=False)) is None:
            return []
        if name not in self._icon_colours:
            self._icon_colours[name] = set()
            with suppress(BadInput):  # reported when the photos are finished
                self._icon_colours[name] = colours_in(placed)
        colours = self._icon_colours[name]
        background = style.background or (WHITE if luminance(style.colour) < 0.4 else INK)
        if not colours or any(contrast(colour, background) >= UNREADABLE_CONTRAST for colour in colours):
            return placed.items
        # Unless both are dark, a colour as light as its background still shows by its hue.
        if luminance(background) > 0.1 and any(math.dist(colour, background) > 100 for colour in colours):
            return placed.items
        is_one_colour = all(max(channel) - min(channel) < _ONE_COLOUR for channel in zip(*colours, strict=True))
        if is_one_colour and (placed.photo is None or placed.photo.pixels().alpha):
            tinted = self.picture(path, box, Look("contain", tint=style.colour), origin, warn_soft=False)
            return tinted.items if tinted else []
        hint = "give it a lighter or darker outline, or draw it in one colour, so that it takes the text's"
        self.problems.add(origin.problem("warning", "low-contrast", f"can hardly be seen on {background}", hint))
        return placed.items

    def _report_once(self, problem: Problem, path: Path, origin: Origin) -> None:
        """For a problem with a picture's file, however many cards show it."""
        if (problem.code, problem.severity, path) not in self._reported:
            self._reported.add((problem.code, problem.severity, path))
            self.problems.add(replace(problem, card=origin.card, subject=path.name))

    def _check_resolution(self, placed: Placed, origin: Origin) -> None:
        source, portrait = placed.source, placed.look.portrait
        name, dpi, (width, height) = source.path.name, placed.dpi, source.size
        if source.svg and source.svg.softest_photo and placed.photo and placed.photo.uncropped:
            pixel, width, height = source.svg.softest_photo
            name, dpi = f"the photo in {name}", source.size.width / pixel / placed.photo.uncropped.width * INCH
        if dpi and dpi < SHARP_DPI:
            wanted = f"{width * 300 / dpi:.0f} x {height * 300 / dpi:.0f}"
            hint = f"it is {width:.0f} x {height:.0f} pixels; use one of about {wanted} or more"
            if portrait and portrait.crop:
                hint += ", or zoom out"
            fault = f"will look soft: {name} prints at only {min(round(dpi), SHARP_DPI - 1)} dpi"
            self.problems.add(origin.problem("warning", "low-resolution", fault, hint))

    def _check_picture(self, source: Source, placed: Placed, origin: Origin) -> None:
        """Reports, once for each picture, whatever will not print as it looks on screen."""
        name, found = source.path.name, []
        if placed.own_bleed:
            message = f"{name} has the shape of a card with {placed.own_bleed:.3g} mm of bleed, so that much is cut off"
            hint = "if it has no bleed, give it `own_bleed: 0mm` in the layout"
            found.append(Problem("note", "own-bleed", message, origin.place, hint))
        elif placed.extended > 0.1:
            message = f"{name} has no bleed, so it is extended past the cut by mirroring its edges"
            hint = "nothing to do, unless it has a thin border: a cut can drift by 1 mm"
            found.append(Problem("note", "bleed-extended", message, origin.place, hint))
        for problem in (*found, *picture_problems(source, origin.place)):
            self._report_once(problem, source.path, origin)
        if source.svg and source.svg.items is None:
            lines = self.typesetter.lines([Span(" ".join(source.svg.text.split()))], Style(), 1e6)
            fonts = {getattr(piece.content, "font", None) for line in lines for c in line.chunks for piece in c.pieces}
            # The SVG renderer is given no system fonts, so what needs one is missing too.
            if missing_from(lines) or fonts & {typeface.font for typeface in self.fonts.borrowed}:
                hint = "convert the text to paths, or list a font that has them under `fonts`"
                self.report(BadInput("missing-glyph", f"{name} has characters that no font has", hint), origin)


def icon_paths(deck: Deck) -> dict[str, Value]:
    """The built-in icons and the deck's own, by normalised name."""
    top, built_in = Place(deck.path, 1), sorted(_ICONS.iterdir())
    return {normal_key(path.stem): Value(f"icons/{path.name}", top) for path in built_in} | dict(deck.icons)


def _described(character: str) -> str:
    code = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f'"{character}" ({code})' if unicodedata.category(character) not in ("Cc", "Cs") else f"an unseen {code}"
