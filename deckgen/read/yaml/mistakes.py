"""Common mistakes in YAML, explained for someone who has never heard of it.

Some are syntax errors. Others are valid YAML that does not say what its writer meant.
"""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from deckgen.base import limits
from deckgen.base.problems import BadInput, Place, Problems, Value, shortened
from deckgen.read.yaml.nodes import PROSE, Section

LOADER = yaml.CBaseLoader
_CURLY_QUOTED = re.compile("[“„‘]([^“”]*)[”“’]")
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
_NESTED_KEYS = {"print", "columns", "cards", "wrinkles", "tokens", "parts"}
_KEY_START = re.compile(r"[a-z_]+: ")

# These keep their curly quotes and escapes. Adding a key would change what a field of that name prints.
_PRINTED = frozenset({"name", "title", "subtitle", "role", "text", "power"})
_COMMENT = re.compile(r"(\s+)(#.*)")
_HEX_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}\b")
_OPEN_COLOUR = re.compile(r"(?:hsl|rgb)\([^()]{1,60}", re.IGNORECASE)
_FILE_NAME = re.compile(r".*\.[A-Za-z][A-Za-z0-9]{1,4}", re.DOTALL)
_ESCAPED = re.compile("[\0-\x1f\x85\xa0\u2028\u2029]")
_LINE_OF_ITS_OWN = re.compile(r"\s*(?:- |[A-Za-z_]+:[^/])")
_KEY_LINE = re.compile(r"\s*(?:- +)?(?:name|kind|count|text|role|colou?r|picture|cards): ")


class BadLine(NamedTuple):
    line: int  # from 0, like the column
    column: int
    causes: list[BadInput]
    corrected: str | None = None  # the line as it was meant, if that is clear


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
        if CODE_FENCE.fullmatch(lines[index]):
            lines[index] = ""
    odd_spaces = []
    for index, line in enumerate(lines):
        if line.isascii() and line.isprintable():
            continue
        if forbidden := _FORBIDDEN.search(line):
            message = f"there is an invisible control character here (U+{ord(forbidden[0]):04X})"
            problems.error("bad-yaml", message, Place(path, index + 1, forbidden.end()), "type this line again")
        line = _FORBIDDEN.sub("", line).lstrip("\u200b") if line.strip() else ""
        structure = _STRUCTURE.match(line)
        start = structure[0] if structure else ""
        plain = re.sub(f"[{_ODD_SPACE}]", " ", start)
        if plain != start:
            odd_spaces.append(index + 1)
        lines[index] = plain + line[len(start) :]
    if odd_spaces:
        others = f" and {len(odd_spaces) - 1} more" if len(odd_spaces) > 1 else ""
        message = f"non-breaking spaces in this line{others} were read as ordinary spaces"
        hint = "they come from pasting out of an email or a web page: type the spaces again"
        problems.warning("yaml-slip", message, Place(path, odd_spaces[0], 1), hint)
    return lines


def explain(error: yaml.MarkedYAMLError, lines: list[str], last_text_line: int) -> BadLine:
    def whole_line(index: int, message: str, hint: str) -> BadLine:
        return BadLine(index, len(lines[index]) - len(lines[index].lstrip()), [_cause(message, hint)])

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
        return whole_line(opened, "this line has no colon and space after its key", hint)
    if "flow" in (error.context or ""):
        hint = 'close each { and [, put commas between entries, and put "quotes" round text with : # { or [ in it'
        return whole_line(opened, "the brackets that open here do not close properly", hint)
    if "mapping values" in problem and last_text_line < at and ":" not in lines[last_text_line]:
        hint = 'write "key: value", or end the line with ":"'
        return whole_line(last_text_line, "this line needs a colon, since keys follow it", hint)
    if "block" in f"{error.context} {problem}" or "not allowed" in problem:
        hint = 'line up the keys of one card under each other, and the "-" of each card under the one before'
        return whole_line(at, "this line's indent does not match the lines above it", hint)
    hint = 'put "quotes" round text with punctuation in it, and check the indent'
    return BadLine(at, mark.column if mark else 0, [_cause(f"this is not valid YAML: {problem}", hint)])


def _examine(line: str, index: int) -> BadLine | None:
    """What is wrong with a line taken alone."""
    if (match := _NO_SPACE.fullmatch(line)) and match[2].strip():
        key = match[1].lstrip(" -")
        cause = _cause(f'"{key}" needs a colon and then a space', f'write "{key}: {shortened(match[2])}"')
        return BadLine(index, len(match[1]), [cause], f"{match[1]}: {match[2]}")
    match = _KEYED.fullmatch(line.rstrip())
    if not match or _parses(line.lstrip()):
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
        corrected = f"{start}{{{', '.join(pairs)}}}"
        return BadLine(index, len(start), causes, corrected) if causes and _parses(corrected.lstrip()) else None
    if re.match(r"\{\s*(?:[\w -]+:\s|$)|\[[^\]]*$", value):
        return None
    cause, meant = _why_not_text(value)
    key = start.strip(" -").removesuffix(":")
    is_top_level = start.startswith(f"{key}:")
    if key in _NESTED_KEYS or (is_top_level and key.lower() not in PROSE and _KEY_START.match(value)):
        hint = f'move "{shortened(value)}" to the next line, indented'
        return BadLine(index, len(start), [_cause(f'what follows "{start.strip(" -")}" cannot share its line', hint)])
    return BadLine(index, len(start), [cause], start + quoted(meant))


