"""A shop's tuck boxes, from the measurements of its templates."""

from collections.abc import Sequence
from itertools import combinations

from deckgen.drawing import Box
from deckgen.geometry import common
from deckgen.problems import BadInput, Problems, listed
from deckgen.read.keys import BOX_PANELS, BOX_TEMPLATE_KEYS
from deckgen.read.yaml.forms import read_keys
from deckgen.read.yaml.nodes import Node, Section, as_section
from deckgen.settings import BoxTemplate
from deckgen.units import Size

_REQUIRED = ("holds", "sheet", *BOX_PANELS[:6])
_ROUNDING = 0.3  # mm
_LEAST_ROOM = 5.0
_MEASURING = "give each panel as left, top, width and height, measured from the template's top left corner"


def read_box_templates(nodes: Sequence[Node], problems: Problems) -> tuple[BoxTemplate, ...]:
    templates = []
    for node in nodes:
        try:
            if template := _template(as_section(node, "a box template", "{holds: 54, sheet: ...}"), problems):
                templates.append(template)
        except BadInput as bad:
            problems.extend([bad.at(node.place)])
    return tuple(templates)


def _template(section: Section, problems: Problems) -> BoxTemplate | None:
    reported = len(problems)
    values = read_keys(section, BOX_TEMPLATE_KEYS, "a box template", problems)
    if len(problems) > reported:
        return None
    if missing := [f"`{key}`" for key in _REQUIRED if key not in values]:
        raise BadInput("bad-template", f"this box template has no {listed(missing, 'or')}", "add what is missing")
    sheet = Size(*values.pop("sheet"))
    panels = {name: Box(*values.pop(name)) for name in BOX_PANELS if name in values}
    safe_margin = values.get("safe_margin", BoxTemplate.safe_margin)
    clear = {"front": values.get("crease", 0), "back": values.get("notch", 0)}
    for name, box in panels.items():
        fault = ""
        if box.right > sheet.width + _ROUNDING or box.bottom > sheet.height + _ROUNDING:
            fault = f"runs off the template, which is {sheet}"
        elif min(box.width, box.height - clear.get(name, 0)) - 2 * safe_margin < _LEAST_ROOM:
            fault = f"is {Size(box.width, box.height)}, which leaves no room inside the safe margin"
        if fault:
            problems.error("bad-template", f"the panel `{name}` {fault}", section.keys[name].place, _MEASURING)
            return None
    for (one, first), (other, second) in combinations(panels.items(), 2):
        if common(first.grown(-_ROUNDING), second):
            message = f"the panels `{one}` and `{other}` overlap"
            problems.error("bad-template", message, section.keys[other].place, _MEASURING)
    if len(problems) > reported:
        return None
    values.setdefault("title", f"tuck box for {values['holds']} cards")
    return BoxTemplate(sheet=sheet, panels=panels, **values)
