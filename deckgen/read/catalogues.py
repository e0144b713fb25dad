"""The catalogue of a deck's language: the shipped .po file, with the user's laid over it."""

import gettext
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckgen.base import limits
from deckgen.base.files import DECKS, LANGUAGES, Files, absolute, is_bundled
from deckgen.base.problems import BadInput, DeckError, Place, Problem, Problems, Value, shortened
from deckgen.base.units import normal_key
from deckgen.games import STARTERS, Game
from deckgen.model.cast import PERSON
from deckgen.model.catalogue import DECK_CONTEXT, ENGLISH, Catalogue, Message, Translation, base_language, noun_forms
from deckgen.model.layout import fields_in
from deckgen.model.theme import Words
from deckgen.read.encoding import decode, report_guessed_encoding
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Section, as_list

if TYPE_CHECKING:
    from babel.messages import Catalog

DECK_TEXTS = ("title", "subtitle", "blurb")
_CARD_TEXTS = ("name", "role", "text", "power")
_FORMS = "forms."  # the words that hold a noun's forms
_USUAL_FORMS = ("a", "title", "titles", "brief")
_PO_LINE = re.compile(r'(#.*|(msg\w+(\[\d+\])?\s*)?".*")?')
_PO_HINT = 'an entry is msgid "English" over msgstr "yours"; an editor such as Poedit keeps to that'
_ICON = re.compile(r"(?<!\$)\{[\w -]+\}")


def shipped_languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in LANGUAGES.glob("*.po"))]


def parse_language(text: str) -> str:
    """A code, as a catalogue is named: "pt-br" is pt_BR. Raises BadInput."""
    if text.lower() in shipped_languages():
        return text.lower()
    from babel import Locale, UnknownLocaleError

    try:
        return str(Locale.parse(text.replace("-", "_")))
    except (ValueError, UnknownLocaleError) as error:
        hint = f"give a code: {', '.join(shipped_languages())}, or that of a catalogue of your own, such as it or pt-BR"
        raise BadInput("unknown-language", f'"{shortened(text)}" is not the code of a language', hint) from error


def catalogue_files(language: str, decks: Sequence[Path], files: Files) -> list[Path]:
    """The most general first. A regional catalogue, such as de_CH.po, need hold only what differs."""
    folders = [LANGUAGES, *dict.fromkeys(absolute(deck).parent for deck in reversed(decks))]
    codes = dict.fromkeys([base_language(language), language.replace("_", "-"), language])
    return [path for code in codes for path in files.in_folders(f"{code}.po", folders)]


def read_catalogue(language: str, place: Place, decks: Sequence[Path], files: Files, problems: Problems) -> Catalogue:
    """`place` is where the deck names its language."""
    is_english = base_language(language) == ENGLISH
    paths = catalogue_files(language, decks, files)
    if not (paths or is_english):
        hint = f"use {', '.join(shipped_languages())}; or run `deckgen translate` for a {language}.po to fill in"
        problems.error("unknown-language", f"there is no catalogue for the language {language}", place, hint)
        return Catalogue(language)
    translations: dict[Message, Translation] = {}
    added: list[Message] = []
    found = Problems()
    for path in paths:
        with found.catching(Place(path, 1)):
            decoded = decode(files.read(path, limits.TEXT_FILE_BYTES), "utf-8" if is_bundled(path) else None)
            report_guessed_encoding(decoded, path, "save it as UTF-8", found)
            own, faults = _translations(decoded.text, path, language, tuple(_forms_of(translations).items()))
            if not is_bundled(path):
                added += [message for message in own if message not in translations]
            translations |= own
            found.extend(faults)
    problems.extend(found)
    # What a broken catalogue lacks is not a second mistake.
    return Catalogue(language, translations, None if is_english or found.fail() else place, added)


def parse_po(text: str, path: Path, language: str) -> "Catalog":
    """Raises DeckError. Babel alone would take any first and last letter for quotes, and ignore a repeated entry."""
    from babel import messages
    from babel.messages.pofile import PoFileError, PoFileParser

    def mistake(cause: str, line: int | None, hint: str = _PO_HINT) -> DeckError:
        return DeckError([Problem("error", "bad-catalogue", cause, Place(path, line), hint)])

    class Unrepeated(messages.Catalog):
        def __setitem__(self, id: Any, message: messages.Message) -> None:
            if id and (first := self.get(id, message.context)):
                raise mistake(f"this text is already translated on line {first.lineno}", message.lineno, "keep one")
            super().__setitem__(id, message)

    catalogue, lines = Unrepeated(language), io.StringIO(text, newline=None).readlines()
    for number, line in enumerate(lines, 1):
        if not _PO_LINE.fullmatch(line.strip()):
            raise mistake("this line is not a keyword and a text in straight quotes", number)
    try:
        PoFileParser(catalogue, abort_invalid=True).parse(lines)
        form_for = gettext.c2py(catalogue.plural_expr)
        for count in range(200):  # a rule may divide by zero
            form_for(count)
    except PoFileError as error:
        raise mistake("the entry that ends here cannot be read", error.lineno + 1) from error
    except (ValueError, ArithmeticError, LookupError) as error:
        raise mistake(f"the header cannot be read: {error}", 1, "mend its Plural-Forms, or remove it") from error
    return catalogue


def _forms_of(translations: Mapping[Message, Translation]) -> dict[str, Translation]:
    return {
        message.context.removeprefix(_FORMS): translation
        for message, translation in translations.items()
        if message.context.startswith(_FORMS)
    }


