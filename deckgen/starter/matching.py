"""Which photo is of whom, going by names. Where it could be either of two people, it is neither's."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from deckgen.problems import Place, Problems
from deckgen.resources import folded_name
from deckgen.starter.answers import Answer
from deckgen.starter.names import name_words, person_name

Words = tuple[str, ...]


def match_photos(answers: Sequence[Answer], photos: Sequence[Path], problems: Problems) -> list[Path | None]:
    """Each person's photo. A file that their answer names is theirs, whatever it is called."""
    by_name = {folded_name(photo.name): photo for photo in photos}
    matched = [_uploaded(answer.upload, by_name) for answer in answers]
    spellings = [_spellings(answer.fields["name"]) for answer in answers]
    candidates: dict[int, list[Path]] = {}
    for photo in (photo for photo in photos if photo not in matched):
        people = _people_named(name_words(person_name(photo.stem)), spellings)
        if people[1:]:
            names = " or ".join(answers[index].fields["name"] for index in people[:5])
            hint = "rename it with the person's whole name, or write its name in their row"
            problems.warning("ambiguous-photo", f"this could be {names}, so it is not used", Place(photo), hint)
        elif people and not matched[people[0]]:
            candidates.setdefault(people[0], []).append(photo)
    for index, own in candidates.items():
        matched[index] = _chosen(own, answers[index], spellings[index], problems)
    return matched


def _uploaded(cell: str, by_name: dict[str, Path]) -> Path | None:
    """Microsoft Forms gives an address that ends in the file's name."""
    pieces = [cell, *re.split(r"[/\\]", cell)[-1:], *(unquote(piece) for piece in re.split(r"[/?&=;]", cell))]
    return next((by_name[name] for piece in pieces if (name := folded_name(piece.strip())) in by_name), None)


def _spellings(name: str) -> set[Words]:
    """Müller is also typed Mueller."""
    spelled_out = folded_name(name).translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"}))
    return {name_words(name), name_words(spelled_out)}


def _is_exactly(words: Words, spellings: set[Words]) -> bool:
    return any(sorted(words) == sorted(name) or "".join(words) == "".join(name) for name in spellings)


def _people_named(words: Words, people: Sequence[set[Words]]) -> list[int]:
    """Those whose whole name it is; else those whose name holds it, or is held in it."""
    if not words:
        return []
    exact = [index for index, names in enumerate(people) if _is_exactly(words, names)]
    return exact or [
        index
        for index, names in enumerate(people)
        if any(name and ({*words} <= {*name} or {*name} <= {*words}) for name in names)
    ]


def _chosen(photos: list[Path], answer: Answer, spellings: set[Words], problems: Problems) -> Path | None:
    name = answer.fields["name"]
    exact = [photo for photo in photos if _is_exactly(name_words(person_name(photo.stem)), spellings)]
    if not photos[1:] or len(exact) == 1:
        return (exact or photos)[0]
    listed = ", ".join(photo.name for photo in exact or photos)
    if not exact:
        hint = "rename the right one with their whole name"
        problems.warning("ambiguous-photo", f"any of {listed} could be {name}, so none is used", answer.place, hint)
        return None
    newest = max(reversed(exact), key=lambda photo: photo.stat().st_mtime // 60)  # copied together, they tie
    message = f"{name} has several photos ({listed}); the card has {newest.name}"
    problems.warning("same-name", message, answer.place, "for another, drop it on their card in `deckgen preview`")
    return newest
