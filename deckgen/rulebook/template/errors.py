"""What a failing template raises, as a problem with a file, a line and a hint."""

import traceback
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import TemplateNotFound, TemplateSyntaxError, UndefinedError
from jinja2.exceptions import SecurityError

from deckgen.problems import BadInput, Place, Problem, suggest
from deckgen.resources import is_bundled

_SYNTAX_HINT = "check that every {{ has its }}, every {% its %}, and every if, for and block its end tag"


class NotFound(TemplateNotFound):
    """Jinja's own kind of error, so that `ignore missing` works, carrying our message."""

    def __init__(self, cause: BadInput) -> None:
        super().__init__(cause.message)
        self.cause = cause


class NotAllowed(TemplateSyntaxError):
    """Valid Jinja that a rulebook may not use."""

    def __init__(self, message: str, hint: str, place: Place) -> None:
        super().__init__(message, place.line or 1, str(place.file), str(place.file))
        self.hint = hint


class UnknownName(UndefinedError):
    """A variable, or a field with its `known` neighbours. Jinja adds a message of its own, which is not shown."""

    def __init__(self, noun: str, name: str, known: Iterable[str] | None, message: str) -> None:
        super().__init__(message)
        self.noun, self.name, self.known = noun, name, known


def explained(error: Exception, path: Path, loaded: Container[Path], variables: Mapping[str, Any]) -> Problem:
    """`error`, from running `path`, at the innermost line of the `loaded` templates; a user's before ours."""
    frames = [(Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [Place(file, line) for file, line in frames if file in loaded]
    place = ([place for place in places if not is_bundled(place.file)] or places or [Place(path, 1)])[-1]
    message, hint = f"the template fails here: {error}", "check the names and values used on this line"
    if isinstance(error, NotFound):
        return error.cause.at(place)
    if isinstance(error, BadInput):
        return error.at(place)
    if isinstance(error, TemplateSyntaxError):
        place = Place(Path(error.filename or path), error.lineno)
        message, hint = str(error.message), error.hint if isinstance(error, NotAllowed) else _SYNTAX_HINT
    elif isinstance(error, SecurityError):
        message, hint = f"a template may not do this: {error}", "use the variables and filters in docs/rulebooks.md"
    elif isinstance(error, RecursionError | SyntaxError | MemoryError):
        message, hint = "the template is nested too deeply", "look for a macro or a file that uses itself"
    elif isinstance(error, UnknownName):
        message = f'there is no {error.noun} called "{error.name}"'
        hint = suggest(error.name, error.known or [known for known in variables if known != "built_in"])
    elif isinstance(error, UndefinedError):
        message = str(error)
    return Problem("error", "bad-template", message[:300], place, hint)
