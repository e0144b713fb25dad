"""The covers, drawn from the deck's layouts."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.draw.faces.panels import PanelArtist
from deckgen.draw.text.markup import Span
from deckgen.drawing import Drawing
from deckgen.problems import Value
from deckgen.rulebook.layout.card_pictures import outlined
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.markdown.document import Block, Container, Prose
from deckgen.units import Size


def cover(formatter: Formatter, name: str, size: Size, block: Container | None = None, bleed: float = 0) -> Drawing:
    """The layout of this name, with the paragraphs of the template's `::: cover` as `$cover_text`."""
    lines = [line for line in block.blocks if isinstance(line, Prose)] if block else []
    if block and len(lines) < len(block.blocks):
        message, hint = "the cover takes only plain paragraphs", 'move the rest below its closing ":::"'
        formatter.context.problems.error("bad-markdown", message, block.title.place, hint)
    spans = [span for line in lines for span in (Span("\n"), *line.spans)][1:]
    values = (
        {"cover_text": Value("".join(span.text for span in spans), formatter.blamed(lines[0].place))} if lines else {}
    )
    faces, low_ink = list(formatter.inputs.faces.values()), formatter.theme.low_ink
    label = "the card-size booklet's cover" if formatter.is_cramped else "the cover"
    artist = PanelArtist(
        formatter.context, label, faces, low_ink, values, {"cover_text": spans}, smallest_type=formatter.smallest
    )
    if formatter.inputs.outlines_cards:
        artist = replace(artist, as_picture=outlined)
    return artist.draw(name, size, bleed)


def covers_and_inside(
    formatter: Formatter, blocks: Sequence[Block]
) -> tuple[Container | None, list[Block], Container | None]:
    """The template's `::: cover`, all that goes between the covers, and its `::: back`."""

    def only(kind: str) -> Container | None:
        found = [block for block in blocks if isinstance(block, Container) and block.kind == kind]
        for extra in found[1:]:
            message, hint = f'the rulebook has more than one "::: {kind}"', "remove one, or fill the block of that name"
            formatter.context.problems.error("bad-markdown", message, formatter.blamed(extra.title.place), hint)
        return found[0] if found else None

    inside = [block for block in blocks if not (isinstance(block, Container) and block.kind in ("cover", "back"))]
    return only("cover"), inside, only("back")
