"""What the card box and the token box say of their contents."""

import re
from collections.abc import Sequence

from deckgen.draw.faces.panels import PanelArtist
from deckgen.pipeline.job import Job
from deckgen.problems import Value


def card_box(job: Job, rules: str, has_token_box: bool, low_ink: bool = False) -> PanelArtist:
    """`rules` is "leaflet" or "booklet", when one is in the box."""
    deck, words, players = job.deck, job.deck.words, job.table_sizes
    contents = [words.counted("box.cards", job.card_count)]
    contents += [words("box.rules_card")] * job.has_rules_card + ([words(f"box.{rules}")] if rules else [])
    if has_token_box:
        contents.append(words("box.own_box", tokens=words.counted("box.tokens", _token_count(job))))
    fields = {"badge_figure": f"{job.card_count:,}", "badge_word": words.counted("box.badge.cards", job.card_count)}
    if players:
        is_unbroken = players[-1] - players[0] == len(players) - 1
        figure = f"{players[0]}–{players[-1]}" if is_unbroken and players[1:] else words.listed(players, "or")
        fields = {"badge_figure": figure, "badge_word": words.counted("box.badge.players", players[-1])}
        fields["long_badge"] = "" if is_unbroken else "yes"
        fields["players"] = f"{figure} {fields['badge_word']}"
    blurb = Value(deck.blurb, deck.place_of("blurb")) if deck.blurb else words.value("box.blurb")
    values = _values(job, contents, fields) | {name: words.value(f"box.{name}") for name in ("playing_time", "age")}
    values["blurb"] = blurb
    return PanelArtist(job.context, "the box", job.home_faces if low_ink else job.faces, low_ink, values)


def token_box(job: Job, low_ink: bool = False) -> PanelArtist:
    words, tokens, total = job.deck.words, job.home_tokens if low_ink else job.tokens, _token_count(job)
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
