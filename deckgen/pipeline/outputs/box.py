"""Tuck boxes for the cards and the tokens."""

from collections import Counter
from collections.abc import Sequence

from deckgen.draw.box import sizes
from deckgen.draw.box.art import Label
from deckgen.draw.box.pages import box_pages, plan_cutting
from deckgen.draw.box.themes import theme_for
from deckgen.draw.faces.artist import Face
from deckgen.drawing import Drawing
from deckgen.export.pdf.writer import write_pdf
from deckgen.games import GAMES
from deckgen.games.findings import listed
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.outputs.shop_cards import has_rules_card
from deckgen.problems import plural

_SAMPLES = 5


def plan(job: Job) -> list[PlannedFile]:
    deck, settings = job.deck, job.deck.print
    theme = theme_for(deck.game, job.faces)
    count = job.card_count + has_rules_card(job)
    inside = sizes.for_cards(deck.size, count, settings.card_thickness, has_leaflet=bool(deck.game))
    boxes = {"cards": (inside, _card_label(job, theme.blurb))}
    if job.tokens:
        boxes["tokens"] = sizes.for_tokens(deck.size, [face.token for face in job.tokens]), _token_label(job)

    pages: list[Drawing] = []
    made = []
    for what, (inside, label) in boxes.items():
        if cutting := plan_cutting(inside, settings):
            pages += box_pages(job.context, cutting, theme.in_low_ink() if settings.low_ink else theme, label)
            made.append(f"the {what}" + (" (in two pieces)" if cutting.pieces[1:] else ""))
        else:
            message = f"there is no box for the {what}: one of {inside} cannot be cut from {settings.paper} paper"
            hint = "use larger paper for it, as in `--only box --paper a3`, or buy a box of that size"
            job.problems.note("box-too-large", message, deck.place_of("print.paper", "size"), hint)
    if not pages:
        return []
    about = f"a tuck box for {' and one for '.join(made)}: print it one-sided on thin card"
    return [PlannedFile(f"{job.stem}-box.pdf", about, lambda: write_pdf(pages, deck.title), pages)]


def _card_label(job: Job, blurb: str) -> Label:
    deck = job.deck
    rows = GAMES[deck.game].deal_table(deck).rows if deck.game and deck.whole else ()
    players = [row.players for row in rows] or list(deck.rules.players)
    contents = [plural(job.card_count, "card")]
    badge = _counted(job.card_count, "card")
    if players:
        is_unbroken = players[-1] - players[0] == len(players) - 1
        figure = f"{players[0]}–{players[-1]}" if is_unbroken else listed(players, "or")
        badge = (figure, "players") if players[1:] else _counted(players[0], "player")
    if has_rules_card(job):
        contents.append("rules card")
    if deck.game:
        contents.append("rules leaflet")
    if job.tokens:
        contents.append(f"{plural(sum(face.token.count for face in job.tokens), 'token')} (own box)")
    return Label(deck.subtitle, badge, contents, _samples(job.home_faces), blurb, deck.link)


def _token_label(job: Job) -> Label:
    faces = job.home_tokens
    total = sum(face.token.count for face in faces)
    contents = [plural(total, "token")]
    values = [token.values["value"].text if "value" in token.values else "" for token, _ in faces]
    if len(faces) <= 4 and all(value.isdecimal() and len(value) < 5 for value in values):
        pairs = zip(faces, values, strict=True)
        contents = [f"{plural(face.token.count, 'token')} worth {value}" for face, value in pairs]
    return Label("Tokens", _counted(total, "token"), contents, [face.drawing for face in faces], holds_tokens=True)


def _counted(count: int, noun: str) -> tuple[str, str]:
    figure, _, word = plural(count, noun).partition(" ")
    return figure, word


def _samples(faces: Sequence[Face]) -> list[Drawing]:
    """Cards that look as unlike as may be: of different layouts in turn, and each of a new colour."""
    left = {face.front.key: face for face in faces}
    layouts: Counter[object] = Counter()
    colours: Counter[str] = Counter()
    chosen: list[Drawing] = []
    while left and len(chosen) < _SAMPLES:
        face = min(left.values(), key=lambda face: (colours[face.card.get("colour")], layouts[face.card.layout]))
        layouts[face.card.layout] += 1
        colours[face.card.get("colour")] += 1
        chosen.append(left.pop(face.front.key).front)
    if len(chosen) < 3 and faces[0].back:
        chosen.append(faces[0].back)
    return chosen
