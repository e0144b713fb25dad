"""What a failing template raises, as a problem with a file, a line and a hint."""

import re
import traceback
from collections.abc import Container, Mapping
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
        message, _, advice = str(error.message).partition(": ")
        hint = advice or _SYNTAX_HINT
    elif isinstance(error, SecurityError):
        message, hint = f"a template may not do this: {error}", "use the variables and filters in docs/rulebooks.md"
    elif isinstance(error, RecursionError | SyntaxError | MemoryError):
        message, hint = "the template is nested too deeply", "look for a macro or a file that uses itself"
    elif isinstance(error, UndefinedError):
        message, _, advice = str(error).partition(": ")
        hint = advice or hint
        if name := re.fullmatch(r"'(\w+)' is undefined", message):
            message = f'there is no variable called "{name[1]}"'
            hint = suggest(name[1], [known for known in variables if known != "built_in"])
    return Problem("error", "bad-template", message[:300], place, hint)
