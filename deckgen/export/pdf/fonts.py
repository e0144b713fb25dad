"""Embedding the glyphs that were used, so that the text prints anywhere and can be copied."""

import re
import unicodedata
from collections.abc import Sequence
from io import BytesIO

import uharfbuzz as hb

from deckgen.base.hashes import digest
from deckgen.base.units import POINT
from deckgen.export.pdf.extensions import ExtendedCanvas, number, text_string
from deckgen.model.drawing import Font, Text, Word
from deckgen.model.geometry import SLANT

_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""
_NO_WIDTH = "\u200b"
_RISE = "\0"  # brackets a baseline shift in ems, until the type's size is known
# Text space is in points, so that a reader shows true type sizes; it is flipped back upright.
_UPRIGHT, _SLANTED = (f"{POINT:.7f} 0 {slant * POINT:.7f} {-POINT:.7f}" for slant in (0, SLANT))


class EmbeddedFont:
    """Each pairing of a glyph with its text gets a code of its own, so ligatures and look-alikes copy correctly."""

    def __init__(self, font: Font, name: str, version: tuple[int, int]) -> None:
        self._font, self._name = font, name
        self._has_actual_text = version >= (1, 5)
        self._codes: dict[tuple[int, str], int] = {(0, ""): 0}
        self._words: dict[Word, str] = {}

    def shown(self, text: Text) -> str:
        """The operators that show `text`. ReportLab's own cannot place shaped glyphs and keep them copyable."""
        glyphs = "".join([self._words.get(word) or self._word(word) for word in text.words]).replace("> <", "")
        if _RISE in glyphs:
            parts = glyphs.split(_RISE)
            parts[1::2] = [number(float(ems) * text.size) for ems in parts[1::2]]
            glyphs = "".join(parts)
        matrix = f"{_SLANTED if text.slanted else _UPRIGHT} {text.x:.3f} {text.y:.3f}"
        return f"BT /{self._name} {text.size:.2f} Tf {matrix} Tm [{glyphs}]TJ ET"

    def _word(self, word: Word) -> str:
        """`word` as the inside of a TJ array."""
        shaper, per_unit = self._font.shaper, 1000 / self._font.units_per_em
        parts = []
        for text, glyphs in word.clusters:
            if is_marked := len(glyphs) > 1 and self._has_actual_text:
                parts.append(f"]TJ/Span<</ActualText{text_string(text)}>>BDC[")
            shares = _on_widest(text, glyphs) if is_marked else _shared_out(text, len(glyphs))
            for (glyph, advance, shift, rise), share in zip(glyphs, shares, strict=True):
                code = self._codes.setdefault((glyph, share), len(self._codes))
                after = shaper.get_glyph_h_advance(glyph) + shift - advance
                lead, trail = (number(units * per_unit) if units else "" for units in (-shift, after))
                shown = f"{lead}<{code:04x}>{trail} "
                parts.append(f"]TJ {_RISE}{rise * per_unit / 1000}{_RISE} Ts[{shown}]TJ 0 Ts[" if rise else shown)
            if is_marked:
                parts.append("]TJ EMC[")
        self._words[word] = "".join(parts).replace("> <", "")
        return self._words[word]

    def embed(self, canvas: ExtendedCanvas) -> None:
        font = self._font
        per_unit = 1000 / font.units_per_em
        used = sorted({glyph for glyph, _ in self._codes})
        program, new_ids = _subset(font, used)
        tag = "".join(chr(65 + byte % 26) for byte in bytes.fromhex(digest(font.key, repr(used)))[:6])
        name = f"/{tag}+{re.sub(r'[^A-Za-z0-9-]', '', font.name) or 'Font'}"
        extents = font.shaper.get_font_extents("ltr")
        ascent, descent = round(extents.ascender * per_unit), round(extents.descender * per_unit)
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": [-1000, min(descent, -500), 3000, max(ascent, 1200)],
            "ItalicAngle": 0,
            "Ascent": min(ascent, 900),
            "Descent": max(descent, -250),
            "CapHeight": 700,
            "StemV": 80,
            "FontFile2": canvas.add_stream({"Length1": len(program)}, program),
        }
        glyphs = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
            "FontDescriptor": canvas.add_object(descriptor),
            "W": [0, [font.shaper.get_glyph_h_advance(glyph) * per_unit for glyph, _ in self._codes]],
            "CIDToGIDMap": canvas.add_stream({}, b"".join(new_ids[glyph].to_bytes(2) for glyph, _ in self._codes)),
        }
        font_keys = {"Type": "/Font", "Subtype": "/Type0", "BaseFont": name, "Encoding": "/Identity-H"}
        parts = {"DescendantFonts": [canvas.add_object(glyphs)], "ToUnicode": canvas.add_stream({}, self._to_unicode())}
        canvas.add_font(self._name, font_keys | parts)

    def _to_unicode(self) -> bytes:
        pairs = [f"<{code:04x}> <{text.encode('utf-16-be').hex()}>" for (_, text), code in self._codes.items() if code]
        blocks = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
        return _CMAP.format("\n".join("\n".join([f"{len(b)} beginbfchar", *b, "endbfchar"]) for b in blocks)).encode()


def _on_widest(text: str, glyphs: Sequence[tuple[int, int, int, int]]) -> list[str]:
    """One glyph carries the text, for readers that ignore ActualText."""
    widest = max(range(len(glyphs)), key=lambda index: glyphs[index][1])
    return [text if index == widest else "" for index in range(len(glyphs))]


def _shared_out(text: str, count: int) -> list[str]:
    """A part of the text for each glyph, from the left: readers show a glyph that has none as a control character."""
    if count < 2:
        return [text] * count
    shares = [text[index : index + 1 if index < count - 1 else None] or _NO_WIDTH for index in range(count)]
    return shares[::-1] if text and unicodedata.bidirectional(text[0]) in ("R", "AL") else shares


def _subset(font: Font, glyphs: list[int]) -> tuple[bytes, dict[int, int]]:
    """A static TrueType font holding `glyphs`, and where each now is."""
    face = font.shaper.face
    if "glyf" in face.table_tags and not face.has_var_data:
        wanted = hb.SubsetInput()
        wanted.glyph_set.update(glyphs)
        wanted.flags = hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE
        wanted.drop_table_tag_set.update([int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF", b"MATH")])
        try:
            return hb.subset(face, wanted).blob.data, {glyph: glyph for glyph in glyphs}
        except (RuntimeError, hb.HarfBuzzError):
            pass  # a table it cannot subset; the outlines are still good
    return _redrawn(font, glyphs), {glyph: index for index, glyph in enumerate(glyphs)}


def _redrawn(font: Font, glyphs: list[int]) -> bytes:
    """PostScript and variable outlines as plain TrueType, which every printer takes."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    outlines, metrics = {}, {}
    for glyph in glyphs:
        name, pen = f"g{glyph}" if glyph else ".notdef", TTGlyphPen(None)
        font.shaper.draw_glyph_with_pen(glyph, Cu2QuPen(pen, font.units_per_em / 2000))
        outlines[name] = outline = pen.glyph()
        outline.recalcBounds(None)
        metrics[name] = (max(font.shaper.get_glyph_h_advance(glyph), 0), outline.xMin)
    builder = FontBuilder(font.units_per_em, isTTF=True)
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": font.name, "styleName": "Regular"}, mac=False)
    builder.setupPost(keepGlyphNames=False)
    builder.save(program := BytesIO())
    return program.getvalue()
