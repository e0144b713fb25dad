"""Writing a new deck's folder from a starter deck."""

import json
import os
import re
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckgen.base.files import DECKS, Files
from deckgen.base.languages import first_capital
from deckgen.base.problems import (
    BadInput,
    DeckError,
    OptionError,
    Place,
    Problems,
    Value,
    YamlPath,
    as_typed,
    listed,
    plural,
    shown_path,
    stopping_at,
    suggest,
)
from deckgen.edit.files import written_new
from deckgen.edit.history import forget_history
from deckgen.edit.starter.add_people import open_deck
from deckgen.edit.starter.memory import TAG, memory_path, read_memory
from deckgen.edit.starter.people import Fields, PeopleImport, give_colours
from deckgen.edit.starter.proposal import Proposal, Sources
from deckgen.edit.starter.same_people import carried_over, people_in, personal_keys
from deckgen.edit.yaml_editor import YamlEditor
from deckgen.games import STARTERS, Starter
from deckgen.model.cast import SEAT, Claim
from deckgen.model.catalogue import ENGLISH, Catalogue
from deckgen.model.categories import MOST_CATEGORIES, UNUSED, Category, are_figures
from deckgen.model.deck import Deck
from deckgen.model.portrait import FIELDS, PHOTO_CHECK
from deckgen.model.theme import Words
from deckgen.read.catalogues import (
    DECK_TEXTS,
    parse_language,
    read_catalogue,
    shipped_languages,
    texts_in,
    translated_fields,
    translated_title,
)
from deckgen.read.deck.categories import can_be_category, checked_category
from deckgen.read.deck.people import cast_summary
from deckgen.read.deck.reader import read_deck
from deckgen.read.schema import deck_schema
from deckgen.read.spreadsheet.delimited import csv_for_excel
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Section, as_list, as_value

SCHEMA_FILE = "deck.schema.json"
_ANYBODY = "friends"  # whom a deck is made for, unless the user says
_PRINTED_WORDS = ("name", "role", "text", "power")


@dataclass(frozen=True)
class NewDeck:
    deck: Path
    card_list: Path | None
    card_count: int
    size_note: str  # how the number of people changed the deck
    imported: PeopleImport


class Style(NamedTuple):
    """What the user says about a new deck, besides who is in it."""

    title: str = ""
    audience: str = ""  # one of `audiences`
    repeat: bool = False  # fills the deck with copies of their own people, in place of the starter's
    language: str = ENGLISH


def audiences(starter: Starter) -> list[str]:
    """Whom its words can be chosen for."""
    if (game := starter.game) is None:
        return []
    return [str(name) for setting in game.settings if setting.name == game.audience for name in setting.allowed]


def checked_starter(folder: Path, source: str | None, sources: Sources, style: Style) -> Starter:
    """`source` names a starter, or is None for the default. Raises DeckError rather than overwrite anything."""
    starter, deck = _starter_named(source), folder / "deck.yaml"
    flag = "--photos" if sources.photos else "--list" if sources.listed else "--people" if sources.deck else ""
    _check_style(style, starter, bool(flag))
    if sources.deck and flag != "--people":
        raise OptionError(f"--people cannot go with {flag}; add the others afterwards, with `deckgen add`")
    if starter.people is None and flag:
        others = " or ".join(f"--from {name}" for name, one in STARTERS.items() if one.people is not None)
        raise OptionError(f"{flag} makes cards of people, and {starter.title} has none; use {others}")
    _catalogue(style.language, deck)
    card_lists = [] if starter.people is None else [folder / starter.list_file, memory_path(deck)]
    if taken := [path for path in (*card_lists, folder / SCHEMA_FILE, deck) if os.path.lexists(path)]:
        message = f"{shown_path(taken[-1])} already exists, and deckgen new never overwrites"
        hint = "give a new folder name; to add people to a deck, use `deckgen add`"
        raise DeckError([BadInput("already-exists", message, hint).at(Place(taken[-1]))])
    return starter


