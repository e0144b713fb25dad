"""Choosing the cards and tokens for a reprint, and checking that they will match the earlier run."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from deckgen.base.files import absolute
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Fix, Place, Problem, Problems, listed, plural, shown_path, suggest
from deckgen.base.version import __version__
from deckgen.draw.faces.artist import Face, by_pile
from deckgen.games import GAMES
from deckgen.model.deck import Deck, Pile, shown_name
from deckgen.outputs.job import Job, copies
from deckgen.outputs.shop.cards import same_size
from deckgen.pipeline.format_1 import upgraded
from deckgen.pipeline.manifest import NAME, Contents, Manifest, read_manifest
from deckgen.pipeline.orders import builds_of, is_same_deck, orders_folder, orders_of
from deckgen.pipeline.records import backs_of, contents_of, design_of, plain, profile_hash
from deckgen.read.deck.defaults import with_colours

# The shop's settings that change how the same card comes out.
_COLOUR_SETTINGS = ("colour", "icc_profile", "ink_limit", "rich_black")
_MOST_OFFERED = 3


class EarlierRun(NamedTuple):
    manifest: Manifest
    place: Place
    finds_changes: bool  # otherwise it is only for the cards named to match

    @property
    def contents(self) -> Contents:
        return self.manifest.held


def earlier_run(deck: Deck, since: Path | None, latest: bool, folder: Path, problems: Problems) -> EarlierRun | None:
    """The run in `since`, else the latest order. Named cards can do without: they match the last full build."""
    path = since / NAME if since and os.path.isdir(since) else since
    try:
        if path is None and (orders := orders_of(deck)):
            path = orders[0].path
        if path is None and latest:
            raise _no_order(deck, folder)
        if path is None:
            return _last_full_build(deck, folder)
        manifest = read_manifest(path)
        if manifest.is_partial:
            hint = "use the manifest of a full build, or of a reprint of what had changed"
            raise BadInput("reprint-manifest", "this record lists only a reprint's cards", hint)
        if manifest.game != deck.game:
            message = f'this is the record of "{manifest.title}", which is another game'
            raise BadInput("other-game", message, "choose a record of this deck, or build the whole deck")
    except BadInput as error:
        problems.add(error.at(Place(path) if path else deck.place_of()))
        return None
    is_own_order = absolute(path.parent) == absolute(orders_folder(deck)) and manifest.title == deck.title
    if deck.is_complete and not (is_own_order or is_same_deck(manifest, deck)):
        message = f'this is the record of another deck: "{manifest.title}" had few or none of these cards'
        hint = "choose a record of this deck, or build the whole deck"
        problems.warning("other-deck", message, Place(path), hint, misprint=manifest.title)
    return EarlierRun(upgraded(manifest, deck), Place(path), bool(since or latest))


def _last_full_build(deck: Deck, folder: Path) -> EarlierRun | None:
    """The best guess at what was printed, at a shop or at home, when no order says."""
    with suppress(BadInput):
        manifest = read_manifest(folder / NAME)
        if not manifest.is_reprint and is_same_deck(manifest, deck):
            return EarlierRun(upgraded(manifest, deck), Place(folder / NAME), False)
    return None


def _no_order(deck: Deck, folder: Path) -> BadInput:
    hint = "build the whole deck, and run `deckgen ordered` once you have ordered it"
    if builds := [one for one in builds_of(deck, folder) if not one.manifest.is_partial]:
        dated = listed((f"{shown_path(one.path)} of {one.date}" for one in builds[:_MOST_OFFERED]), "or")
        hint = f"if you ordered the files last built, run `deckgen ordered`; or give --changed-since {dated}"
    return BadInput("no-order", f"no order of this deck is recorded in {shown_path(orders_folder(deck))}", hint)


def in_printed_colours(deck: Deck, earlier: EarlierRun, problems: Problems) -> Deck:
    """People with no colour of their own keep the one that they were printed in."""
    kept = with_colours(deck, earlier.contents.colours)
    moved = [one for one, usual in zip(kept.cards, deck.cards, strict=True) if one.get("colour") != usual.get("colour")]
    if moved:
        count = plural(len(moved), "card")
        message = f"this reprint keeps the printed colours, which a full build would change on {count}"
        colours = ", ".join(f"{one.label} {one.get('colour')}" for one in moved)
        problems.note("colours-kept", message, earlier.place, f"to fix them for good, give each its colour: {colours}")
    return kept


def reprint_of(job: Job, patterns: Sequence[str], earlier: EarlierRun | None) -> tuple[Job, Contents | None]:
    """The job for the cards named and all that has changed; and, with the latter, the deck that it will make."""
    wanted, whole_deck = _matching(job, patterns), None
    tokens: list[Face] = []
    surplus: list[str] = []
    if earlier and earlier.finds_changes:
        named = {face.card.identity for face in wanted}
        changed, surplus = _changed_since(job, earlier)
        wanted += [face for face in changed if face.card.identity not in named]
        tokens, old_tokens = _changed_tokens(job, earlier)
        surplus += old_tokens
        whole_deck = replace(contents_of(job), rules=earlier.contents.rules, people=_people_then(job, earlier))
    if earlier and 0 < copies(wanted) < job.card_count:
        _report_mismatches(job, wanted, earlier)
    reprint = replace(job, faces=wanted, token_faces=tokens, is_reprint=True, surplus=surplus)
    if earlier and earlier.finds_changes and not reprint.is_empty and job.deck.print.sets == 1:
        _report_fewer_sets(job, earlier)
    if earlier and (earlier.finds_changes or wanted):
        _report_extras(job, reprint, earlier)
    return reprint, whole_deck


def relevant_problems(job: Job) -> list[Problem]:
    """Without mere warnings about cards that the reprint does not hold. A namesake's may be about both, and stay."""
    names = {one.name.casefold() for face in job.faces for one in (face.card, *face.card.people)}
    others = {card.identity for card in job.deck.cards if card.name.casefold() not in names}
    return [
        one for one in job.problems if one.card not in others or one.severity == "error" or one.misprint is not None
    ]


