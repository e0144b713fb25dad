"""The deck's cards: what the user wrote, with the game's defaults, layouts and identities."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from deckgen import limits
from deckgen.games import Game
from deckgen.layout import Layout
from deckgen.model import Card, Rules
from deckgen.problems import BadInput, Place, Problems, Value, shortened
from deckgen.read.deck.defaults import check_reminder, with_defaults, written_fields
from deckgen.read.deck.groups import colour_by_group
from deckgen.read.deck.kinds import with_kinds
from deckgen.read.deck.list_columns import keep_own_fields, say_which_columns
from deckgen.read.deck.portraits import read_portrait
from deckgen.read.entries import Batch, Entry
from deckgen.read.layouts.finder import YAML_ENDINGS, Layouts
from deckgen.read.yaml.forms import parse_count
from deckgen.theme import Theme
from deckgen.words import Words

_CAMERA_NAME = re.compile(
    r"_?(?:IMG[ _]?E?|(?<=_)MG|DSC[A-Z]?|PXL|MVIMG|DJI|GOPR|CIMG|Snapchat|WhatsApp Image)[ _-]?\d{4}.*|P\d{7}"
    r"|(?:Screen ?shot|Photo|Image|Signal|Scan)[ _-]20\d\d[ _-]?\d\d[ _-]?\d\d.*|20\d{6}[ _-]\d{6}.*|FullSizeRender.*"
    r"|image[ _]?(?:\(\d+\)|0\d*)|[0-9a-f]{8}(?:[ -][0-9a-f]{4}){3}[ -][0-9a-f]{12}|.*\w\.(?:jpe?g|png|heic)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class CardContext:
    """What the rest of the deck decides for its cards."""

    deck: Path
    game: Game | None
    rules: Rules
    words: Words
    theme: Theme
    layout: Value | None
    back: Value | None
    layouts: Layouts
    checked: frozenset[str]  # the fields that the deck's checks name


def make_cards(batches: list[Batch], context: CardContext, problems: Problems) -> list[list[Card]]:
    """The cards of each batch. A batch that loses any is no longer `whole`."""
    kept: list[tuple[int, Entry, int]] = []
    total = 0
    for index, batch in enumerate(batches):
        if batch.translated:
            keep_own_fields(batch, _fields_used(batch, context))
        say_which_columns(batch, problems)
        for entry in with_kinds(batch, context.game, problems):
            count = 1
            if (typed := entry.values.get("count")) and typed.text:
                try:
                    count = parse_count(typed.text, limits.CARDS)
                except BadInput as bad:
                    problems.extend([bad.at(typed.place)])
                    batch.whole = False
            total += count
            if total > limits.CARDS and count:
                if total - count <= limits.CARDS:
                    message = f"with this card the deck passes the limit of {limits.CARDS:,} cards"
                    problems.error("too-large", message, entry.place, "check the counts, or split the deck")
                batch.whole, count = False, 0
            kept.append((index, entry, count))

    colour_by_group([entry for _, entry, count in kept if count], context.rules.groups, context.game, problems)
    written = [written_fields(entry.values, count) for _, entry, count in kept] if context.game else []
    game = context.game
    defaults = game.card_defaults(context.rules, context.words, context.theme, written) if game else [{}] * len(kept)
    cards: list[list[Card]] = [[] for _ in batches]
    identities = _Identities(problems)
    for (index, entry, count), default in zip(kept, defaults, strict=True):
        values = with_defaults(entry, default, context.deck)
        own_layout, back = values.pop("layout", context.layout), values.pop("back", context.back)
        if own_layout:
            layout = context.layouts.named(own_layout)
        else:
            layout = context.layouts.default(default.get("layout", "general"), context.deck)
        back_layout = _back_layout(back, values, context)
        # A layout may know a column by its own header, such as $photo.
        for header, name in batches[index].renamed.items():
            is_wanted = header in context.checked or any(
                header in face.fields for face in (layout, back_layout) if face
            )
            if is_wanted and (value := entry.values.get(name)) and value.text:
                values.setdefault(header, value)
        if count and (named := values.get("name")) and _CAMERA_NAME.fullmatch(named.text):
            message = f'a card is called "{named.text}", which is a camera\'s name for a photo'
            problems.warning(
                "camera-name", message, named.place, "type the person's name in its place", misprint=named.text
            )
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
        )
        check_reminder(card, default.get("text", ""), problems)
        cards[index].append(card)
    return cards


def _fields_used(batch: Batch, context: CardContext) -> set[str]:
    """The fields that the checks and a list's layouts use. A layout that the game will pick counts as `general`."""
    faces: set[Layout | None] = set()
    for entry in batch.entries:
        own = {name: value for name in ("layout", "back") if (value := entry.values.get(name)) and value.text}
        named = own.get("layout", context.layout)
        faces.add(context.layouts.named(named) if named else context.layouts.default("general", context.deck))
        faces.add(_back_layout(own.get("back", context.back), {}, context))
    return {name for face in faces if face for name in face.fields} | context.checked


def _back_layout(back: Value | None, values: dict[str, Value], context: CardContext) -> Layout | None:
    if back is None:
        return context.layouts.default(context.game.back if context.game else "back", context.deck)
    typed = back.text.strip().lower()
    if typed in ("none", "no", "false"):
        return None
    if "." in typed.replace("\\", "/").rpartition("/")[2] and not typed.endswith(YAML_ENDINGS):
        values["back"] = back
        return context.layouts.default("picture-back", context.deck)
    return context.layouts.named(back)


class _Identities:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._taken: set[str] = set()
        self._repeats: Counter[str] = Counter()
        self._ids: dict[str, Place] = {}

    def take(self, kind: str, values: Mapping[str, Value]) -> str:
        if own := values.get("id"):
            base = own.text
            if first := self._ids.get(base):
                message = f'the id "{shortened(base)}" is already used at {first}'
                message += f', in the sheet "{first.sheet}"' if first.sheet not in ("", own.place.sheet) else ""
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