def new_deck(folder: Path, source: str | None, proposal: Proposal, style: Style) -> NewDeck:
    """Applies a proposal that was made for no deck. Raises DeckError."""
    starter, title = checked_starter(folder, source, proposal.sources, style), style.title
    imported, deck = PeopleImport(proposal), folder / "deck.yaml"
    catalogue = _catalogue(style.language, deck)
    card_list = None if starter.people is None else folder / starter.list_file
    earlier = open_deck(proposal.sources.deck).deck if proposal.sources.deck else None
    personal: Fields = {}
    if earlier:
        people, personal = _same_people(earlier, imported, folder)
    else:
        people = imported.new_cards(folder, folder, starter.people or "")

    size_note, contents = "", dict(imported.files)
    text = starter.deck.read_text(encoding="utf-8")
    if card_list:
        samples = _samples(starter)
        original = read_deck(starter.deck, Files(), Problems()) if starter.people else None
        if starter.people and original and not original.cast:
            give_colours(people, original, starter.people)
        rows = list(people)
        repeats = style.repeat and 0 < len(people) < len(samples)
        if repeats:
            size_note = f"Your {plural(len(people), 'person', 'people')} fill {len(samples)} cards, by being repeated."
        elif starter.fill_up or not people:
            rows += [_translated(one, starter, catalogue) for one in _samples_to_keep(people, list(samples.values()))]
            size_note = _size_note(len(people), len(samples), starter.people or "card")
        if original and original.cast:
            seats = original.cast.seating([Claim(0, row.get("group", "")) for row in rows]).people
            rows = [{**row, SEAT: str(seat)} for row, seat in zip(rows, seats, strict=True)]
        text = _with_list(text, starter, set(samples))
        categories: list[Category] = []
        if original and original.categories:
            categories, unused = _asked(people, proposal, original, earlier)
            if not categories:
                categories, rows = _own_categories(original, rows, catalogue)
            wins = {one.heading.text: one.wins if at < MOST_CATEGORIES else UNUSED for at, one in enumerate(categories)}
            wins |= {one.heading.text: UNUSED for one in unused}
            text = YamlEditor(text.encode(), deck).set(("categories",), wins).decode()
        headings = {one.field: one.heading.text for one in categories}
        contents[card_list] = _spreadsheet(starter.columns, headings, rows)
        if repeats and starter.game:
            about = "# The characters are repeated evenly, up to this many cards; 0 prints each once."
            text = text.replace("\ncards:", f"\n{about}\n{starter.game.repeat}: {len(samples)}\n\ncards:", 1)
        if original and starter.game and starter.game.audience:
            words = replace(original.words, catalogue=catalogue)
            text = _worded_for(text, starter.game.audience, style.audience or _ANYBODY, words)
    for key, value in personal.items():
        text = YamlEditor(text.encode(), deck).set((key,), value).decode()
    if starter.game is None:
        title = title.strip() or _title_from_folder(deck)
    if proposal.people or imported.proposal.memory.people:
        contents[memory_path(deck)] = imported.memory()
    contents[folder / SCHEMA_FILE] = json.dumps(deck_schema(), indent=1).encode("utf-8")
    contents[deck] = _in_language(_with_title(_relocated(text, starter, deck), title), starter, catalogue)
    with stopping_at(Place(folder)), written_new(contents):
        made = read_deck(deck, Files(), Problems())
    forget_history(deck)
    if made and people and (summary := cast_summary(made)):
        size_note = f"{first_capital(summary)}."
    return NewDeck(deck, card_list, made.card_count if made else 0, size_note, imported)


def _asked(
    people: list[Fields], proposal: Proposal, original: Deck, earlier: Deck | None
) -> tuple[list[Category], list[Category]]:
    """The categories that the people come with figures for; and the numbers that their `earlier` deck left out."""
    known = {one.field: one for one in (*original.categories, *(earlier.categories if earlier else ()))}
    found = []
    for name in dict.fromkeys([*proposal.categories, *(name for person in people for name in person)]):
        if can_be_category(name) and are_figures([person[name] for person in people if person.get(name)]):
            heading = proposal.categories.get(name) or first_capital(name.replace("_", " "))
            found.append(known.get(name) or Category(name, Value(heading, original.place_of())))
    unused = [one for one in found if earlier and one not in earlier.categories]
    return [one for one in found if one not in unused], unused


def _own_categories(original: Deck, rows: list[Fields], catalogue: Catalogue) -> tuple[list[Category], list[Fields]]:
    """The starter's in the deck's language, and the rows with their figures under those."""
    words, translated = replace(original.words, catalogue=catalogue), {}
    for field, heading, wins in original.categories:
        text = words.get(f"categories.{field}", heading.text)
        translated[field] = checked_category(heading._replace(text=text), wins)
    rows = [
        {translated[name].field if name in translated else name: text for name, text in row.items()} for row in rows
    ]
    return list(translated.values()), rows


def _same_people(deck: Deck, imported: PeopleImport, folder: Path) -> tuple[list[Fields], Fields]:
    """Their rows, and the logo and dedication. It also remembers who said no, or was removed. Raises DeckError."""
    invented = [
        _translated(one, each, deck.words.catalogue) for each in STARTERS.values() for one in _samples(each).values()
    ]
    samples = {(one.get("name", ""), one.get("picture", "")) for one in invented}
    with stopping_at(Place(deck.path)):
        if not (people := people_in(deck, samples)):
            raise BadInput("no-photos", f'"{deck.title}" has no people of your own', "choose another deck, or photos")
        imported.proposal = replace(imported.proposal, memory=read_memory(deck.path))
        return [carried_over(person, imported, folder) for person in people], personal_keys(deck, imported, folder)