def _matching(job: Job, patterns: Sequence[str]) -> list[Face]:
    def matches(face: Face, pattern: str) -> bool:
        names = [face.card.name, face.card.get("id"), face.card.identity, face.card.pile.name]
        names += [person.name for person in face.card.people]
        wanted = pattern.strip().casefold()
        return any(name.casefold() == wanted or fnmatchcase(name.casefold(), wanted) for name in names if name)

    for pattern in patterns:
        if not any(matches(face, pattern) for face in job.faces):
            otherwise = f'give a whole name or id, or part of one as "*{pattern}*"'
            hint = suggest(pattern, (face.card.name.lower() for face in job.faces), otherwise=otherwise)
            job.problems.error("no-such-card", f'no card matches "{pattern}"', job.deck.place_of("cards"), hint)
    return [face for face in job.faces if any(matches(face, pattern) for pattern in patterns)]


def _lacking(job: Job, faces: Sequence[Face], printed: Iterable[tuple[int, str]]) -> tuple[list[Face], Counter[str]]:
    """The copies that were not printed, and the spare ones by hash. Cards match by look, so a move changes nothing."""
    held: Counter[str] = Counter()
    for count, look in printed:
        held[look] += count
    wanted = []
    for face in faces:
        look = job.card_hash(face)
        reused = min(held[look], face.card.count)
        held[look] -= reused
        if reused < face.card.count:
            wanted.append(face._replace(card=replace(face.card, count=face.card.count - reused)))
    return wanted, held


def _changed_tokens(job: Job, earlier: EarlierRun) -> tuple[list[Face], list[str]]:
    """The tokens to print, and the names of the old ones to take out."""
    wanted, held = _lacking(job, job.token_faces, (token[:2] for token in earlier.contents.tokens))
    spares = Counter[str]()
    for token in earlier.contents.tokens:
        if spare := min(held[token.hash], token.copies):
            held[token.hash] -= spare
            spares[token.name] += spare
    if not spares:
        return wanted, []
    unnamed = spares.pop("", 0)  # an older record has no names
    old = [f'{plural(count, "token")} showing "{name}"' for name, count in spares.items()]
    old += [plural(unnamed, "old or surplus token")] if unnamed else []
    hint = "the proof of a full build shows those to keep"
    job.problems.note("tokens-replaced", f"take {listed(old)} out of the game", earlier.place, hint)
    return wanted, [*old[:-1], f"{old[-1]} ({hint})"] if unnamed else old


