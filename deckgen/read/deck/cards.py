"""Makes the deck's cards and tokens from its entries, with their kinds, defaults, layouts and identities."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from deckgen.base import limits
from deckgen.base.files import PICTURE_ENDINGS, Files, is_bundled
from deckgen.base.problems import (
    BadInput,
    Place,
    Problem,
    Problems,
    Value,
    YamlPath,
    nearest,
    plural,
    shortened,
    suggest,
)
from deckgen.base.units import Size, normal_key, parse_count
from deckgen.games import GAMES, Game
from deckgen.model.cast import PERSON, Cast
from deckgen.model.deck import Card, Pile, Rules
from deckgen.model.drawing import SHAPES
from deckgen.model.layout import Layout
from deckgen.model.theme import Theme, Words
from deckgen.read.deck.defaults import check_reminder, colour_by_group, with_defaults, written_fields
from deckgen.read.deck.field_use import keep_own_fields, report_guessed_columns, report_unused_columns, warn_of_unused
from deckgen.read.deck.piles import PileDesign, shaped
from deckgen.read.deck.portraits import read_portrait
from deckgen.read.deck.token_backs import picture_side
from deckgen.read.entries import Batch, Entry, read_fields, read_for_each
from deckgen.read.keys import CARD_KEYS, TOKEN_KEYS, parse_shape
from deckgen.read.layouts import YAML_ENDINGS, Layouts, builtin_names, fields_of
from deckgen.read.spreadsheet.card_list import read_card_list
from deckgen.read.spreadsheet.table import UNDER_LIST
from deckgen.read.value_types import read_keys
from deckgen.read.yaml.nodes import Items, Node, Section, as_section

_CAMERA_NAME = re.compile(
    r"_?(?:IMG[ _]?E?|(?<=_)MG|DSC[A-Z]?|PXL|MVIMG|DJI|GOPR|CIMG|Snapchat|WhatsApp Image)[ _-]?\d{4}.*|P\d{7}"
    r"|(?:Screen ?shot|Photo|Image|Signal|Scan)[ _-]20\d\d[ _-]?\d\d[ _-]?\d\d.*|20\d{6}[ _-]\d{6}.*|FullSizeRender.*"
    r"|image[ _]?(?:\(\d+\)|0\d*)|[0-9a-f]{8}(?:[ -][0-9a-f]{4}){3}[ -][0-9a-f]{12}|.*\w\.(?:jpe?g|png|heic)",
    re.IGNORECASE,
)

_SHOWN_PAST_LIMIT = 200  # cards or tokens: enough to mend a count on the page, and quick to draw
_NO_BACK = ("none", "no", "false")
_TOKENS = Pile("tokens", Size(19.0, 19.0), "circle", is_tokens=True)


@dataclass(frozen=True)
class CardContext:
    """What the rest of the deck decides for its cards."""

    deck: Path
    game: Game | None
    rules: Rules
    words: Words
    theme: Theme
    designs: Mapping[str, PileDesign]  # by the pile's normalised name
    layouts: Layouts
    checked: frozenset[str]  # the fields that the deck's checks name
    cast: Cast | None

    def design_of(self, entry: Entry) -> PileDesign:
        typed = entry.filled("pile")
        return self.designs.get(normal_key(typed.text) if typed else "", self.designs[""])


def make_cards(
    batches: list[Batch], paths: list[YamlPath], context: CardContext, problems: Problems
) -> list[list[Card]]:
    """The cards of each batch, whose `paths` are in the deck file. A batch that loses any is no longer `complete`."""
    kept: list[tuple[int, Entry, int]] = []
    total = 0
    for index, batch in enumerate(batches):
        if batch.translated:
            keep_own_fields(batch, _fields_used(batch, context))
        batch.set_addresses(paths[index])
        report_guessed_columns(batch, problems)
        for entry in _with_kinds(batch, context, problems):
            count = 1
            if typed := entry.filled("count"):
                try:
                    count = parse_count(typed.text, limits.CARDS)
                except BadInput as bad:
                    problems.add(bad.at(typed.place))
                    batch.complete = False
            total += count
            if total > limits.CARDS and count:
                if total - count <= limits.CARDS:
                    message = f"with this card the deck passes the limit of {limits.CARDS:,} cards"
                    problems.error("too-large", message, entry.place, "check the counts, or split the deck")
                batch.complete, count = False, 0
            kept.append((index, entry, count))
    if total > limits.CARDS:
        del kept[_SHOWN_PAST_LIMIT:]

    game = context.game
    if context.rules.groups:
        colour_by_group([entry for _, entry, count in kept if count], context.rules.groups, game, problems)
    written = [written_fields(entry.values, count) for _, entry, count in kept] if game else []
    defaults = game.card_defaults(context.rules, context.words, context.theme, written) if game else [{}] * len(kept)
    cards: list[list[Card]] = [[] for _ in batches]
    identities = _Identities(problems)
    for (index, entry, count), default in zip(kept, defaults, strict=True):
        default = default if entry.filled("kind") else {}
        values, design = with_defaults(entry, default, context.deck), context.design_of(entry)
        own_layout, back = values.pop("layout", design.layout), values.pop("back", design.back)
        if context.cast and not context.cast.prints_rows and "kind" in values and values["kind"].text == PERSON:
            layout, back_layout = context.layouts.built_in(PERSON), None
        else:
            layout = context.layouts.named_or_default(own_layout, default.get("layout", "general"))
            back_layout = _back_layout(back, values, context)
        layout = context.layouts.for_pile(layout, design.pile)
        back_layout = back_layout and context.layouts.for_pile(back_layout, design.pile)
        if design.pile.name:
            values["pile"] = values["pile"]._replace(text=design.pile.name)
        elif "pile" in values and (unknown := _unknown_pile(values["pile"], fields_of(layout, back_layout), context)):
            problems.add(unknown)
            batches[index].complete = False
        # A layout may know a column by its own header, such as $photo.
        for header, name in batches[index].renamed.items():
            is_wanted = header in context.checked or header in fields_of(layout, back_layout)
            if is_wanted and (value := entry.filled(name)):
                values.setdefault(header, value)
        if count and (named := values.get("name")) and _CAMERA_NAME.fullmatch(named.text):
            message = f'a card is called "{named.text}", which is a camera\'s name for a photo'
            hint = "type the person's name in its place"
            problems.warning("camera-name", message, named.place, hint, misprint=named.text)
        kind = values["kind"].text if "kind" in values else ""
        identity, portrait = identities.take(kind, values), read_portrait(values, layout, back_layout, problems)
        card = Card(
            identity,
            kind,
            count,
            values,
            entry.place,
            layout,
            back_layout,
            entry.values,
            portrait,
            batches[index].from_for_each,
            entry.address,
            design.pile,
        )
        check_reminder(card, default.get("text", ""), problems)
        cards[index].append(card)
    return cards


def _unknown_pile(typed: Value, printed: frozenset[str], context: CardContext) -> Problem | None:
    """None if it is a field of the user's own: the deck has no piles, or it is printed and is like none of them."""
    names = [design.pile.name for design in context.designs.values() if design.pile.name]
    if not names or ("pile" in printed and not nearest(typed.text, names, cutoff=0.8)):
        return None
    message = f'the deck has no pile called "{shortened(typed.text)}"'
    return Problem("error", "unknown-pile", message, typed.place, suggest(typed.text, names), subject="pile")