def _why_not_text(value: str) -> tuple[BadInput, str]:
    """Why YAML cannot take `value` as text, and the text that was meant."""
    first, meant = value[0], value
    if curly := _CURLY_QUOTED.fullmatch(value):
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
        list(yaml.parse(text, LOADER))
    except yaml.YAMLError:
        return False
    return True


def _cause(message: str, hint: str) -> BadInput:
    return BadInput("bad-yaml", message, hint)


def intended_text(event: Any, key: str, lines: list[str], place: Place, problems: Problems) -> str:
    """The text of a scalar event under `key`, with any likely mistake reported."""
    text: str = event.value
    start, end = event.start_mark, event.end_mark
    line = lines[end.line] if end.line < len(lines) else ""
    if event.style in ('"', "'"):
        if end.line > start.line and any(map(_KEY_LINE.match, lines[start.line + 1 : end.line + 1])):
            message = f"this quote is not closed until line {end.line + 1}, so the lines between became its text"
            problems.error("yaml-slip", message, place, f"add the closing {event.style} at the end of the text")
        elif start.line == end.line and _ESCAPED.search(text) and _FILE_NAME.fullmatch(text) and key not in _PRINTED:
            # In "photos\tom.jpg" the \t is not a tab.
            return line[start.column + 1 : end.column - 1].replace("\\\\", "\\")
        return text
    if event.style:
        return text

    for index in range(start.line + 1, end.line + 1):
        if _LINE_OF_ITS_OWN.match(lines[index]):
            message = f'this line is joined on to the text above it, which becomes "{shortened(text, 60)}"'
            hint = 'line up its indent, with a space after any colon; for text of several lines, start with "text: |"'
            problems.warning("yaml-slip", message, Place(place.file, index + 1, 1), hint, misprint=lines[index])
            break
    if "#" in line and (comment := _COMMENT.match(line, end.column)):
        text = _with_comment(text, comment[1], comment[2].rstrip(), key, place, problems)
    if text in ("null", "~", "Null", "NULL") and not event.tag:
        if text[0] == "N":
            message = f"{text} is YAML's word for nothing, so it will not be printed"
            hint = f'to print it, write "{text}" in quotes; else remove it'
            problems.warning("yaml-slip", message, place, hint, misprint=text)
        return ""
    if not text.isascii() and (inside := _CURLY_QUOTED.fullmatch(text)):
        message = "curly quotes are not quotes to YAML" + (", so these will be printed" if key in _PRINTED else "")
        keep = f"; to print them, write {quoted(shortened(text))}" if key in _PRINTED else ""
        problems.warning("yaml-slip", message, place, f"use straight quotes: {quoted(shortened(inside[1]))}{keep}")
        return text if key in _PRINTED else inside[1]
    return text


def _with_comment(text: str, gap: str, comment: str, key: str, place: Place, problems: Problems) -> str:
    colour = _HEX_COLOUR.match(comment) if not text else None
    is_number = comment[1:2].isdigit() and not text.isdigit() and len(gap) == 1
    is_close = not comment[1:2].isspace() or (len(gap) == 1 and comment[2:3].isdigit())
    meant = colour[0] if colour else f"{text} {comment}".strip()
    result = f'only "{shortened(text)}"' if text else "empty"
    message = f'YAML takes "{shortened(comment)}" for a comment, so this is {result}'
    hint = f"put it in quotes: {quoted(shortened(meant, 60))}; a real comment needs two spaces before # and one after"
    if colour or is_number:
        problems.error("yaml-slip", message, place, hint)
        return meant
    if is_close and (key in PROSE or not text or (" " in text and len(gap) == 1)) and comment.strip("#"):
        is_cut = key in PROSE and len(gap) == 1  # as in "text: Always #winning"
        problems.warning("yaml-slip", message, place, hint, misprint=comment if is_cut else None)
    return text


def rejoin_cut_value(section: Section, event: Any, key: Value, lines: list[str], problems: Problems) -> bool:
    """If `key` is the rest of the value before it, cut off by a comma inside {braces}, puts it back and says so."""
    end = event.end_mark
    if not section.nodes or lines[end.line][end.column :].lstrip().startswith(":"):
        return False
    name = next(reversed(section.nodes))
    before = section.nodes[name]
    if not isinstance(before, Value) or not before.text:
        return False
    if _OPEN_COLOUR.fullmatch(before.text):  # these commas can only belong to the colour
        section.nodes[name] = before._replace(text=f"{before.text}, {key.text}")
        return True
    if re.match(r"\s*[\w-]+:[^\S ]", key.text):
        message = f'"{shortened(key.text)}" has a non-breaking space after its colon, where YAML needs an ordinary one'
        hint = "it comes from pasting out of an email or a web page: type the spaces again"
        problems.error("yaml-slip", message, key.place, hint)
        return True
    if re.match(r"[A-Za-z_]+[:=]\S", key.text):
        hint = f'write "{shortened(re.sub("[:=]", ": ", key.text, count=1))}"'
        problems.error("yaml-slip", f'"{shortened(key.text)}" needs a colon and then a space', key.place, hint)
        return True
    space = "" if lines[event.start_mark.line][: event.start_mark.column].endswith(",") else " "
    meant = f"{before.text},{space}{key.text}"
    message = f'inside {{braces}} a comma ends the value, so "{shortened(key.text)}" is cut off from "{name}"'
    hint = f"put it in quotes: {name}: {quoted(shortened(meant, 60))}; a list needs [square brackets]"
    problems.error("yaml-slip", message, key.place, hint)
    section.nodes[name] = before._replace(text=meant[:1000])
    return True
