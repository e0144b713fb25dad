"""Choosing the cards for a reprint, and checking that they will match the earlier run."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from deckgen.draw.faces.artist import Face
from deckgen.model import Deck
from deckgen.pipeline.job import Job
from deckgen.pipeline.manifest import NAME, Contents, Manifest, read_manifest
from deckgen.pipeline.records import contents_of, plain, profile_hash
from deckgen.problems import BadInput, Place, Problems, plural, suggest
from deckgen.read.deck.defaults import with_colours
from deckgen.resources import Files
from deckgen.version import __version__

# The shop's settings that change how the same card comes out.
_COLOUR_SETTINGS = ("colour", "icc_profile", "ink_limit", "rich_black")


class EarlierRun(NamedTuple):
    manifest: Manifest
    contents: Contents
    place: Place
    was_named: bool  # by --changed-since


def earlier_run(deck: Deck, since: Path | None, folder: Path, files: Files, problems: Problems) -> EarlierRun | None:
    """Without `since`, the last full build in the output folder is the best guess at what was printed."""
    path = (since / NAME if os.path.isdir(since) else since) if since else folder / NAME
    try:
        manifest = current_manifest(path, deck, files)
        if manifest.is_reprint and not manifest.whole_deck:
            hint = "use the manifest of a full build, or of a reprint made with --changed-since"
            raise BadInput("reprint-manifest", "this manifest lists only a reprint's cards", hint)
    except BadInput as error:
        problems.extend([error.at(Place(path))] if since else [])
        return None
    if not since and manifest.stem != deck.stem:
        return None
    return EarlierRun(manifest, manifest.whole_deck or manifest.contents, Place(path), bool(since))


def current_manifest(path: Path, deck: Deck, files: Files) -> Manifest:
    """A manifest of any format, with hashes that can be compared with this deck's."""
    manifest = read_manifest(path)
    if manifest.format == 1:
        from deckgen.pipeline.format_1 import upgraded

        return upgraded(manifest, deck, files)
    return manifest


def in_printed_colours(deck: Deck, earlier: EarlierRun, problems: Problems) -> Deck:
    """People with no colour of their own keep the one that they were printed in."""
    kept = with_colours(deck, earlier.contents.colours)
    moved = [one for one, usual in zip(kept.cards, deck.cards, strict=True) if one.get("colour") != usual.get("colour")]
    if moved:
        message = (
            f"this reprint keeps the printed colours, which a full build would change on {plural(len(moved), 'card')}"
        )
        hint = "to fix them for good, give each its colour: " + ", ".join(
            f"{one.label} {one.get('colour')}" for one in moved
        )
        problems.note("colours-kept", message, earlier.place, hint)
    return kept


def reprint_of(whole: Job, patterns: Sequence[str], earlier: EarlierRun | None) -> Job:
    """The job for the cards named, and for those changed since an earlier run."""
    wanted, whole_deck = _matching(whole, patterns), None
    if earlier and earlier.was_named:
        named = {face.card.identity for face in wanted}
        wanted += [face for face in _changed_since(whole, earlier) if face.card.identity not in named]
        whole_deck = replace(contents_of(whole), tokens=earlier.contents.tokens, rules=earlier.contents.rules)
    if earlier and (earlier.was_named or wanted):
        _report_mismatches(whole, wanted, earlier)
    return replace(whole, faces=wanted, is_reprint=True, whole_deck=whole_deck)


def _matching(job: Job, patterns: Sequence[str]) -> list[Face]:
    def matches(face: Face, pattern: str) -> bool:
        names = (face.card.name, face.card.get("id"), face.card.identity)
        wanted = pattern.strip().casefold()
        return any(name.casefold() == wanted or fnmatchcase(name.casefold(), wanted) for name in names if name)

    for pattern in patterns:
        if not any(matches(face, pattern) for face in job.faces):
            hint = suggest(pattern, {face.card.name.lower(): None for face in job.faces})
            hint = hint if hint.startswith("did you") else f'give a whole name or id, or part of one as "*{pattern}*"'
            job.problems.error("no-such-card", f'no card matches "{pattern}"', job.deck.place_of("cards"), hint)
    return [face for face in job.faces if any(matches(face, pattern) for pattern in patterns)]


