"""The real cause of a YAML syntax error, in words for someone who has never heard of YAML."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import yaml

from deckgen import limits
from deckgen.games import GAMES
from deckgen.problems import BadInput, Place, Problems, shortened

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
CURLY_QUOTED = re.compile("[“„‘]([^“”]*)[”“’]")
CODE_FENCE = re.compile(r"```\w*\s*")

_ODD_SPACE = "\xa0\u2002-\u200a\u202f\u3000"
# Such spaces matter in the indent, and after the dash or the key that follows it.
_STRUCTURE = re.compile(rf"[ {_ODD_SPACE}]*+(?:-[ {_ODD_SPACE}]++)?(?:[\w-]++:[ {_ODD_SPACE}]++)?")
_FORBIDDEN = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")
_KEYED = re.compile(r"( *+(?:- ++)*+(?:\w[\w -]*+:[ \t]++|(?<=- )))(\S.*)")
_BRACED = re.compile(r"\{\s*(\w[\w -]*+:\s.*)\}(\s+#.*|\s*)")
_NEXT_KEY = re.compile(r",\s*(?=[\w-]+:\s)")
_NO_SPACE = re.compile(r"( *+(?:- ++)?\w[\w-]*+) ?(?::(?![\s/\\])|[=：] *)(.+)")
_LONGEST_EXAMINED = 5000
_GAME_SECTIONS = {one.name.partition(".")[0] for game in GAMES.values() for one in game.settings if "." in one.name}
_NESTED_KEYS = {"print", "columns", "cards", "wrinkles", "tokens", "parts", *_GAME_SECTIONS}


class BadLine(NamedTuple):
    line: int  # from 0, like the column
    column: int
    causes: list[BadInput]
    mended: str | None = None  # the line as it was meant


def quoted(text: str) -> str:
    """`text` as YAML, in whichever quotes need no escapes."""
    return "'" + text.replace("'", "''") + "'" if '"' in text or "\\" in text else f'"{text}"'


def too_deep() -> BadInput:
    message = f"this is nested deeper than the limit of {limits.YAML_DEPTH} levels"
    return BadInput("too-large", message, "look for brackets that are never closed")


def tidy_lines(text: str, path: Path, problems: Problems) -> list[str]:
    """The file's lines, without the invisible characters that word processors and web pages leave."""
    text = re.sub("[\x0b\x0c\x85\u2028\u2029]", " ", text.rstrip("\x1a\0").replace("\ufeff", ""))
    # JSON writes an emoji as two escapes, which libyaml refuses.
    text = _SURROGATE_PAIR.sub(lambda match: json.loads(f'"{match[0]}"'), text)
    lines = re.split(r"\r\n?|\n", text)
    # The fence round a block copied from a web page or a chat is never YAML.
    filled = [index for index, line in enumerate(lines) if line.strip()]
    for index in filled[:1] + filled[-1:]:
        lines[index] = "" if CODE_FENCE.fullmatch(lines[index]) else lines[index]
    odd_spaces = []
    for index, line in enumerate(lines):
        if line.isascii() and line.isprintable():
            continue
        if forbidden := _FORBIDDEN.search(line):
            message = f"there is an invisible control character here (U+{ord(forbidden[0]):04X})"
            problems.error("bad-yaml", message, Place(path, index + 1, forbidden.end()), "type this line again")
        line = _FORBIDDEN.sub("", line).lstrip("\u200b") if line.strip() else ""
        start = match[0] if (match := _STRUCTURE.match(line)) else ""
        if (plain := re.sub(f"[{_ODD_SPACE}]", " ", start)) != start:
            odd_spaces.append(index + 1)
        lines[index] = plain + line[len(start) :]
    if odd_spaces:
        others = f" and {len(odd_spaces) - 1} more" if len(odd_spaces) > 1 else ""
        message = f"non-breaking spaces in this line{others} were read as ordinary spaces"
        hint = "they come from pasting out of an email or a web page: type the spaces again"
        problems.warning("yaml-slip", message, Place(path, odd_spaces[0], 1), hint)
    return lines