@lru_cache(maxsize=8)
def _translations(
    text: str, path: Path, language: str, earlier_forms: tuple[tuple[str, Translation], ...]
) -> tuple[dict[Message, Translation], list[Problem]]:
    """Entries that are empty, or marked as needing work, are left out."""
    try:
        parsed = parse_po(text, path, language)
    except DeckError as error:
        return {}, list(error.problems)
    form_for = gettext.c2py(parsed.plural_expr)
    found, english, faults = {}, {}, []
    for entry in parsed:
        ids, forms = ((one,) if isinstance(one, str) else tuple(one or ()) for one in (entry.id, entry.string))
        if ids[0] and forms and all(forms) and not entry.fuzzy:
            message = Message(ids[0], entry.context or "")
            found[message], english[message] = Translation(forms, Place(path, entry.lineno), form_for), ids
    nouns = _noun_fields(dict(earlier_forms) | _forms_of(found))
    for message, translation in found.items():
        if fault := next(_faults(english[message], translation.forms, message.context, nouns), None):
            faults.append(
                Problem("error", "bad-catalogue", f"this translation {fault[0]}", translation.place, fault[1])
            )
    return found, faults


def _noun_fields(forms: Mapping[str, Translation]) -> set[str]:
    """Such as cat, cats and a_cat. A form counts if every noun has it, since any card can be renamed."""
    named = [set(noun_forms(translation.text())) for translation in forms.values()]
    shared = [*_USUAL_FORMS, *(set.intersection(*named) if named else ())]
    nouns = forms.keys() - {"renamed"}
    return {field for noun in nouns for field in (noun, f"{noun}s", *(f"{form}_{noun}" for form in shared))}


def _faults(english: Sequence[str], forms: Sequence[str], context: str, nouns: set[str]) -> Iterator[tuple[str, str]]:
    """What is wrong with a translation, and what to do."""
    offered = list(dict.fromkeys(fields_in(" ".join(english))))
    is_forms = context.startswith(_FORMS)
    for form in forms:
        for field in fields_in(form):
            if field not in offered and (is_forms or field not in nouns):
                hint = f"it can hold {', '.join(f'${name}' for name in offered)}" if offered else "write $$ for a $"
                yield f"has ${field}, which nothing fills in", hint
        for icon in _ICON.findall(form):
            if icon not in english[0]:
                yield f"has {icon}, which is not an icon in the English", "leave icons' names as they are"
        if form.count("**") % 2:
            yield "has a ** with no partner", "put ** on both sides of the bold words"
    if is_forms:
        if not all(name.isidentifier() and form for name, form in noun_forms(forms[0]).items()):
            yield "is not a list of forms", 'write it like "the: das $noun; to: dem $noun"'
        return
    for field in offered:
        if field not in nouns and field not in fields_in(" ".join(forms)):
            yield f"leaves out ${field}", f"put ${field} in, spelled as in the English"


@cache
def shipped_texts(game: str | None) -> tuple[list[Message], list[dict[str, Message]]]:
    """The words in a game's starter and shipped decks: those of the decks, and each card's by field."""
    starter = next(one for one in STARTERS.values() if (one.game and one.game.name) == game)
    paths = [DECKS / name for name in starter.game.shipped_decks] if starter.game else []
    fields = (*_CARD_TEXTS, *(starter.game.translated_fields if starter.game else ()))
    of_decks, of_cards = [], []
    for path in paths or [starter.deck]:
        top = parse_yaml(path.read_text("utf-8"), path, Problems())
        assert isinstance(top, Section)
        of_decks += [Message(text, DECK_CONTEXT) for text in texts_in(top, DECK_TEXTS).values()]
        for card in as_list(top.nodes["cards"]) if "cards" in top.nodes else ():
            assert isinstance(card, Section)
            # A text with $fields is filled in before it could be recognised.
            texts = {name: text for name, text in texts_in(card, fields).items() if not fields_in(text)}
            # A role can differ from card to card, in a language with genders.
            of_cards.append(
                {name: Message(text, f"{name} of {texts.get('name', 'a card')}") for name, text in texts.items()}
            )
    return of_decks, of_cards


def texts_in(section: Section, names: Iterable[str]) -> dict[str, str]:
    return {name: node.text for name in names if isinstance(node := section.nodes.get(name), Value) and node.text}


def translated_title(text: str, game: Game | None, words: Words) -> str:
    """A deck's title, subtitle or blurb, translated if it is still ours."""
    if words.catalogue.language == ENGLISH:
        return text
    if Message(text, DECK_CONTEXT) in shipped_texts(game.name if game else None)[0]:
        return words.catalogue.text(text, DECK_CONTEXT)
    year = "".join(filter(str.isdecimal, text))
    for key, (english, _) in words.texts.items():  # as `deckgen new` wrote it
        if key.endswith((".blurb", ".subtitle")) and words.filled(english, {"year": year}) == text:
            return words(key, year=year)
    return text


def translated_fields(fields: Mapping[str, str], game: Game | None, catalogue: Catalogue) -> dict[str, str]:
    """Those of a shipped card, which is known by its name or its text. What the user has changed stays as typed."""
    # Somebody may really be called Fox.
    is_real_person = normal_key(fields.get("kind", "")) == PERSON and not fields.get("picture", "").startswith("art/")
    if catalogue.language == ENGLISH or is_real_person:
        return {}
    _, of_cards = shipped_texts(game.name if game else None)
    for ours in of_cards:
        kept = {name: message for name, message in ours.items() if fields.get(name) == message.text}
        if kept.keys() & {"name", "text"}:
            return {name: catalogue.text(*message) for name, message in kept.items()}
    return {}


def translate_cards(cards: Iterable[dict[str, Value]], game: Game | None, catalogue: Catalogue) -> None:
    if catalogue.language == ENGLISH:
        return
    for values in cards:
        texts = translated_fields({name: value.text for name, value in values.items()}, game, catalogue)
        values |= {name: values[name]._replace(text=text) for name, text in texts.items()}
