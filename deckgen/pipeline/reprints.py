"""Choosing the cards for a reprint."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from deckgen.draw.faces import Face
from deckgen.model import Deck
from deckgen.pipeline.job import Job
from deckgen.pipeline.manifest import NAME, DeckState, Manifest, card_hash, read_manifest
from deckgen.problems import BadInput, Place, Problems, suggest
from deckgen.version import __version__


def matching(faces: Sequence[Face], patterns: Sequence[str], deck: Deck, problems: Problems) -> list[Face]:
    def matches(face: Face, pattern: str) -> bool:
        names = (face.card.name, face.card.get("id"), face.card.identity)
        wanted = pattern.strip().casefold()
        return any(name.casefold() == wanted or fnmatchcase(name.casefold(), wanted) for name in names if name)

    for pattern in patterns:
        if not any(matches(face, pattern) for face in faces):
            hint = suggest(pattern, {face.card.name.lower(): None for face in faces})
            hint = hint if hint.startswith("did you") else f'give a whole name or id, or part of one as "*{pattern}*"'
            problems.error("no-such-card", f'no card matches "{pattern}"', deck.place_of("cards"), hint)
    return [face for face in faces if any(matches(face, pattern) for pattern in patterns)]


def earlier_run(path: Path, problems: Problems) -> Manifest | None:
    try:
        earlier = read_manifest(path)
        if earlier.is_reprint:
            hint = "use the manifest of a full build"
            raise BadInput("reprint-manifest", "this manifest lists only a reprint's cards", hint)
    except BadInput as error:
        problems.extend([error.at(Place(path))])
        return None
    return earlier


def changed_since(faces: Sequence[Face], earlier: Manifest, path: Path, problems: Problems) -> list[Face]:
    """The copies that the earlier print run lacks. Cards are matched by their look, so moving one changes nothing."""
    held: Counter[str] = Counter()
    for card in earlier.cards:
        held[card.hash] += card.copies
    wanted = []
    for face in faces:
        reused = min(held[look := card_hash(face)], face.card.count)
        held[look] -= reused
        if reused < face.card.count:
            wanted.append(face._replace(card=replace(face.card, count=face.card.count - reused)))

    if spare := [card.identity for card in earlier.cards if held[card.hash] > 0]:
        listed = ", ".join(spare[:12]) + (f" and {len(spare) - 12} more" if spare[12:] else "")
        problems.note(
            "cards-replaced", f"take the old or surplus copies of these out of the deck: {listed}", Place(path)
        )
    if wanted and earlier.version != __version__:
        message = f"that run was made by deckgen {earlier.version}, so some cards may differ only in their design"
        problems.note("version-differs", message, Place(path), "look at the proof, and pick cards with --cards if so")
    return wanted


def report_mismatches(whole: Job, wanted: Sequence[Face], earlier: Manifest, path: Path) -> None:
    """What would set the new cards apart from the old, and what has changed that a reprint does not hold."""
    deck, problems, state = whole.deck, whole.problems, DeckState(whole)
    if wanted and earlier.shop != deck.print.shop.name:
        message = f'that run was made for the shop "{earlier.shop}", and this one is for "{deck.print.shop.name}"'
        problems.warning("shop-differs", message, Place(path), f"to match the old cards, add --shop {earlier.shop}")
    is_partial = sum(face.card.count for face in wanted) < whole.card_count
    if wanted and is_partial and deck.game and set(state.backs) != set(earlier.backs):
        message = "the back has changed since that run, so the new cards could be told apart face down"
        problems.warning("back-changed", message, Place(path), "put the old back in the deck, or print it all again")
    changed = [
        what for what, old, new in zip(("rules", "tokens"), earlier.extras, state.extras, strict=True) if old != new
    ]
    if changed:
        message = f"the {' and '.join(changed)} have changed since that run, and a reprint holds only cards"
        hint = "build the whole deck for a new rulebook, rules card, box or tokens"
        problems.warning("extras-changed", message, Place(path), hint)
    elif not wanted:
        problems.note("nothing-changed", "nothing changed, so there is nothing to reprint", Place(path))


def reprint_of(whole: Job, patterns: Sequence[str], since: Path | None, folder: Path) -> Job:
    """The job for the cards named, and for those changed since a manifest."""
    problems = whole.problems
    wanted = matching(whole.faces, patterns, whole.deck, problems)
    path = (since / NAME if since.is_dir() else since) if since else folder / NAME
    # Without --changed-since, the last full build is the best guess at what was printed.
    earlier = earlier_run(path, problems if since else Problems())
    if earlier and since:
        named = {face.card.identity for face in wanted}
        wanted += [
            face for face in changed_since(whole.faces, earlier, path, problems) if face.card.identity not in named
        ]
    if earlier and (since or (wanted and earlier.stem == whole.stem)):
        report_mismatches(whole, wanted, earlier, path)
    return replace(whole, faces=wanted, is_reprint=True, kept={})
