"""The covers, drawn from the deck's layouts."""

from deckgen.draw.faces.panels import PanelArtist
from deckgen.draw.text.markup import Span
from deckgen.drawing import Drawing
from deckgen.problems import Value
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.markdown.document import Container, Prose
from deckgen.units import Size


def cover(formatter: Formatter, name: str, size: Size, block: Container | None = None) -> Drawing:
    """The layout of this name, with the paragraphs of the template's `::: cover` as `$cover_text`."""
    lines = [line for line in block.blocks if isinstance(line, Prose)] if block else []
    if block and len(lines) < len(block.blocks):
        message, hint = "the cover takes only plain paragraphs", 'move the rest below its closing ":::"'
        formatter.context.problems.error("bad-markdown", message, block.title.place, hint)
    spans = [span for line in lines for span in (Span("\n"), *line.spans)][1:]
    values = (
        {"cover_text": Value("".join(span.text for span in spans), formatter.origin("", lines[0].place).place)}
        if lines
        else {}
    )
    faces, low_ink = list(formatter.inputs.faces.values()), formatter.theme.low_ink
    return PanelArtist(formatter.context, "the cover", faces, low_ink, values, {"cover_text": spans}).draw(name, size)
