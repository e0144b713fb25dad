"""Collecting the English that a player reads into a .po file, which keeps the translations made so far."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import write_po
from jinja2.ext import babel_extract

from deckgen.base import limits
from deckgen.base.files import GAME_TEMPLATES, LANGUAGES, TEMPLATES, Files, absolute, is_bundled, write_atomically
from deckgen.base.problems import DeckError, OptionError, Problems, Value, stopping_at
from deckgen.base.units import normal_key
from deckgen.base.version import __version__
from deckgen.games import GAMES
from deckgen.model.catalogue import ENGLISH, LAYOUT_CONTEXT, has_words
from deckgen.model.theme import Words
from deckgen.read.catalogues import catalogue_files, parse_language, parse_po, read_catalogue, shipped_texts
from deckgen.read.deck.reader import read_deck
from deckgen.read.encoding import decode
from deckgen.read.game_files import read_words, template_folders
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Section

_NOTE, _SKIP = "Translators:", "English only"
_HEADER = "# What deckgen prints for players. docs/languages.md says how to translate it."


class Text(NamedTuple):
    english: str | tuple[str, str]  # with its plural, if it has one
    context: str
    file: str
    notes: Sequence[str] = ()


class Written(NamedTuple):
    path: Path
    total: int
    missing: int


def write_for_deck(path: Path, typed_language: str | None) -> Written:
    """The catalogue beside the deck, for its game and its own templates. Raises DeckError."""
    files, problems = Files(), Problems()
    if (deck := read_deck(path, files, problems)) is None:
        raise DeckError(problems)
    if not typed_language and deck.words.catalogue.language == ENGLISH:
        raise OptionError("say which language, as in --language it")
    with stopping_at(deck.place_of()):
        language = parse_language(typed_language) if typed_language else deck.words.catalogue.language
        decks = [deck.path, deck.place_of("language").file]
        earlier, faults = catalogue_files(language, decks, files), Problems()
        read_catalogue(language, deck.place_of(), decks, files, faults)
        if earlier and faults.fail():  # so that nothing in a broken one is lost
            raise DeckError(faults)
        own = [file for folder in deck.template_folders if not is_bundled(folder) for file in folder.rglob("*.md")]
        if deck.rulebook:
            own.append(files.find(deck.rulebook.text, deck.rulebook.place.file.parent))
        texts = [*english_texts([deck.game]), *_joined(deck.game, deck.words)]
        texts += [text for file in sorted(own) for text in _in_template(file, file.name)]
        return _write(absolute(deck.path).with_name(f"{language}.po"), language, texts, earlier, keeps_unused=True)


def write_shipped(language: str) -> Written:
    path = LANGUAGES / f"{language}.po"
    return _write(path, language, english_texts([*GAMES, None]), [path] if path.exists() else [], keeps_unused=False)


def _write(path: Path, language: str, texts: Sequence[Text], earlier: Sequence[Path], keeps_unused: bool) -> Written:
    template, catalogue = Catalog(), Catalog(language, None, _HEADER, "deckgen", __version__, fuzzy=False)
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    for text in texts:
        template.add(text.english, None, [(text.file, 0)], auto_comments=text.notes, context=text.context or None)
    for source in earlier:
        parsed = parse_po(_text_of(source), source, language)
        if source == path:
            catalogue.mime_headers = [header for header in parsed.mime_headers if header[0] != "Content-Type"]
        for entry in parsed:
            if entry.id and any(entry.string or ""):
                catalogue.delete(entry.id, entry.context)
                catalogue[entry.id] = entry
                if source == path and keeps_unused:  # another deck in the folder may need it
                    template.add(entry.id, context=entry.context)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    entries = [entry for entry in catalogue if entry.id]
    for entry in entries:
        entry.flags -= {"python-format", "python-brace-format"}  # Babel's guesses, from a % or an icon
    output = io.BytesIO()
    write_po(output, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    write_atomically(path, output.getvalue())
    done = [one for one in entries if one.string and all(one.string) and not one.fuzzy]
    return Written(path, len(entries), len(entries) - len(done))


def english_texts(games: Sequence[str | None]) -> list[Text]:
    """All that these games can print. None stands for a deck with no game."""
    texts: list[Text] = []
    for game in games:
        texts += _in_words(game)
        of_decks, of_cards = shipped_texts(game)
        messages = [*of_decks, *(message for card in of_cards for message in card.values())]
        texts += [Text(*message, f"{game or 'default'}/starter") for message in messages if has_words(message.text)]
        for folder in (*filter(is_bundled, template_folders(game, [])), TEMPLATES / "layouts"):
            for path in sorted(folder.rglob("*.md"), key=lambda path: (path.name != "rulebook.md", path.as_posix())):
                texts += _in_template(path, _name_of(path))
            for path in sorted(folder.glob("*.yaml")):
                texts += _in_layout(path)
    return texts


def _name_of(path: Path) -> str:
    return path.relative_to(GAME_TEMPLATES if path.is_relative_to(GAME_TEMPLATES) else TEMPLATES).as_posix()


def _text_of(path: Path) -> str:
    return decode(Files().read(path, limits.TEXT_FILE_BYTES)).text


def _in_template(path: Path, name: str) -> Iterator[Text]:
    source = io.BytesIO(_text_of(path).encode())
    for _, function, found, notes in babel_extract(source, ("_", "pgettext", "ngettext"), [_NOTE], {}):
        first, second, *_ = (*found, None) if isinstance(found, tuple) else (found, None)
        if function == "_" and first:
            yield Text(first, "", name, notes)
        elif first and second:
            yield Text(second, first, name, notes) if function == "pgettext" else Text((first, second), "", name, notes)


def _in_layout(path: Path) -> Iterator[Text]:
    top = parse_yaml(_text_of(path), path, Problems())
    parts = top.nodes.get("parts") if isinstance(top, Section) else None
    for part in parts.nodes.values() if isinstance(parts, Section) else ():
        text = part.nodes.get("text") if isinstance(part, Section) else None
        if isinstance(text, Value) and has_words(text.text):
            yield Text(text.text, LAYOUT_CONTEXT, _name_of(path))


def _in_words(game: str | None) -> Iterator[Text]:
    words = read_words(template_folders(game, []), Files(), Problems())
    joined = GAMES[game].joined_words if game else ()
    yield from _joined(game, words)
    used = {normal_key(name) for key, parts in joined for name in (key, *parts.values())}
    for key, (english, _) in words.texts.items():
        group, _, form = key.rpartition(".")
        text = _word(words, key, english, key)
        if form == "one" and f"{group}.other" in words.texts:
            yield _word(words, key, (english, words.texts[f"{group}.other"].text), group)
        elif form == "other" and f"{group}.one" in words.texts:
            continue
        elif has_words(english) and key not in used and not any(note.startswith(_SKIP) for note in text.notes):
            yield text


def _joined(game: str | None, words: Words) -> Iterator[Text]:
    """A part that the user has reworded makes a new sentence."""
    for key, parts in GAMES[game].joined_words if game else ():
        if not words.is_own(key):
            yield _word(words, key, words.in_english(key, parts), normal_key(key))


def _word(words: Words, key: str, english: str | tuple[str, str], context: str) -> Text:
    """With the comments above its key, and above the keys that it is under."""
    path, line, *_ = words.texts[normal_key(key)].place
    notes: list[str] = []
    depth, is_above_key = 1000, False
    for text in reversed(path.read_text("utf-8").splitlines()[:line]):
        if note := re.match(r" *# *(.*)", text):
            if is_above_key and note[1].startswith((_NOTE, _SKIP)):
                notes.insert(0, note[1].removeprefix(_NOTE).strip())
        elif is_above_key := bool(text.strip()) and len(text) - len(text.lstrip()) < depth:
            depth = len(text) - len(text.lstrip())
    return Text(english, context, _name_of(path), notes)