def starter_titles(starter: Starter) -> dict[str, str]:
    """In each language that deckgen comes with."""
    title = as_value(_parsed(starter).nodes["title"], "title").text
    words = {language: Words(catalogue=_catalogue(language, starter.deck)) for language in shipped_languages()}
    return {language: translated_title(title, starter.game, own) for language, own in words.items()}


def room_for_people(starter: Starter) -> int:
    """How many it can be filled up to, with either the samples or repeats; 0 if it offers no such choice."""
    return len(_samples(starter)) if starter.fill_up and starter.game and starter.game.repeat else 0


def spare_samples(deck: Deck, joining: int = 0) -> list[int]:
    """The indices of the starter's sample people, still unedited, that the user's own people have made needless.

    `joining` are people who are about to be added.
    """
    starter = next((one for one in STARTERS.values() if one.game and one.game.name == deck.game), None)
    if starter is None or not starter.fill_up:
        return []
    samples = [_translated(one, starter, deck.words.catalogue) for one in _samples(starter).values()]
    art_folders = {Path(fields.get("picture", "")).parent for fields in samples}
    people = {index: card for index, card in enumerate(deck.cards) if card.kind == starter.people and card.count}
    drawn = {index: card for index, card in people.items() if Path(card.get("picture")).parent in art_folders}
    if len(drawn) == len(people) + joining:
        return []
    sample_words = {tuple(fields.get(name, "") for name in _PRINTED_WORDS) for fields in samples}
    unedited = [index for index, card in drawn.items() if tuple(map(card.get, _PRINTED_WORDS)) in sample_words]
    colours, spare = Counter(card.get("colour") for card in people.values()), []
    for _ in range(min(len(people) + joining - len(samples), len(unedited))):
        index = max(reversed(unedited), key=lambda index: colours[people[index].get("colour")])
        spare.append(index)
        unedited.remove(index)
        colours[people[index].get("colour")] -= 1
    return spare


def _starter_named(source: str | None) -> Starter:
    """By its own name, or its game's."""
    for name, starter in STARTERS.items():
        if source is None or source.lower() == name or (starter.game and source.lower() == starter.game.name):
            return starter
    raise OptionError(f'--from: there is no deck called "{source}" to start from; {suggest(source or "", STARTERS)}')


def _check_style(style: Style, starter: Starter, has_people: bool) -> None:
    if style.audience and not audiences(starter):
        raise OptionError(f"--for: {starter.title} has the same words for everybody; leave it out")
    if style.audience not in ("", *audiences(starter)):
        raise OptionError(f'--for: there is no "{style.audience}"; {suggest(style.audience, audiences(starter))}')
    if style.repeat and not room_for_people(starter):
        raise OptionError(f"--repeat: {starter.title} has no number of people to make up; leave it out")
    if style.repeat and not has_people:
        raise OptionError("--repeat needs people to repeat; add --photos or --list")


def _worded_for(text: str, setting: str, audience: str, words: Words) -> str:
    subtitle = words(f"{setting}.{audience}.subtitle", year=date.today().year)
    lines = [f"subtitle: {json.dumps(subtitle, ensure_ascii=False)}   # printed on the box and the rulebook"]
    lines.append(f"{setting}: {audience}   # whom the rulebook speaks to")
    if blurb := words.get(f"{setting}.{audience}.blurb", ""):
        line = f"blurb: {json.dumps(blurb, ensure_ascii=False)}   # on the back of the box"
        text = re.sub(r"(?m)^# blurb: .*", lambda _: line, text)
    return re.sub(r"(?m)^subtitle: .*", lambda _: "\n".join(lines), text, count=1)


def _catalogue(typed: str, deck: Path) -> Catalogue:
    problems = Problems()
    with problems.catching(Place(deck)):
        catalogue = read_catalogue(parse_language(typed), Place(deck), [deck], Files(), problems)
    if any(problem.code == "unknown-language" for problem in problems):
        known = listed(shipped_languages(), "or")
        raise OptionError(f'--language: there is no "{typed}"; choose {known}, or add yours with `deckgen translate`')
    if problems.fail():
        raise DeckError(problems)
    return catalogue


def _translated(card: Fields, starter: Starter, catalogue: Catalogue) -> Fields:
    return card | translated_fields(card, starter.game, catalogue)


