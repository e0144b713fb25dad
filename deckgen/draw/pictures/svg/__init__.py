"""SVG pictures: as cached shapes where that is faithful, and as pixels where it is not."""

from deckgen.draw.pictures.svg.loading import Svg, load_svg, recoloured

__all__ = ["Svg", "load_svg", "recoloured"]