def _changed_since(job: Job, earlier: EarlierRun) -> list[Face]:
    """The copies that the earlier print run lacks. Cards are matched by their look, so moving one changes nothing."""
    held: Counter[str] = Counter()
    for card in earlier.contents.cards:
        held[card.hash] += card.copies
    wanted = []
    for face in job.faces:
        reused = min(held[look := job.card_hash(face.front, face.back)], face.card.count)
        held[look] -= reused
        if reused < face.card.count:
            wanted.append(face._replace(card=replace(face.card, count=face.card.count - reused)))

    surplus = []
    for card in earlier.contents.cards:
        if copies := min(held[card.hash], card.copies):
            held[card.hash] -= copies
            surplus.append(card.identity + (f" ({plural(copies, 'copy', 'copies')})" if card.copies > 1 else ""))
    if surplus:
        message = f"take the old or surplus copies of these out of the deck: {', '.join(surplus)}"
        job.problems.note("cards-replaced", message, earlier.place)
    if wanted and (version := earlier.manifest.version) != __version__:
        message = f"that run was made by deckgen {version}, so some cards may differ only in their design"
        job.problems.note(
            "version-differs", message, earlier.place, "look at the proof, and pick cards with --cards if so"
        )
    return wanted


def _report_mismatches(whole: Job, wanted: Sequence[Face], earlier: EarlierRun) -> None:
    """What would set the new cards apart from the old, and what has changed that a reprint does not hold."""
    deck, problems, place = whole.deck, whole.problems, earlier.place
    before, now = earlier.contents, contents_of(whole)
    is_partial = 0 < sum(face.card.count for face in wanted) < whole.card_count
    if wanted and (shop := earlier.manifest.printing["shop"]["name"]) != deck.print.shop.name:
        message = f'that run was made for the shop "{shop}", and this one is for "{deck.print.shop.name}"'
        problems.warning("shop-differs", message, place, f"to match the old cards, add --shop {shop}")
    elif changes := _colour_changes(whole, earlier.manifest):
        message = f"that run had {' and '.join(changes)}, so new cards would not match its colours"
        problems.warning("colour-differs", message, place, "put that back under `print`, or print the whole deck again")
    if is_partial and deck.game and set(now.backs) != set(before.backs):
        message = "the back has changed since that run, so the new cards could be told apart face down"
        problems.warning("back-changed", message, place, "put the old back in the deck, or print it all again")

    old_rules, new_rules = before.rules or {}, now.rules or {}
    same_rules = bool(old_rules) == bool(new_rules) and all(old_rules.get(key) == new_rules[key] for key in new_rules)
    if changed := ["rules"] * (not same_rules) + ["tokens"] * (before.tokens != now.tokens):
        message = f"the {' and '.join(changed)} have changed since that run, and a reprint holds only cards"
        problems.warning(
            "extras-changed", message, place, "build the whole deck for a new rulebook, rules card, box or tokens"
        )
    elif not wanted:
        problems.note("nothing-changed", "nothing changed, so there is nothing to reprint", place)


def _colour_changes(job: Job, earlier: Manifest) -> list[str]:
    """Each setting that differs, as it was."""
    before, now = earlier.printing["shop"], plain(job.deck.print.shop)
    if before["name"] != now["name"] or before.get("colour") == now["colour"] == "rgb":
        return []
    differing = [key for key in _COLOUR_SETTINGS if before.get(key) != now[key]]
    if earlier.profile:  # the file's contents count, and not its name
        differing = [key for key in differing if key != "icc_profile"]
        differing += ["icc_profile"] * (earlier.profile != profile_hash(job))

    def as_it_was(key: str) -> str:
        if before.get(key) is None:
            return f"no `{key}`"
        return f"another {before[key]}" if before[key] == now[key] else f"`{key}: {before[key]}`"

    return [as_it_was(key) for key in differing]