def _report_fewer_sets(job: Job, earlier: EarlierRun) -> None:
    """A number of sets that was given as a flag is not in the deck, so the reprint would order one."""
    if (sets := earlier.manifest.printing.get("sets", 1)) > 1 and "print.sets" not in job.deck.places:
        message = f"that run was for {plural(sets, 'set')}, and this reprint is for one"
        fix = Fix(f"to bring them all up to date, add --sets {sets}", f"order {sets} sets", {"print.sets": str(sets)})
        job.problems.warning("sets-differ", message, earlier.place, "", fixes=[fix])


def _changed_since(job: Job, earlier: EarlierRun) -> tuple[list[Face], list[str]]:
    """The cards to print, and the names of the old ones to take out."""
    wanted, held = _lacking(job, job.faces, ((card.copies, card.hash) for card in earlier.contents.cards))
    printed, spares = Counter[str](), Counter[str]()  # by name, which a person's editions share
    for card in earlier.contents.cards:
        name = shown_name(card.name, card.identity) + (f" in {card.pile}" if card.pile else "")
        printed[name] += card.copies
        if spare := min(held[card.hash], card.copies):
            held[card.hash] -= spare
            spares[name] += spare
    surplus = [f"{name} ({plural(n, 'copy', 'copies')})" if printed[name] > 1 else name for name, n in spares.items()]
    if wanted and copies(wanted) == job.card_count:
        message = f"this reprint holds every card, because {_why_all_changed(job, earlier)}"
        hint = "it replaces the old deck; undo that change to print fewer"
        job.problems.note("all-changed", message, earlier.place, hint)
        surplus = ["All the old cards"]
    elif surplus:
        separator = "; " if any("," in name for name in surplus) else ", "
        message = f"take the old or surplus copies of these out of the deck: {separator.join(surplus)}"
        job.problems.note("cards-replaced", message, earlier.place)
    if wanted and (version := earlier.manifest.version) != __version__:
        message = f"that run was made by deckgen {version}, so some cards may differ only in their design"
        hint = "look at the proof, and pick cards with --cards if so"
        job.problems.note("version-differs", message, earlier.place, hint)
    return wanted, surplus


def _as_it_was(pile: Pile, before: Manifest) -> Pile | None:
    """That run's pile of this name, if it was cut differently."""
    same_name = (old for old in before.piles if old.slug == pile.slug)
    return next((old for old in same_name if old.shape != pile.shape or not same_size(old.size, pile.size)), None)


def _cut(pile: Pile) -> str:
    return pile.measure if pile.shape == "rectangle" else f"{pile.shape}s {pile.measure}"


def _why_all_changed(job: Job, earlier: EarlierRun) -> str:
    before, now = earlier.manifest, design_of(job)
    if old := _as_it_was(job.deck.main_pile, before):
        return f"the size has changed from {_cut(old)} to {_cut(job.deck.main_pile)}"
    changed = [name for name in now if before.design.get(name, now[name]) != now[name]]
    if set().union(*earlier.contents.backs.values()) != set(backs_of(job, job.faces)):
        changed.insert(0, "back")
    if changed == ["back"] and job.deck.logo and not before.design:
        return "the back has changed, as it does with a new logo"
    if changed:
        is_plural = len(changed) > 1 or changed == ["fonts"]
        return f"the {listed(changed)} {'have' if is_plural else 'has'} changed"
    if not {card.identity for card in earlier.contents.cards} & {card.identity for card in job.deck.cards}:
        return "that run had none of them"
    return "their fronts have all changed, in their words, pictures, colours or layout"


def _report_mismatches(job: Job, wanted: Sequence[Face], earlier: EarlierRun) -> None:
    """What would set the new cards apart from the old. Another shade marks them only in a game."""
    deck, problems, place, before = job.deck, job.problems, earlier.place, earlier.manifest
    if (shop := before.printing["shop"]["name"]) != deck.print.shop.name:
        title = before.printing["shop"].get("title", shop)
        message = f"that run was made for {title}, and this one is for {deck.print.shop.title}"
        fix = Fix(f"to match the old cards, add --shop {shop}", "use that shop", {"print.shop": shop})
        misprint = deck.print.shop.name if deck.game else None
        problems.warning("shop-differs", message, place, "", fixes=[fix], misprint=misprint)
    elif changes := _colour_changes(job, before):
        message = f"that run had {' and '.join(changes)}, so new cards would not match its colours"
        hint = "put that back under `print`, or print the whole deck again"
        problems.warning("colour-differs", message, place, hint, misprint=listed(changes) if deck.game else None)
    if not earlier.finds_changes:  # else any card with another size or back is among the changes
        for pile, faces in by_pile(wanted).items():
            if copies(faces) < copies(job.piles[pile]):
                _report_odd_ones(job, pile, faces, earlier)