def _fields_used(batch: Batch, context: CardContext) -> frozenset[str]:
    """The fields that the checks and a list's layouts use. A layout that the game will pick counts as `general`."""
    faces: set[Layout | None] = set()
    for entry in batch.entries:
        design = context.design_of(entry)
        faces.add(context.layouts.named_or_default(entry.filled("layout") or design.layout, "general"))
        faces.add(_back_layout(entry.filled("back") or design.back, {}, context))
    return fields_of(*faces) | context.checked


def _back_layout(back: Value | None, values: dict[str, Value], context: CardContext) -> Layout | None:
    if back is None:
        return context.layouts.default(context.game.back if context.game else "back")
    typed = back.text.strip().lower()
    if typed in _NO_BACK:
        return None
    if "." in typed.replace("\\", "/").rpartition("/")[2] and not typed.endswith(YAML_ENDINGS):
        values["back"] = back
        return context.layouts.default("picture-back")
    return context.layouts.named(back)


class _Identities:
    """Gives each card a unique identity, by which a reprint recognises it."""

    def __init__(self, problems: Problems, others: Sequence[Card] = ()) -> None:
        self._problems = problems
        self._taken = {card.identity for card in others}
        self._repeats: Counter[str] = Counter()
        self._ids: dict[str, Place] = {}

    def take(self, kind: str, values: Mapping[str, Value]) -> str:
        if own := values.get("id"):
            base = own.text
            if first := self._ids.get(base):
                message = f'the id "{shortened(base)}" is already used at {first}'
                if first.sheet not in ("", own.place.sheet):
                    message += f', in the sheet "{first.sheet}"'
                hint = "give each card its own id, so that a reprint can tell them apart"
                self._problems.warning("duplicate-id", message, own.place, hint)
            self._ids.setdefault(base, own.place)
        else:
            name = values.get("name") or values.get("value")
            base = ":".join(filter(None, (kind, " ".join(name.text.split()) if name else ""))) or "card"
        identity = base
        while identity in self._taken:
            self._repeats[base] += 1
            identity = f"{base}#{self._repeats[base] + 1}"
        self._taken.add(identity)
        return identity


