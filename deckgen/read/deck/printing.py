"""Reads the deck's `print` section, and the preset and box templates of its shop."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from deckgen.base.files import TEMPLATES, Files
from deckgen.base.problems import BadInput, OptionError, Place, Problems, Value, listed, suggest
from deckgen.base.units import Size, normal_key
from deckgen.model.drawing import HEXAGON_WIDTH, Box
from deckgen.model.geometry import common
from deckgen.model.settings import BoxTemplate, Overrides, PrintSettings, Product, Shop, Website
from deckgen.read.keys import (
    BOX_PANELS,
    BOX_TEMPLATE_KEYS,
    PRESET_KEYS,
    PRINT_KEYS,
    PRODUCT_KEYS,
    SHOP_KEYS,
    WEBSITE_KEYS,
)
from deckgen.read.value_types import read_keys
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Node, Section, as_section

_SHOPS = TEMPLATES / "shops.yaml"

_REQUIRED = ("holds", "sheet", *BOX_PANELS[:6])
_ROUNDING = 0.3  # mm
_LEAST_ROOM = 5.0
_MEASURING = "give each panel as left, top, width and height, measured from the template's top left corner"


def shop_presets(files: Files, problems: Problems) -> dict[str, Section]:
    shops = load_yaml(_SHOPS, files, problems, Place(_SHOPS))
    if not isinstance(shops, Section):
        return {}
    return {shops.keys[name].text: node for name, node in shops.nodes.items() if isinstance(node, Section)}


def read_print_flags(overrides: Overrides, files: Files, problems: Problems) -> dict[str, Any]:
    flags = {}
    for name in ("paper", "sides", "shop", "sets"):
        if (text := getattr(overrides, name)) is not None:
            try:
                flags[name] = PRINT_KEYS[name].type.read(Value(text, Place(_SHOPS)), name)
                if name == "shop":
                    _shop_name(text, shop_presets(files, problems))
            except BadInput as bad:
                raise OptionError(f"--{name}: {bad.message}; {bad.hint}") from None
    return flags


def read_print(section: Section | None, flags: dict[str, Any], files: Files, problems: Problems) -> PrintSettings:
    values = (read_keys(section, PRINT_KEYS, '"print"', problems) if section else {}) | flags
    by_hand = {name: values.pop(name) for name in SHOP_KEYS if name in values}
    if profile := by_hand.pop("icc_profile", None):
        with problems.catching(profile.place):
            by_hand["icc_profile"] = files.find(profile.text, profile.place.file.parent)

    presets, name = shop_presets(files, problems), Shop.name
    if chosen := values.pop("shop", None):
        with problems.catching(chosen.place):
            name = _shop_name(chosen.text, presets)
    preset = read_keys(presets[name], PRESET_KEYS, "a shop", problems) if name in presets else {}
    figures = preset | by_hand
    figures["box_templates"] = _read_box_templates(figures.get("box_templates", ()), problems)
    products = [_product(node, problems) for node in figures.get("products", ())]
    if token_sizes := figures.pop("token_sizes", ()):
        products = [product for product in products if product.kind != "tokens"]
        products += [Product("", Size(across, across), "circle", "tokens") for across in token_sizes]
    figures["products"] = tuple(products)
    if "website" in figures:
        figures["website"] = Website(**read_keys(figures["website"], WEBSITE_KEYS, "a website", problems))
    elif figures.get("delivers") == "images":
        figures["website"] = Website()
    return PrintSettings(**values, shop=Shop(name, **figures))


def _product(node: Node, problems: Problems) -> Product:
    values = read_keys(as_section(node, "a product", "{name: Poker Deck}"), PRODUCT_KEYS, "a product", problems)
    if across := values.pop("across", None):
        values["size"] = Size(across * HEXAGON_WIDTH if values["shape"] == "hexagon" else across, across)
    return Product(**values)


def _shop_name(text: str, presets: dict[str, Section]) -> str:
    for name in presets:
        if normal_key(name).replace("_", "") == normal_key(text).replace("_", ""):
            return name
    raise BadInput("bad-choice", f'there is no shop preset called "{text}"', suggest(text, presets))


def _read_box_templates(nodes: Sequence[Node], problems: Problems) -> tuple[BoxTemplate, ...]:
    templates = []
    for node in nodes:
        with problems.catching(node.place):
            if template := _box_template(as_section(node, "a box template", "{holds: 54, sheet: ...}"), problems):
                templates.append(template)
    return tuple(templates)


def _box_template(section: Section, problems: Problems) -> BoxTemplate | None:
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
