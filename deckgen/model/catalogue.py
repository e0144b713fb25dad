"""A language's sentences, looked up by their English, and the filling of their `$fields`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckgen.base.files import is_bundled
from deckgen.base.languages import first_capital
from deckgen.base.problems import Place, Problem, nearest, shortened
from deckgen.base.units import normal_key
from deckgen.model.layout import FIELD

ENGLISH = "en"
DECK_CONTEXT, LAYOUT_CONTEXT = "deck", "layout"
_MOST_REPORTED = 10


class English(str):
    """Words that code has put together, so that no catalogue can translate them."""


class Message(NamedTuple):
    """What a catalogue files a translation under."""

    text: str  # in English; the singular, if it has a plural
    context: str = ""


class Translation(NamedTuple):
    forms: tuple[str, ...]  # one, or one for each of the language's plurals
    place: Place
    form_for: Callable[[int], int]  # by the plural rule of the file that it is in

    def text(self, count: int = 1) -> str:
        return self.forms[min(self.form_for(count), len(self.forms) - 1)]


@dataclass(frozen=True)
class Catalogue:
    language: str = ENGLISH  # such as "de" or "pt_BR"
    translations: Mapping[Message, Translation] = field(default_factory=dict)
    place: Place | None = None  # where a missing sentence is reported; None when English will do
    added: Sequence[Message] = ()  # the user's entries that our own catalogue lacks
    asked: dict[Message, None] = field(default_factory=dict)  # so far, in order
    english: dict[str, None] = field(default_factory=dict)  # what a template has used that exists only in English

    @property
    def tag(self) -> str:
        """The language as PDFs and web pages name it."""
        return self.language.replace("_", "-")

    def find(self, text: str, context: str = "") -> Translation | None:
        self.asked[Message(text, context)] = None
        return self.translations.get(Message(text, context))

    def text(self, english: str, context: str = "") -> str:
        return found.text() if (found := self.find(english, context)) else english

    def plural(self, one: str, other: str, count: int, context: str = "") -> str:
        if found := self.find(one, context):
            return found.text(count)
        return one if count == 1 else other

    def problems(self) -> list[Problem]:
        asked = list(self.asked)  # a copy, since the page may be drawing on another thread
        return [*self._untranslated(asked, self.place), *self._near_misses(asked)] if self.place else []

    def _untranslated(self, asked: Sequence[Message], place: Place) -> list[Problem]:
        """A misprint for each sentence that would print in English, or one for them all if there are many."""
        missing = (message.text for message in asked if message not in self.translations)
        texts = list(dict.fromkeys(filter(has_words, missing)))
        said = {text: f'"{shortened(text, 80)}" has no translation, so it would print in English' for text in texts}
        if len(texts) > _MOST_REPORTED:
            examples = " and ".join(f'"{shortened(text, 60)}"' for text in texts[:2])
            said = {"": f"{len(texts)} texts have no translation, so they would print in English, such as {examples}"}
        hint = f"`deckgen translate` lists what is missing in {self.language}.po, beside the deck, for you to fill in"
        found = [(text, message, hint) for text, message in said.items()]
        hint = "in your template, write it out in your own words"
        for text in list(self.english):
            found.append((text, f'a template uses "{shortened(text, 80)}", which would print in English', hint))
        return [
            Problem("warning", "missing-translation", message, place, hint, subject=text, misprint=text)
            for text, message, hint in found
        ]

    def _near_misses(self, asked: Sequence[Message]) -> Iterator[Problem]:
        """The user's entries that seem meant for a sentence whose built-in translation is printed instead."""
        used = (message for message in asked if message in self.translations)
        ours = [message.text for message in used if is_bundled(self.translations[message].place.file)]
        for entry in self.added:
            if entry not in asked and (meant := nearest(entry.text, ours, cutoff=0.8)):
                message = f'this is not used for "{shortened(meant, 80)}", since its msgid or msgctxt differs'
                hint = "run `deckgen translate`, and change the entry that it adds"
                yield Problem("warning", "missing-translation", message, self.translations[entry].place, hint)


def base_language(language: str) -> str:
    """Without its region: "de" for "de_CH"."""
    return language.partition("_")[0]


def has_words(text: str) -> bool:
    """Whether it holds more than fields, icons, numbers and signs."""
    return bool(re.search(r"[^\W\d_]", re.sub(r"\{[\w -]+\}", "", FIELD.sub("", text))))


def filled(text: str, fields: Mapping[str, object]) -> str:
    """`$Name` is `$name` with a capital, for the start of a sentence."""

    def value(match: re.Match[str]) -> str:
        name = match[1] or match[2] or ""
        found = str(fields.get(normal_key(name), "$"))
        return first_capital(found) if name[:1].isupper() else found

    return FIELD.sub(value, text)


def noun_forms(text: str) -> dict[str, str]:
    """The forms that a language needs of a noun, written as in "the: the cat; of: of a cat"."""
    pairs = (form.partition(":") for form in text.split(";") if form.strip())
    return {normal_key(name): form.strip() for name, _, form in pairs}