def _in_language(text: str, starter: Starter, catalogue: Catalogue) -> bytes:
    """The deck file with its `language`, and with its title and its own cards translated."""
    if catalogue.language == ENGLISH:
        return text.encode("utf-8")
    line = f"language: {catalogue.tag}   # of the rules, the box and the cards that come with the game"
    data = re.sub(r"(?m)^(?=title:)", f"{line}\n", text, count=1).encode("utf-8")
    top = parse_yaml(text, starter.deck, Problems())
    assert isinstance(top, Section)
    words = Words(catalogue=catalogue)
    changes: dict[YamlPath, str] = {
        (name,): translated
        for name, typed in texts_in(top, DECK_TEXTS).items()
        if (translated := translated_title(typed, starter.game, words)) != typed
    }
    for index, card in enumerate(as_list(top.nodes["cards"])):
        if isinstance(card, Section):
            fields = translated_fields(texts_in(card, card.nodes), starter.game, catalogue)
            changes |= {("cards", index, name): translated for name, translated in fields.items()}
    for route, translated in changes.items():
        data = YamlEditor(data, starter.deck).set(route, translated)
    return data


def _parsed(starter: Starter) -> Section:
    top = parse_yaml(starter.deck.read_text(encoding="utf-8"), starter.deck, Problems())
    assert isinstance(top, Section)
    return top


def _samples(starter: Starter) -> dict[int, Fields]:
    """The starter's sample people, by the line that each starts on."""
    samples = {}
    for card in as_list(_parsed(starter).nodes["cards"]):
        if isinstance(card, Section):
            fields = {name: node.text for name, node in card.nodes.items() if isinstance(node, Value)}
            if fields.pop("kind", "") == starter.people:
                samples[card.place.line or 0] = fields
    return samples


def _samples_to_keep(people: list[Fields], samples: list[Fields]) -> list[Fields]:
    """Each person replaces one sample, of their own colour while there is one. Those who mention a lab go first."""
    if people:
        samples = sorted(samples, key=lambda sample: "lab" not in sample.get("role", "").lower().split())
    to_replace, kept = Counter(person.get("colour", "").lower() for person in people), []
    for sample in samples:
        colour = sample.get("colour", "")
        to_replace[colour] -= 1
        if to_replace[colour] < 0:
            kept.append(sample)
    return kept[: max(len(samples) - len(people), 0)]


def _size_note(people: int, usual: int, kind: str) -> str:
    if people > usual:
        extra = plural(people - usual, "card")
        return f"That is more than the usual {plural(usual, kind)}, so the deck grew by {extra}."
    return f"Filled up to {usual} with {plural(usual - people, f'stock {kind}')}." if 0 < people < usual else ""


def _spreadsheet(first_columns: Sequence[str], headings: Mapping[str, str], rows: list[Fields]) -> bytes:
    used = dict.fromkeys(name for row in rows for name in row)
    usual = [name for name in ("role", "power", "group", *FIELDS, PHOTO_CHECK, SEAT, TAG) if name in used]
    columns = dict.fromkeys([*first_columns, *headings, *usual, *used])
    header = [headings.get(name) or name.replace("_", " ").capitalize() for name in columns]
    return csv_for_excel([header, *([row.get(name, "") for name in columns] for row in rows)])


def _with_list(text: str, starter: Starter, sample_lines: set[int]) -> str:
    """The deck with its spreadsheet in place of the sample people, and of the comments above them; or else first."""
    top, lines = _parsed(starter), text.splitlines()
    starts = {node.place.line for node in (*top.keys.values(), *as_list(top.nodes["cards"]))}
    entry = starter.list_entry or f"- spreadsheet: {starter.list_file}\n  kind: {starter.people}"
    kept: list[str] = []
    comments: list[str] = []
    in_sample, after_cards = False, top.keys["cards"].place.line
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            comments.append(line)
            continue
        if number in starts:
            in_sample = number in sample_lines
        if not in_sample:
            kept += [*comments, line]
        if number == min(sample_lines, default=after_cards):
            kept += textwrap.indent(entry, line.partition("-")[0] if in_sample else "  ").splitlines()
        comments = []
    return "\n".join([*kept, *comments, ""])


def _relocated(text: str, starter: Starter, deck: Path) -> str:
    """With the new deck's paths in its comments, and its schema named."""
    paths = {
        starter.deck.relative_to(DECKS.parent).as_posix(): as_typed(deck),
        f"output/{starter.deck.stem}/": f"output/{_folder_name(deck)}/",
    }
    text = re.sub("|".join(map(re.escape, paths)), lambda match: paths[match[0]], text)
    return f"# yaml-language-server: $schema={SCHEMA_FILE}\n{text}"


def _with_title(text: str, title: str) -> str:
    """An empty `title` changes nothing."""
    if not (title := " ".join(_printable(title).split())):
        return text
    return re.sub(r"(?m)^title: .*", lambda _: f"title: {json.dumps(title, ensure_ascii=False)}", text, count=1)


def _title_from_folder(deck: Path) -> str:
    title = " ".join(re.split(r"[\s_-]+", _folder_name(deck))).strip() or "My deck"
    return first_capital(title)


def _folder_name(deck: Path) -> str:
    return _printable(deck.absolute().parent.resolve().name)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