def _with_kinds(batch: Batch, context: CardContext, problems: Problems) -> list[Entry]:
    """The entries that can be used, each with its kind spelled the game's way. One in a named pile needs none."""
    if (game := context.game) is None:
        for entry in batch.entries if context.cast else ():
            if (typed := entry.filled("kind")) and normal_key(typed.text) == PERSON:
                entry.values["kind"] = Value(PERSON, typed.place)
        return batch.entries
    kinds = {normal_key(kind): kind for kind in game.kinds}
    kept, kindless, nameless = [], [], []
    for entry in batch.entries:
        typed = entry.filled("kind")
        if typed is None and context.design_of(entry).pile.name:
            kept.append(entry)
        elif typed is None:
            kindless.append(entry)
        elif (kind := kinds.get(normal_key(typed.text))) is None:
            problems.add(_unknown_kind(typed.text, game).at(typed.place))
        elif kind == game.people and not entry.filled("name"):
            nameless.append(entry)
        else:
            entry.values["kind"] = Value(kind, typed.place)
            kept.append(entry)

    if nameless and batch.columns and "name" not in batch.columns:
        first = batch.columns[min(batch.columns, key=CARD_KEYS.__contains__)]
        line = f"columns: {{name: {shortened(first.text)}}}"
        hint = f'call a column Name, or add a line such as "{line}" in the deck file'
        message = f"each {game.people} needs a name, and this list has no Name column"
        problems.error("missing-name", message, first.place, hint)
    else:
        for entry in nameless:
            problems.error("missing-name", f"this {game.people} has no name", entry.place, "give it one, or remove it")

    usual = game.people or game.kinds[0]
    choices = f"the kinds are {', '.join(game.kinds)}"
    if batch.named_at and kindless:
        rows = plural(len(kindless), "card")
        message = f"{game.title} needs to know each card's kind, and this list has {rows} with none"
        hint = f'add "kind: {usual}" {UNDER_LIST}, or fill in a Kind column; {choices}'
        problems.error("missing-kind", message, kindless[0].place, hint)
    elif kindless:
        message = f"{game.title} needs to know this card's kind"
        problems.error("missing-kind", message, kindless[0].place, f'add a line such as "kind: {usual}"; {choices}')
    batch.complete &= len(kept) == len(batch.entries)
    return kept


