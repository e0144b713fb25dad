"""Valid YAML that does not say what its writer meant."""

import re
from typing import Any

from deckgen.problems import Place, Problems, Value, shortened
from deckgen.read.yaml.nodes import PROSE, Section
from deckgen.read.yaml.syntax import CURLY_QUOTED, quoted

# These keep their curly quotes and escapes. Adding a key would change what a field of that name prints.
_PRINTED = frozenset({"name", "title", "subtitle", "role", "text", "power"})
_COMMENT = re.compile(r"(\s+)(#.*)")
_HEX_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}\b")
_OPEN_COLOUR = re.compile(r"(?:hsl|rgb)\([^()]{1,60}", re.IGNORECASE)
_FILE_NAME = re.compile(r".*\.[A-Za-z][A-Za-z0-9]{1,4}", re.DOTALL)
_ESCAPED = re.compile("[\0-\x1f\x85\xa0\u2028\u2029]")
_LINE_OF_ITS_OWN = re.compile(r"\s*(?:- |[A-Za-z_]+:[^/])")
_KEY_LINE = re.compile(r"\s*(?:- +)?(?:name|kind|count|text|role|colou?r|picture|cards): ")


def intended_text(event: Any, key: str, lines: list[str], place: Place, problems: Problems) -> str:
    """The text of a scalar event under `key`, with any doubt about it reported."""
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
            problems.warning(
                "yaml-slip", message, place, f'to print it, write "{text}" in quotes; else remove it', misprint=text
            )
        return ""
    if not text.isascii() and (inside := CURLY_QUOTED.fullmatch(text)):
        message = "curly quotes are not quotes to YAML" + (", so these will be printed" if key in _PRINTED else "")
        keep = f"; to print them, write {quoted(shortened(text))}" if key in _PRINTED else ""
        problems.warning("yaml-slip", message, place, f"use straight quotes: {quoted(shortened(inside[1]))}{keep}")
        return text if key in _PRINTED else inside[1]
    return text


def _with_comment(text: str, gap: str, comment: str, key: str, place: Place, problems: Problems) -> str:
    colour = _HEX_COLOUR.match(comment) if not text else None
    is_number = comment[1:2].isdigit() and not text.isdigit() and len(gap) == 1
    is_close = not comment[1:2].isspace() or (len(gap) == 1 and comment[2:3].isdigit())
    whole = colour[0] if colour else f"{text} {comment}".strip()
    message = f'YAML takes "{shortened(comment)}" for a comment, ' + (
        f'so this is only "{shortened(text)}"' if text else "so this is empty"
    )
    hint = f"put it in quotes: {quoted(shortened(whole, 60))}; a real comment needs two spaces before # and one after"
    if colour or is_number:
        problems.error("yaml-slip", message, place, hint)
        return whole
    if is_close and (key in PROSE or not text or (" " in text and len(gap) == 1)) and comment.strip("#"):
        is_cut = key in PROSE and len(gap) == 1  # as in "text: Always #winning"
        problems.warning("yaml-slip", message, place, hint, misprint=comment if is_cut else None)
    return text


def rejoin(section: Section, event: Any, key: Value, lines: list[str], problems: Problems) -> bool:
    """Whether `key` is really the rest of the value before it, cut off by a comma inside {braces}."""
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
    whole = f"{before.text},{space}{key.text}"
    message = f'inside {{braces}} a comma ends the value, so "{shortened(key.text)}" is cut off from "{name}"'
    hint = f"put it in quotes: {name}: {quoted(shortened(whole, 60))}; a list needs [square brackets]"
    problems.error("yaml-slip", message, key.place, hint)
    section.nodes[name] = before._replace(text=whole[:1000])
    return True


def report_false_dash(key: Value, problems: Problems) -> None:
    message = f'"{shortened(key.text)}" does not start a new entry of a list'
    hint = f'an entry starts with a plain hyphen and a space: "- {shortened(key.text[1:])}:"'
    problems.error("yaml-slip", message, key.place, hint)
