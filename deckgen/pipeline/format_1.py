"""All that reading a format-1 manifest needs.

Its hashes were of each part's inputs, as Python printed them, and it recorded no colours. So the deck's cards are
hashed in that way again, in each colour that the game could have given them, and a record that matches one gets that
card's colour and fingerprint. The strings here must never change.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from deckgen.base import limits
from deckgen.base.colours import Colour
from deckgen.base.files import Files
from deckgen.base.hashes import digest
from deckgen.base.problems import Problems, Value
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import Face, FaceArtist, draw_faces
from deckgen.draw.faces.parts import Component, DrawnPart
from deckgen.draw.pictures.colour_spaces import ColourSpace, profile_of
from deckgen.draw.pictures.photos import opened
from deckgen.draw.pictures.sources import Source
from deckgen.model.deck import Deck, Pile
from deckgen.model.layout import Layout, Length
from deckgen.outputs.job import drawn_job
from deckgen.pipeline.manifest import Contents, Manifest
from deckgen.read.deck.defaults import colour_choices, with_colours

_PROPERTIES = {
    *("left", "right", "width", "top", "bottom", "height", "rotate", "hide", "lighten", "darken"),
    *("font", "size", "shrink_to", "colour", "bold", "italic", "capitals", "line_height", "align", "valign"),
    *("fit", "focus", "tint", "own_bleed", "shape", "fill", "corners", "outline", "outline_width"),
}
_LOOK = ("fit", "focus", "align", "valign", "corners", "tint", "lighten", "darken", "own_bleed")


def upgraded(manifest: Manifest, deck: Deck) -> Manifest:
    """With present-day hashes for whatever `deck` still has unchanged. Later formats have them already."""
    if manifest.format > 1:
        return manifest
    hashes: dict[str, str] = {"none": "none"}
    colours: dict[str, str] = {}
    bleed = manifest.printing["sheet_bleed"]  # it reached every face, though only home sheets need it
    with drawn_job(deck, Files(), Problems()) as job:
        keys_of = cache(lambda pile: _OldKeys(job.context, pile, bleed))
        choices = dict.fromkeys(colour for card in deck.cards for colour in colour_choices(deck, card))
        variants = [with_colours(deck, {card.identity: colour for card in deck.cards}) for colour in choices]
        others = [card for variant in variants for card in variant.cards if colour_choices(variant, card)]
        for card, front, back in draw_faces(job.context, [one for one in (*deck.cards, *others) if not one.portrait]):
            old = keys_of(card.pile)
            back_key = card.back and old.key(card.back, card.values)
            card_key = digest(f"{old.key(card.layout, card.values)} {back_key}")
            hashes |= {card_key: job.card_hash(Face(card, front, back)), back_key or "none": job.fingerprint(back)}
            colours[card_key] = card.get("colour")
        for token, front, _ in job.token_faces:
            hashes[keys_of(token.pile).key(token.layout, token.values)] = job.fingerprint(front)

    saved = manifest.contents
    cards = (one._replace(hash=hashes.get(one.hash, one.hash), colour=colours.get(one.hash, "")) for one in saved.cards)
    backs = {"": tuple(hashes.get(back, back) for back in saved.backs[""])}
    tokens = (one._replace(hash=hashes.get(one.hash, one.hash)) for one in saved.tokens)
    return replace(manifest, contents=Contents(tuple(cards), backs, tuple(tokens), saved.rules))


class _OldKeys:
    def __init__(self, context: DrawContext, pile: Pile, bleed: float) -> None:
        self._context, self._artist, size = context, FaceArtist(context, pile, bleed=bleed), pile.size
        self._start = f"{round(size.width, 2):g} x {round(size.height, 2):g} mm False {context.fonts.key}"
        self._misread: dict[str, bool] = {}

    def key(self, layout: Layout, values: Mapping[str, Value]) -> str:
        paper, *parts = self._artist.parts(layout, Component("a card", values, layout.place))
        return digest("\0".join([self._start, str(paper.fill), *map(self._part, parts)]))

    def _part(self, drawn: DrawnPart) -> str:
        if (part := drawn.part) is None:
            return ""
        listed = (
            f"({name!r}, {_printed(value)})" for name, value in sorted(part.properties.items()) if name in _PROPERTIES
        )
        key = f"{part.surface.scale:.4f} [{', '.join(listed)}]"
        if placed := drawn.placed:
            if placed.source.key not in self._misread:
                self._misread[placed.source.key] = _was_misread(placed.source)
            if self._misread[placed.source.key]:
                return "corrected"
            # Of turned pictures, only one that was the whole card ran into the bleed.
            ran_on = not part.turn or (part.degrees % 180 == 0 and part.surface.page.is_filled_by(part.box))
            sides = [round(side, 3) for side in (*placed.uncropped, *(placed.shown if ran_on else placed.inside))]
            look = ", ".join(f"{name}={_printed(getattr(placed.look, name))}" for name in _LOOK)
            return key + digest(placed.source.key, f"(Look({look}), {sides})")
        if drawn.spans:
            icons = [self._context.icon_key(span.text) for span in drawn.spans if span.is_icon]
            spans = [(span.text, span.bold, span.italic, span.is_icon) for span in drawn.spans]
            return f"{key}{spans}{[icon for icon in icons if icon]}"
        return key


def _was_misread(source: Source) -> bool:
    """Whether it is a photo that was printed as sRGB, though it declares another colour space."""
    if source.is_drawing:
        return False
    data = Files().read(source.path, limits.PICTURE_BYTES)
    with opened(data, source.path) as image:
        return isinstance(profile_of(image, data), ColourSpace)


def _printed(value: Any) -> str:
    if isinstance(value, Colour):
        return f"Colour(red={value.red}, green={value.green}, blue={value.blue})"
    return f"Length(fixed={value.fixed}, share={value.share})" if isinstance(value, Length) else repr(value)
