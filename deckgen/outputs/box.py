"""Tuck boxes for the cards and the tokens: what they say of their contents, and the file to cut at home."""

import re
from collections.abc import Sequence

from deckgen.base.problems import A3_PAPER, Value
from deckgen.draw.box import sizes
from deckgen.draw.box.pages import box_pages, plan_cutting
from deckgen.draw.faces.panels import PanelArtist
from deckgen.model.drawing import Drawing
from deckgen.outputs.job import Job, PlannedFile, home_faces, home_file, home_tokens


def plan_box(job: Job) -> list[PlannedFile]:
    deck, settings = job.deck, job.deck.print
    # The box lists only what is really made.
    has_leaflet = _has_leaflet(job)
    for_tokens = sizes.for_tokens(deck.size, [face.token for face in job.tokens]) if job.tokens else None
    has_token_box = bool(for_tokens and plan_cutting(for_tokens, settings))

    stack = (job.card_count + job.has_rules_card) * settings.card_thickness + (sizes.LEAFLET if has_leaflet else 0)
    artist = card_box(job, "leaflet" if has_leaflet else "", has_token_box, settings.low_ink)
    boxes = {"cards": (sizes.for_cards(deck.size, stack), artist)}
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


def card_box(job: Job, rules: str, has_token_box: bool, low_ink: bool = False) -> PanelArtist:
    """`rules` is "leaflet" or "booklet", when one is in the box."""
    deck, words, players = job.deck, job.deck.words, job.table_sizes
    contents = [words.counted("box.cards", job.card_count)]
    if job.has_rules_card:
        contents.append(words("box.rules_card"))
    if rules:
        contents.append(words(f"box.{rules}"))
    if has_token_box:
        contents.append(words("box.own_box", tokens=words.counted("box.tokens", _token_count(job))))
    fields = {"badge_figure": f"{job.card_count:,}", "badge_word": words.counted("box.badge.cards", job.card_count)}
    if players:
        is_unbroken = players[-1] - players[0] == len(players) - 1
        figure = f"{players[0]}–{players[-1]}" if is_unbroken and len(players) > 1 else words.listed(players, "or")
        fields = {"badge_figure": figure, "badge_word": words.counted("box.badge.players", players[-1])}
        fields["long_badge"] = "" if is_unbroken else "yes"
        fields["players"] = f"{figure} {fields['badge_word']}"
    blurb = Value(deck.blurb, deck.place_of("blurb")) if deck.blurb else words.value("box.blurb")
    values = _values(job, contents, fields) | {name: words.value(f"box.{name}") for name in ("playing_time", "age")}
    values["blurb"] = blurb
    return PanelArtist(job.context, "the box", home_faces(job) if low_ink else job.faces, low_ink, values)


def token_box(job: Job, low_ink: bool = False) -> PanelArtist:
    words, tokens, total = job.deck.words, home_tokens(job) if low_ink else job.tokens, _token_count(job)
    contents = [words.counted("box.tokens", total)]
    worth = [token.values["value"].text if "value" in token.values else "" for token, _ in tokens]
    if len(tokens) <= 4 and all(value.isdecimal() and len(value) < 5 for value in worth):
        pairs = zip(tokens, worth, strict=True)
        contents = [words.counted("box.tokens_worth", face.token.count, value=value) for face, value in pairs]
    fields = {"badge_figure": f"{total:,}", "badge_word": words.counted("box.badge.tokens", total)}
    fields |= {"deck_subtitle": words("box.token_subtitle"), "mascot": "", "link": "", "dedication": ""}
    values, drawings = _values(job, contents, fields), [face.drawing for face in tokens]
    return PanelArtist(job.context, "the token box", job.faces, low_ink, values, tokens=drawings)


def _token_count(job: Job) -> int:
    return sum(face.token.count for face in job.tokens)


def _values(job: Job, contents: Sequence[str], fields: dict[str, str]) -> dict[str, Value]:
    """Lines break between the things listed. Beside a QR code they are short, so only numbers keep to their words."""
    spaces = r"(?<=\d) | (?=\d)" if job.deck.link else " "
    heading = job.deck.words.value("box.contents")
    listed = job.deck.words.listed((re.sub(spaces, "\xa0", thing) for thing in contents), "")
    texts = {"contents": listed, "contents_heading": heading.text, **fields}
    return {name: Value(text, heading.place) for name, text in texts.items()}
