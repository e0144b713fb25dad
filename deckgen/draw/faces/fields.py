"""Filling a layout's `$fields` from a card."""

import re
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache

from deckgen.draw.text.markup import Span, parse_markup
from deckgen.draw.text.shaping import graphemes
from deckgen.layout import FIELD, fields_in
from deckgen.problems import Value
from deckgen.units import normal_key

_SKIPPED_WORDS = {"the", "a", "dr", "prof", "professor", "mr", "mrs", "ms", "mx", "sir", "dame"}


@lru_cache(maxsize=1024)
def _split(template: str) -> tuple[tuple[str, bool], ...]:
    """Literal text and field names in turn, each with whether it is a field."""
    pieces, position = [], 0
    for match in FIELD.finditer(template):
        pieces.append((template[position : match.start()], False))
        pieces.append(("$", False) if match[0] == "$$" else (normal_key(match[1] or match[2]), True))
        position = match.end()
    return tuple(piece for piece in (*pieces, (template[position:], False)) if piece[0])


def filled(template: str, values: Mapping[str, Value]) -> str:
    return "".join(
        [(values[text].text if text in values else "") if field else text for text, field in _split(template)]
    )


def filled_spans(
    template: str, values: Mapping[str, Value], icons: Container[str], styled: Mapping[str, Sequence[Span]]
) -> list[Span]:
    """The template's markup and each value's are read apart, so a stray star in one cannot pair with the other.

    A line whose fields are all empty is left out.
    """
    spans: list[Span] = []
    for line, names in _lines(template):
        if names and not any(name in values for name in names):
            continue
        if spans:
            spans.append(Span("\n"))
        for span in parse_markup(line, icons):
            for text, is_field in () if span.is_icon else _split(span.text.replace("\0", "{").replace("\1", "}")):
                if not is_field:
                    spans.append(span._replace(text=text))
                elif text in styled:
                    spans += styled[text]
                elif text in values:
                    spans += parse_markup(values[text].text.strip(), icons, span.bold, span.italic)
            if span.is_icon:
                spans.append(span)
    return spans


@lru_cache(maxsize=1024)
def _lines(template: str) -> tuple[tuple[str, list[str]], ...]:
    # The braces of `${field}` are hidden from the markup, which would take them for an icon's.
    hidden = FIELD.sub(lambda match: f"$\0{match[2]}\1" if match[2] else match[0], template.strip("\n"))
    return tuple(zip(hidden.split("\n"), map(fields_in, template.strip("\n").split("\n")), strict=True))


def initials(name: str) -> str:
    """One or two letters for a monogram."""
    words = [word for word in (re.sub(r"\{.*?\}|^\W+", "", word) for word in name.split()) if word]
    words = [word for word in words if word.lower().rstrip(".") not in _SKIPPED_WORDS] or words
    # Only alphabets with capitals make a pair of initials.
    chosen = [words[0], words[-1]] if len(words) > 1 and words[0][0].lower() != words[0][0].upper() else words[:1]
    return "".join((word[0] if word.isascii() else graphemes(word)[0]).upper() for word in chosen)