def _report_odd_ones(job: Job, pile: Pile, faces: Sequence[Face], earlier: EarlierRun) -> None:
    """New cards that could be told from the rest of their pile."""
    old_backs = set(earlier.contents.backs.get(pile.name, ()))
    hides_cards = (job.deck.game and faces[0].card.kind) or (len(old_backs) == 1 and "none" not in old_backs)
    if old := _as_it_was(pile, earlier.manifest):
        message = f"that run's cards were {_cut(old)}, and these would be {_cut(pile)}"
        hint = "put the old size back, or print the whole deck again"
        job.problems.warning("size-changed", message, earlier.place, hint, misprint=_cut(pile))
    elif old_backs and hides_cards and set(backs := backs_of(job, faces)) != old_backs:
        message = "the back has changed since that run, so the new cards could be told apart face down"
        hint = "put the old back in the deck, or print it all again"
        job.problems.warning("back-changed", message, earlier.place, hint, misprint=digest(*backs)[:6])


def _report_extras(job: Job, reprint: Job, earlier: EarlierRun) -> None:
    """What has changed that a reprint does not hold."""
    before, now = earlier.contents, contents_of(job)
    old_rules, new_rules = before.rules or {}, now.rules or {}
    if old_rules and job.deck.game:  # an older record lacks the settings that came later
        old_rules = {**GAMES[job.deck.game].default_options, **old_rules}
    same_rules = bool(old_rules) == bool(new_rules) and all(old_rules.get(key) == new_rules[key] for key in new_rules)
    _report_people(job, now.people or (), earlier)
    same_tokens = [token[:2] for token in before.tokens] == [token[:2] for token in now.tokens]
    same = {"rules": same_rules, "tokens": earlier.finds_changes or same_tokens}
    if changed := [name for name in same if not same[name]]:
        message = f"the {' and '.join(changed)} have changed since that run, and this reprint does not hold them"
        hint = "build the whole deck for a new rulebook, rules card, box or tokens"
        job.problems.warning("extras-changed", message, earlier.place, hint)
    elif reprint.is_empty:
        job.problems.note("nothing-changed", "nothing changed, so there is nothing to reprint", earlier.place)


def _people_then(job: Job, earlier: EarlierRun) -> tuple[str, ...] | None:
    """A record from before they were listed tells only by its cards' kinds."""
    before, game = earlier.contents, GAMES.get(job.deck.game or "")
    if before.people is None and game and game.people and not job.deck.cast:
        return tuple(dict.fromkeys(card.name for card in before.cards if card.kind == game.people)) or None
    return before.people


def _report_people(job: Job, now: Sequence[str], earlier: EarlierRun) -> None:
    if (before := _people_then(job, earlier)) is None:
        return
    changes = {
        "without": [f'"{name}"' for name in now if name not in before],
        "with": [f'"{name}"' for name in before if name not in now],
    }
    if said := [f"{word} {listed(names)}" for word, names in changes.items() if names]:
        message = f"your {'box and rules were' if job.deck.game else 'box was'} made {', and '.join(said)}"
        hint = "a reprint holds only cards and tokens, so build the whole deck for a box that shows everybody"
        job.problems.note("people-changed", message, earlier.place, hint)


def _colour_changes(job: Job, earlier: Manifest) -> list[str]:
    """Each setting that differs, as it was."""
    before, now = earlier.printing["shop"], plain(job.deck.print.shop)
    if before.get("colour") == now["colour"] == "rgb":
        return []
    differing = [key for key in _COLOUR_SETTINGS if before.get(key) != now[key]]
    if earlier.profile:  # the file's contents count, and not its name
        differing = [key for key in differing if key != "icc_profile"]
        if earlier.profile != profile_hash(job):
            differing.append("icc_profile")

    def as_it_was(key: str) -> str:
        if before.get(key) is None:
            return f"no `{key}`"
        return f"another {before[key]}" if before[key] == now[key] else f"`{key}: {before[key]}`"

    return [as_it_was(key) for key in differing]