def _unknown_kind(text: str, game: Game) -> BadInput:
    message = f'{game.title} has no kind of card called "{shortened(text)}"'
    for other in GAMES.values():
        if normal_key(text) in map(normal_key, other.kinds):
            message = f'"{text}" is a kind of card in {other.title}, but this is a {game.title} deck'
    return BadInput("unknown-kind", message, suggest(text, game.kinds))


def read_tokens(
    nodes: list[Node],
    paths: list[YamlPath],
    cards: Sequence[Card],
    context: CardContext,
    files: Files,
    problems: Problems,
) -> tuple[Card, ...]:
    """The nodes' `paths` are in the deck file. No token gets the identity of one of the `cards`."""
    try:
        batches = read_batches(nodes, files, problems, "token", "- {value: 1, colour: white, count: 50}")
    except BadInput as bad:
        problems.add(bad.at(nodes[0].place))
        return ()
    tokens, total, identities = [], 0, _Identities(Problems(), cards)
    for batch, path in zip(batches, paths, strict=True):
        own = [context.layouts.named_or_default(entry.filled("layout"), "token") for entry in batch.entries]
        keep_own_fields(batch, fields_of(*own))
        batch.set_addresses(path)
        made, notes = [], _columns_of_notes(batch)
        for entry, layout in zip(batch.entries, own, strict=True):
            own_fields = {"shape", "back"} & {*layout.fields, *batch.in_templates, *notes}
            made.append(_token(entry, layout, own_fields, batch, context, identities, problems))
        faces = {face for token in made for face in (token.layout, token.back) if face}
        if faces and context.layouts.broken.isdisjoint(faces):
            _report_token_fields(batch, set(fields_of(*faces)), notes, problems)
        for token in made:
            tokens.append(token)
            total += token.count
            if total > limits.TOKENS:
                message = f"with this token the deck passes the limit of {limits.TOKENS:,} tokens"
                problems.error("too-large", message, token.place, "check the counts")
                return tuple(tokens[:-1][:_SHOWN_PAST_LIMIT])
    return tuple(tokens)


def _token(
    entry: Entry,
    layout: Layout,
    own_fields: set[str],
    batch: Batch,
    context: CardContext,
    identities: _Identities,
    problems: Problems,
) -> Card:
    """A card whose pile is that of the tokens with its size and shape."""
    values = {name: value for name, value in entry.values.items() if value.text}
    if "shape" in values.keys() - own_fields and not _is_shape(values["shape"], problems):
        own_fields.add("shape")
    if "back" in values.keys() - own_fields and not _is_back(values["back"]):
        note = shortened(values["back"].text)
        message = f'"{note}" is no picture or layout file, so this token is the same on both sides'
        hint = "for another back, name a file such as coin.png or coin.yaml, or write none"
        problems.warning("unused-field", message, values["back"].place, hint)
        own_fields.add("back")
    typed = Section(entry.place)
    for name in ("count", "size", "shape", "layout", "back"):
        if name in values and name not in own_fields:
            typed.put(name, values[name]._replace(text=name), values.pop(name))
    settings = read_keys(typed, TOKEN_KEYS, "a token", problems)
    size, pile = settings.get("size"), replace(_TOKENS, place=entry.place)
    with problems.catching(entry.place):
        pile = shaped(pile, size, settings.get("shape", "rectangle" if isinstance(size, Size) else None))
    back = _back_layout(settings["back"], values, context) if "back" in settings else layout
    if back and back is not layout:
        is_picture = back.name == "picture-back" and is_bundled(back.place.file)
        back = (picture_side(layout, values) if is_picture else None) or context.layouts.for_pile(back, pile)
    used = fields_of(layout, back)
    values |= {header: values[name] for header, name in batch.renamed.items() if header in used and name in values}
    identity = identities.take("token", values)
    count, address = settings.get("count", 1), entry.address
    return Card(identity, "token", count, values, entry.place, layout, back, entry.values, address=address, pile=pile)


