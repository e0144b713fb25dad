"""What an edit has changed besides the value that it was meant for, so that the page can say so."""

from deckgen.base.problems import listed, plural
from deckgen.edit.settings import labels, setting_texts
from deckgen.preview.live import DeckState

_MOST_NAMED = 3

Target = tuple[int | None, str]  # a card's key and a field, or None and a setting


def side_effects(before: DeckState, after: DeckState, meant: Target | None) -> str:
    """A sentence, or nothing. Of a card, only the colour and the number of copies ever follow from other values."""
    if not (before.shown.job and after.shown.job):
        return ""
    old, new = before.shown.job.deck.as_written, after.shown.job.deck.as_written
    was, names = setting_texts(old), labels(new)
    changed = [
        f"“{names[name]}”"
        for name, text in setting_texts(new).items()
        if was.get(name, text) != text and (None, name) != meant
    ]
    earlier = dict(zip(before.keys, old.cards, strict=False))
    cards = [(key, earlier.get(key, card), card) for key, card in zip(after.keys, new.cards, strict=False)]
    recoloured = [b.label for key, a, b in cards if a.get("colour") != b.get("colour") and (key, "colour") != meant]
    recounted = [b.label for key, a, b in cards if a.count != b.count and (key, "count") != meant]
    for what, whose in (("colour", recoloured), ("number of copies", recounted)):
        if whose:
            changed.append(
                f"the {what} of {listed(whose) if len(whose) <= _MOST_NAMED else plural(len(whose), 'card')}"
            )
    return f"That also changed {listed(changed)}." if changed else ""
