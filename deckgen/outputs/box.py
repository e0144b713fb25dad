"""Tuck boxes for the cards and the tokens: what they say of their contents, and the file to cut at home."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from deckgen.base.problems import A3_PAPER, Value, listed
from deckgen.base.units import Size
from deckgen.draw.box import sizes
from deckgen.draw.box.pages import box_pages, plan_cutting
from deckgen.draw.faces.panels import PanelArtist
from deckgen.model.deck import Pile
from deckgen.model.drawing import Drawing
from deckgen.outputs.job import Job, PlannedFile, copies, home_faces, home_file, home_token_faces, per_job

_BADGE_LETTERS = 7  # as many as the disc on a small box holds


class Packing(NamedTuple):
    """What goes in the card box, in one stack."""

    piles: tuple[Pile, ...]
    face: Size  # upright, and large enough for any of them
    cards: int
    left_out: tuple[Pile, ...]

    def report_left_out(self, job: Job) -> None:
        if self.piles and self.left_out:
            names = listed(f"{pile.name or 'the other cards'} ({pile.measure})" for pile in self.left_out)
            hint = "keep them beside it, or buy a box for the whole game"
            job.problems.note("box-leaves-out", f"the box has no room for {names}", self.left_out[0].place, hint)


def packed(job: Job, fits: Callable[[Size, int], bool], piles: Sequence[Pile] = ()) -> Packing:
    """The main pile, and then the others from the smallest, while a box for that face and number of cards `fits`."""
    offered, chosen, face, cards = piles or list(job.piles), [], Size(0, 0), 0
    for pile in sorted(offered, key=lambda pile: (pile != job.deck.main_pile, pile.size.width * pile.size.height)):
        larger, more = Size(*map(max, face, sorted(pile.size))), cards + copies(job.piles[pile])
        if fits(larger, more):
            chosen.append(pile)
            face, cards = larger, more
    inside = tuple(pile for pile in offered if pile in chosen)
    return Packing(inside, face, cards, tuple(pile for pile in offered if pile not in chosen))


@per_job
def plan_box(job: Job) -> list[PlannedFile]:
    deck, settings = job.deck, job.deck.print
    # The box lists only what is really made.
    has_leaflet = _has_leaflet(job)

    def for_cards(face: Size, cards: int) -> sizes.InnerSize:
        leaflet = sizes.LEAFLET if has_leaflet else 0
        return sizes.for_cards(face, (cards + job.has_rules_card) * settings.card_thickness + leaflet)

    packing = packed(job, lambda face, cards: bool(plan_cutting(for_cards(face, cards), settings)))
    packing.report_left_out(job)
    face = packing.face if packing.piles else deck.main_pile.size
    for_tokens = sizes.for_tokens(face, [token.card for token in job.token_faces]) if job.token_faces else None
    has_token_box = bool(for_tokens and plan_cutting(for_tokens, settings))
    boxes = {}
    if job.faces:
        artist = card_box(job, "leaflet" if has_leaflet else "", has_token_box, settings.low_ink, packing.piles)
        boxes["cards"] = for_cards(face, packing.cards or job.card_count), artist
    if for_tokens:
        boxes["tokens"] = for_tokens, token_box(job, settings.low_ink)

    pages: list[Drawing] = []
    made = []
    for what, (inside, artist) in boxes.items():
        if cutting := plan_cutting(inside, settings):
            pages += box_pages(artist, cutting)
            made.append(f"the {what}" + (" (in two pieces)" if len(cutting.pieces) > 1 else ""))
        else:
            message = f"there is no box for the {what}: one of {inside} cannot be cut from {settings.paper} paper"
            hint = "use larger paper for it, as in `--only box --paper a3`, or buy a box of that size"
            job.problems.note("box-too-large", message, deck.place_of("print.paper", "size"), hint, fixes=[A3_PAPER])
    about = f"a tuck box for {' and one for '.join(made)}: print it one-sided on thin card"
    return [home_file(job, "box", about, pages)] if pages else []


def _has_leaflet(job: Job) -> bool:
    if not job.template("leaflet.md"):
        return False
    from deckgen.outputs.rulebook import rulebooks_of

    return bool(rulebooks_of(job).leaflet)


def card_box(
    job: Job, rules: str, has_token_box: bool, low_ink: bool = False, piles: Sequence[Pile] = ()
) -> PanelArtist:
    """`rules` is "leaflet" or "booklet", when one is in the box. It holds these `piles`, or else all."""
    deck, words, players = job.deck, job.deck.words, job.table_sizes
    counts = {pile: copies(job.piles[pile]) for pile in piles or job.piles}
    total = sum(counts.values())
    contents = [
        _counted(pile.name, count) if pile.name else words.counted("box.cards", count) for pile, count in counts.items()
    ]
    if job.has_rules_card:
        contents.append(words("box.rules_card"))
    if rules:
        contents.append(words(f"box.{rules}"))
    if has_token_box:
        contents.append(words("box.own_box", tokens=words.counted("box.tokens", copies(job.token_faces))))
    fields = {"badge_figure": words.number(total), "badge_word": words.counted("box.badge.cards", total)}
    if players:
        is_unbroken = players[-1] - players[0] == len(players) - 1
        figure = f"{players[0]}–{players[-1]}" if is_unbroken and len(players) > 1 else words.listed(players, "or")
        fields = {"badge_figure": figure, "badge_word": words.counted("box.badge.players", players[-1])}
        fields["long_badge"] = "" if is_unbroken and len(fields["badge_word"]) <= _BADGE_LETTERS else "yes"
        fields["players"] = f"{figure} {fields['badge_word']}"
    blurb = Value(deck.blurb, deck.place_of("blurb")) if deck.blurb else words.value("box.blurb")
    values = _values(job, contents, fields) | {name: words.value(f"box.{name}") for name in ("playing_time", "age")}
    values["blurb"] = blurb
    return PanelArtist(job.context, "the box", home_faces(job) if low_ink else job.faces, low_ink, values)


def token_box(job: Job, low_ink: bool = False) -> PanelArtist:
    words, total = job.deck.words, copies(job.token_faces)
    tokens = home_token_faces(job) if low_ink else job.token_faces
    contents = [words.counted("box.tokens", total)]
    worth = [face.card.get("value") for face in tokens]
    if len(tokens) <= 4 and all(value.isdecimal() and len(value) < 5 for value in worth):
        pairs = zip(tokens, worth, strict=True)
        contents = [words.counted("box.tokens_worth", face.card.count, value=value) for face, value in pairs]
    fields = {"badge_figure": words.number(total), "badge_word": words.counted("box.badge.tokens", total)}
    fields |= {"deck_subtitle": words("box.token_subtitle"), "mascot": "", "link": "", "dedication": ""}
    values, drawings = _values(job, contents, fields), [face.front for face in tokens]
    return PanelArtist(job.context, "the token box", job.faces, low_ink, values, tokens=drawings)


def _counted(name: str, count: int) -> str:
    """A pile's name is the user's own word, so it has no plural."""
    return name if count == 1 else f"{count} × {name}"


def _values(job: Job, contents: Sequence[str], fields: dict[str, str]) -> dict[str, Value]:
    """Lines break between the things listed. Beside a QR code they are short, so only numbers keep to their words."""
    spaces = r"(?<=\d) | (?=\d)" if job.deck.link else " "
    heading = job.deck.words.value("box.contents")
    things = job.deck.words.listed((re.sub(spaces, "\xa0", thing) for thing in contents), "")
    texts = {"contents": things, "contents_heading": heading.text, **fields}
    return {name: Value(text, heading.place) for name, text in texts.items()}
