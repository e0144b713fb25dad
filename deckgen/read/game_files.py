"""A game's folder of templates, and the user's changes to it: the words and the theme."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from deckgen.base import limits
from deckgen.base.colours import NO_COLOURS, OwnColours, colour_key, parse_colour
from deckgen.base.files import GAME_TEMPLATES, Files, absolute, folded_name, is_bundled
from deckgen.base.problems import BadInput, Place, Problems, Value, shortened, suggest
from deckgen.model.deck import Deck
from deckgen.model.layout import fields_in
from deckgen.model.theme import Theme, Words
from deckgen.read import value_types as types
from deckgen.read.value_types import VALUE, Key, ValueType, read_keys
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Node, Section, as_value, is_blank

_DEFAULT = "default"


def theme_keys(colours: OwnColours = NO_COLOURS) -> dict[str, Key]:
    def colour(*also: str) -> ValueType:
        def read(node: Node, key: str) -> Value:
            value = as_value(node, key)
            if own := colours.get(colour_key(value.text)):
                return value._replace(text=str(own))
            if value.text.strip().lower() not in also:
                parse_colour(value.text)
            return value

        return ValueType(read, types.SCALAR)

    fields = types.named(VALUE, "{colour: red}")
    return {
        "box_colour": Key(colour("auto"), "The front and back of the box."),
        "side_colour": Key(colour("auto"), "The box's sides, lid and flaps."),
        "cover_colour": Key(colour(), "The rulebook's cover."),
        "rays_colour": Key(colour(), "The rays on the cover."),
        "dark_colour": Key(colour(), "The foot of the cover, and table headings."),
        "heading_colour": Key(colour(), "The rulebook's headings."),
        "band": Key(VALUE, "One tile of the band on the box and the pages."),
        "mascot": Key(VALUE, "The picture on the box, and in the middle of the cover."),
        "left_figure": Key(VALUE, "A picture left of the mascot on the cover."),
        "right_figure": Key(VALUE, "A picture right of the mascot on the cover."),
        "asides": Key(types.named(VALUE, "{hero: art/hero.svg}"), "Figures for the foot of short pages."),
        "cards": Key(types.named(fields, "{hero: {colour: red}}"), "Cards' default fields."),
    }


def template_folders(game: str | None, decks: Sequence[Path]) -> tuple[Path, ...]:
    """Where templates are looked for, in order: the user's before the bundled, and the game's before the default."""
    names = [game, _DEFAULT] if game else [_DEFAULT]
    own = [absolute(deck).parent / "games" / name for name in names for deck in decks]
    return tuple(dict.fromkeys([*own, *(GAME_TEMPLATES / name for name in names)]))


def report_unused_templates(deck: Deck, files: Files, problems: Problems) -> None:
    """Warns of each file in the user's template folders that replaces no template and is named nowhere."""
    found = {
        path: path.relative_to(folder).as_posix() for folder in deck.template_folders for path in _files_in(folder)
    }
    known = {name for path, name in found.items() if is_bundled(path)} - {"game.yaml", "starter.yaml"}
    if deck.game:
        known |= {"rulebook.md", "leaflet.md", "rules-card.md"}
    own = [path for path in found if not is_bundled(path)]
    unused = [path for path in own if found[path] not in known and path not in files.used]
    if not unused:
        return
    sources = {*files.used, *own}
    if deck.rulebook:
        sources.add(deck.rulebook.place.file.parent / deck.rulebook.text)
    texts = [value.text for card in deck.cards for value in card.written.values()]
    for source in sources:
        if source.suffix.lower() in (".yaml", ".yml", ".md", ".svg") and not is_bundled(source):
            with suppress(BadInput):
                texts.append(files.read(source, limits.TEXT_FILE_BYTES).decode(errors="replace"))
    mentions = folded_name("\n".join(texts))
    for path in unused:
        if folded_name(path.name) not in mentions:
            near = get_close_matches(found[path].lower(), known, 1, 0.85)
            hint = f'did you mean "{near[0]}"?' if near else "name it where it should be used, or move it elsewhere"
            message = f"{path.name} is not used: it replaces none of this deck's templates, and nothing names it"
            is_misnamed = near and all(found[other] != near[0] for other in own)  # and not a spare copy
            problems.warning("unused-template", message, Place(path), hint, misprint="" if is_misnamed else None)


def _files_in(folder: Path) -> list[Path]:
    """Without those that operating systems and editors leave behind."""
    paths = sorted(path for path in folder.rglob("[!.~]*") if os.path.isfile(path))
    return [path for path in paths if path.name.lower() not in ("thumbs.db", "desktop.ini")]


def read_words(folders: Sequence[Path], files: Files, problems: Problems) -> Words:
    texts: dict[str, Value] = {}
    built_in: dict[str, Value] = {}
    for top in layers("words.yaml", folders, files, problems):
        for name, key, value in _flattened(top, problems):
            if is_bundled(key.place.file):
                built_in[name] = texts[name] = value
                continue
            group, _, form = name.rpartition(".")
            model = built_in.get(name) or (built_in.get(f"{group}.other") if form.isdecimal() else None)
            offered = fields_in(model.text) if model else []
            if model is None:
                message = f'the game has no words called "{shortened(name, 60)}"'
                problems.error("unknown-key", message, key.place, suggest(name, built_in))
            elif unknown := [field for field in fields_in(value.text) if field not in offered]:
                hint = f"it can hold {', '.join(f'${field}' for field in offered)}" if offered else "write $$ for a $"
                problems.error("unknown-field", f'"{name}" has no ${unknown[0]} to fill in', value.place, hint)
            else:
                texts[name] = value
    return Words(texts)


def read_theme(folders: Sequence[Path], files: Files, problems: Problems, colours: OwnColours = NO_COLOURS) -> Theme:
    fields: dict[str, Value] = {}
    asides: dict[str, Value] = {}
    cards: dict[str, dict[str, Value]] = {}
    for top in layers("theme.yaml", folders, files, problems):
        values = read_keys(top, theme_keys(colours), "a theme", problems)
        asides |= values.pop("asides", {})
        for kind, own in values.pop("cards", {}).items():
            cards[kind] = cards.get(kind, {}) | own
        fields |= values
    for name, value in fields.items():
        # A picture in a game's folder is a template too, so the user's file of that name replaces it.
        if is_bundled(value.place.file) and value.text.startswith("games/"):
            pictures = files.in_folders(Path(value.text).name, folders)
            if pictures and not is_bundled(pictures[0]):
                fields[name] = Value(pictures[0].name, Place(pictures[0]))
    return Theme(fields, asides, cards)


def layers(name: str, folders: Sequence[Path], files: Files, problems: Problems) -> Iterator[Section]:
    """Each file of this name, the most general first."""
    for path in reversed(files.in_folders(name, folders)):
        top = load_yaml(path, files, problems, Place(path))
        if isinstance(top, Section):
            yield top
        elif top is not None and not is_blank(top):
            hint = f"write keys and values, as the built-in {name} does"
            problems.error("wrong-shape", "this file has no keys", top.place, hint)


def _flattened(section: Section, problems: Problems, prefix: str = "") -> Iterator[tuple[str, Value, Value]]:
    """Each text's dotted name, its key as typed, and itself."""
    for name, node in section.nodes.items():
        if isinstance(node, Section):
            yield from _flattened(node, problems, f"{prefix}{name}.")
            continue
        with problems.catching(node.place):
            yield prefix + name, section.keys[name], types.read_text(node, name)
