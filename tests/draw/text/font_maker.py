"""Tiny fonts whose every glyph is a solid block."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation


def block(pen, width):
    pen.moveTo((100, 0))
    for point in ((100, 700), (100 + width, 700), (100 + width, 0)):
        pen.lineTo(point)
    pen.closePath()
    return pen


def write_font(path, characters, family="Blocks", width=400, kind="ttf"):
    """`kind` is ttf, otf, woff2, colour, layers (colour with no plain outline) or variable (twice as wide in bold)."""
    names = [".notdef", "space", "block", *(["blank"] if kind == "layers" else [])]
    builder = FontBuilder(1000, isTTF=kind != "otf")
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({32: "space", **{ord(character): names[-1] for character in characters}})
    if kind == "otf":
        pens = {name: T2CharStringPen(1000, None) for name in names}
        block(pens["block"], width)
        builder.setupCFF(family, {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    else:
        builder.setupGlyf(
            {name: TTGlyphPen(None).glyph() for name in names} | {"block": block(TTGlyphPen(None), width).glyph()}
        )
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2()
    builder.setupPost()
    if kind == "variable":
        builder.setupFvar([("wght", 400, 400, 700, "Weight")], [])
        deltas = [(0, 0), (0, 0), (width, 0), (width, 0), *[(0, 0)] * 4]
        builder.setupGvar({"block": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
    if kind in ("colour", "layers"):
        builder.setupCOLR({"block" if kind == "colour" else "blank": [("block", 0)]})
        builder.setupCPAL([[(1, 0, 0, 1)]])
    if kind == "woff2":
        builder.font.flavor = "woff2"
    path.parent.mkdir(parents=True, exist_ok=True)
    builder.save(path)


def write_face(path, family, style="Regular", characters="A", axes=(), instances=()):
    """One member of a family, named FamilyName-StyleName. Its `style` is words such as "Condensed Black Italic"."""
    write_font(path, characters)
    builder = FontBuilder(font=TTFont(path))
    names = {"familyName": f"{family} {style}", "styleName": "Regular", "typographicFamily": family}
    builder.setupNameTable(names | {"fullName": f"{family} {style}", "psName": f"{family}-{style}".replace(" ", "")})
    weights = {"Light": 300, "Bold": 700, "Black": 900}
    builder.setupOS2(
        usWeightClass=next((weight for word, weight in weights.items() if word in style), 400),
        usWidthClass=3 if "Condensed" in style else 5,
        fsSelection=int("Italic" in style),
    )
    builder.updateHead(macStyle=2 if "Italic" in style else 0)
    if axes:
        builder.setupFvar([(*axis, axis[0]) for axis in axes], instances)
    builder.save(path)
    return path


def write_collection(path, faces):
    collection = TTCollection()
    collection.fonts = [TTFont(face) for face in faces]
    path.parent.mkdir(exist_ok=True)
    collection.save(path)
