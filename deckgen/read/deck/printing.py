"""The deck's `print` section, laid over a shop's preset."""

from typing import Any

from deckgen.layout import normal_key
from deckgen.problems import BadInput, OptionError, Place, Problems, Value, suggest
from deckgen.read.deck.box_templates import read_box_templates
from deckgen.read.keys import PRESET_KEYS, PRINT_KEYS, SHOP_KEYS
from deckgen.read.overrides import Overrides
from deckgen.read.yaml.forms import read_keys
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Section
from deckgen.resources import TEMPLATES, Files
from deckgen.settings import PrintSettings, Shop

_SHOPS = TEMPLATES / "shops.yaml"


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
                flags[name] = PRINT_KEYS[name].form.read(Value(text, Place(_SHOPS)), name)
                if name == "shop":
                    _shop_name(text, shop_presets(files, problems))
            except BadInput as bad:
                raise OptionError(f"--{name}: {bad.message}; {bad.hint}") from None
    return flags


def read_print(section: Section | None, flags: dict[str, Any], files: Files, problems: Problems) -> PrintSettings:
    values = (read_keys(section, PRINT_KEYS, '"print"', problems) if section else {}) | flags
    by_hand = {name: values.pop(name) for name in SHOP_KEYS if name in values}
    if profile := by_hand.pop("icc_profile", None):
        try:
            by_hand["icc_profile"] = files.find(profile.text, profile.place.file.parent)
        except BadInput as bad:
            problems.extend([bad.at(profile.place)])

    presets, name = shop_presets(files, problems), Shop.name
    if chosen := values.pop("shop", None):
        try:
            name = _shop_name(chosen.text, presets)
        except BadInput as bad:
            problems.extend([bad.at(chosen.place)])
    preset = read_keys(presets[name], PRESET_KEYS, "a shop", problems) if name in presets else {}
    figures = preset | by_hand
    figures["box_templates"] = read_box_templates(figures.get("box_templates", ()), problems)
    return PrintSettings(**values, shop=Shop(name, **figures))


def _shop_name(text: str, presets: dict[str, Section]) -> str:
    for name in presets:
        if normal_key(name).replace("_", "") == normal_key(text).replace("_", ""):
            return name
    raise BadInput("bad-choice", f'there is no shop preset called "{text}"', suggest(text, presets))