def _columns_of_notes(batch: Batch) -> set[str]:
    """A list's Shape or Back column is the user's own if any cell is, though another may say "square" or "no"."""
    cells = [
        (name, entry.filled(name)) for name in ("shape", "back") if name in batch.columns for entry in batch.entries
    ]
    return {
        name
        for name, cell in cells
        if cell and not (_is_back(cell) if name == "back" else _is_like_shape(cell.text) or _is_shape(cell, Problems()))
    }


def _is_back(typed: Value) -> bool:
    """Anything else may be the user's own note."""
    text = typed.text.strip()
    if text.lower().endswith((*PICTURE_ENDINGS, *YAML_ENDINGS)) or text.lower() in (*_NO_BACK, "token"):
        return True
    is_built_in = text.lower().endswith("back") and text.lower() in builtin_names()
    return is_built_in or any(os.path.isfile(typed.place.file.parent / (text + ending)) for ending in YAML_ENDINGS)


def _is_like_shape(text: str) -> bool:
    return bool(nearest(text, SHAPES, cutoff=0.8))


def _is_shape(typed: Value, problems: Problems) -> bool:
    """Any other word may be the user's own note."""
    try:
        return bool(parse_shape(typed.text))
    except BadInput as bad:
        message = f'a token cannot be cut to the shape "{shortened(typed.text)}", so this one is not'
        misprint = typed.text if _is_like_shape(typed.text) else None
        problems.warning("unused-field", message, typed.place, bad.hint, misprint=misprint)
        return False


def _report_token_fields(batch: Batch, printed: set[str], notes: set[str], problems: Problems) -> None:
    used = {*printed, *(TOKEN_KEYS.keys() - notes), "name", *batch.in_templates}
    used |= {name for header, name in batch.renamed.items() if header in printed}
    report_guessed_columns(batch, problems)
    problems.extend(problem for name, problem in batch.cell_problems if name in used)
    warn_of_unused(batch.keys, used, "token", problems)
    report_unused_columns(batch, used, False, problems)
    shown = (printed - {"colour"}) & {*batch.columns, *batch.renamed, *batch.shared}
    if (header := batch.columns.get("name")) and not shown:
        message = f'these tokens will be blank: their layout does not print the column "{header.text}"'
        hint = f'to print it, add "columns: {{value: {header.text}}}" {UNDER_LIST}'
        problems.warning("unused-field", message, header.place, hint, misprint=header.text)


def read_batches(
    nodes: list[Node],
    files: Files,
    problems: Problems,
    noun: str = "card",
    example: str = "- {name: Round one, count: 2}",
) -> list[Batch]:
    """One for each entry. Raises BadInput when there are too many to read."""
    lists = sum(isinstance(node, Section) and "spreadsheet" in node.nodes for node in nodes)
    if lists > limits.CARD_LISTS:
        raise BadInput("too-large", f"the deck has more lists than the limit of {limits.CARD_LISTS}", "join some up")
    batches, total = [], len(nodes) - lists
    for node in nodes:
        if total > limits.CARDS:
            message = f"the deck lists more than the limit of {limits.CARDS:,} {noun}s"
            raise BadInput("too-large", message, "split it into several decks")
        place = node.place
        try:
            section = as_section(node, f"this {noun}", example)
            # Plain text under that key is a field of the user's own.
            if isinstance(section.nodes.get("for_each"), Section | Items):
                place = section.nodes["for_each"].place
                batch = read_for_each(section, problems)
                total += len(batch.entries) - 1
            elif "spreadsheet" in section.nodes:
                batch = read_card_list(section, files, problems)
                total += len(batch.entries)
            else:
                batch = Batch([Entry(section.place, read_fields(section, problems))], list(section.keys.items()))
        except BadInput as bad:
            problems.add(bad.at(place))
            batch = Batch(complete=False)
        batches.append(batch)
    return batches