def explain(error: yaml.MarkedYAMLError, lines: list[str], last_text_line: int) -> BadLine:
    mark, problem = error.problem_mark, error.problem or ""
    at = min(mark.line if mark else 0, len(lines) - 1)
    opened = min(error.context_mark.line, at) if error.context_mark else at
    if "nesting" in problem:  # newer libyamls look far enough ahead to meet their own limit before ours
        return BadLine(at, 0, [too_deep()])
    if re.match(r"[ -]*\t", lines[at]):
        cause = _cause("this line is indented with a tab", "YAML allows only spaces: replace each tab with two spaces")
        return BadLine(at, lines[at].index("\t"), [cause])

    if dash := re.match(" *([–—•*])(?= )", lines[at]):
        cause = _cause(f'"{dash[1]}" does not start an entry of a list', 'use a plain hyphen and a space: "- "')
        return BadLine(at, dash.start(1), [cause], lines[at].replace(dash[1], "-", 1))

    # The parser often stops some lines after the mistake.
    is_inside = "block" not in (error.context or "block") or "block scalar" in (error.context or "")
    suspects = [opened, at] if is_inside else [at]
    for index in dict.fromkeys([*suspects, last_text_line]):
        if index < len(lines) and len(lines[index]) < _LONGEST_EXAMINED and (bad := _examine(lines[index], index)):
            return bad

    if "expected ':'" in problem:
        hint = 'write "key: value", or "- value" in a list; text that goes on from the line above needs more indent'
        return BadLine(opened, _indent(lines[opened]), [_cause("this line has no colon and space after its key", hint)])
    if "flow" in (error.context or ""):
        hint = 'close each { and [, put commas between entries, and put "quotes" round text with : # { or [ in it'
        return BadLine(
            opened, _indent(lines[opened]), [_cause("the brackets that open here do not close properly", hint)]
        )
    if "mapping values" in problem and last_text_line < at and ":" not in lines[last_text_line]:
        cause = _cause("this line needs a colon, since keys follow it", 'write "key: value", or end the line with ":"')
        return BadLine(last_text_line, _indent(lines[last_text_line]), [cause])
    if "block" in f"{error.context} {problem}" or "not allowed" in problem:
        hint = 'line up the keys of one card under each other, and the "-" of each card under the one before'
        return BadLine(at, _indent(lines[at]), [_cause("this line's indent does not match the lines above it", hint)])
    hint = 'put "quotes" round text with punctuation in it, and check the indent'
    return BadLine(at, mark.column if mark else 0, [_cause(f"this is not valid YAML: {problem}", hint)])


def _examine(line: str, index: int) -> BadLine | None:
    """What is wrong with a line taken alone."""
    if (match := _NO_SPACE.fullmatch(line)) and match[2].strip():
        key = match[1].lstrip(" -")
        cause = _cause(f'"{key}" needs a colon and then a space', f'write "{key}: {shortened(match[2])}"')
        return BadLine(index, len(match[1]), [cause], f"{match[1]}: {match[2]}")
    if not (match := _KEYED.fullmatch(line.rstrip())) or _parses(line.lstrip()):
        return None
    start, value = match[1], match[2]
    if (braced := _BRACED.fullmatch(value)) and not re.search(r"\{\s*\w+:\s", braced[1]):
        causes, pairs = [], []
        for pair in _NEXT_KEY.split(braced[1]):
            key, _, text = pair.partition(":")
            if not _parses(f"{{{pair}}}") and text.strip():
                cause, meant = _why_not_text(text.strip())
                causes.append(cause)
                pair = f"{key}: {quoted(meant)}"
            pairs.append(pair)
        mended = f"{start}{{{', '.join(pairs)}}}"
        return BadLine(index, len(start), causes, mended) if causes and _parses(mended.lstrip()) else None
    if re.match(r"\{\s*(?:[\w -]+:\s|$)|\[[^\]]*$", value):
        return None
    cause, meant = _why_not_text(value)
    is_nested = start.strip(" -").removesuffix(":") in _NESTED_KEYS
    if is_nested:
        hint = f'move "{shortened(value)}" to the next line, indented'
        return BadLine(index, len(start), [_cause(f'what follows "{start.strip(" -")}" cannot share its line', hint)])
    return BadLine(index, len(start), [cause], start + quoted(meant))


def _why_not_text(value: str) -> tuple[BadInput, str]:
    """Why YAML cannot take `value` as text, and the text that was meant."""
    first, meant = value[0], value
    if curly := CURLY_QUOTED.fullmatch(value):
        message, meant = "curly quotes are not quotes to YAML: it needs straight ones", curly[1]
    elif first in "\"'" and value[-1] in "”’“":
        message, meant = "this text opens with a straight quote but closes with a curly one", value[1:-1]
    elif first in "\"'" and value.count(first) == 1:
        message, meant = f"this text starts with {first}, and the quote is never closed", value[1:]
    elif first == '"' and "\\" in value and value.count('"') == 2:
        meant = value[1 : value.rindex('"')]
        hint = f"use forward slashes, or single quotes: {quoted(shortened(meant, 80))}"
        return _cause("inside double quotes, YAML takes a backslash for the start of a code", hint), meant
    elif first in "\"'":
        message = f"the {first} inside this text ends it early"
        meant = value[1:-1] if value[-1] == first else value
    elif first == "#":
        message = "YAML takes everything from # on for a comment"
    elif first in "{[*&!|>%@`-?,]}":
        message = f"YAML gives {first} a meaning of its own at the start of a value"
    elif re.search(r":(\s|$)", value):
        message = "YAML takes the colon in this text for the start of another key"
    else:
        message = "inside {braces}, text cannot hold a #, a comma or more brackets unless it is in quotes"
    return _cause(message, f"put the whole text in quotes: {quoted(shortened(meant, 80))}"), meant


def _parses(text: str) -> bool:
    try:
        for _ in yaml.parse(text, LOADER):
            pass
    except yaml.YAMLError:
        return False
    return True


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _cause(message: str, hint: str) -> BadInput:
    return BadInput("bad-yaml", message, hint)
