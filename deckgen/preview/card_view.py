"""One card, as the page's grid and editor need it."""

from typing import Any

from deckgen.draw.faces.artist import Face
from deckgen.draw.pictures.sources import Source
from deckgen.drawing import Box, Picture, walk
from deckgen.edit.fields import editable_fields, has_reminder, shown_text
from deckgen.model import Card
from deckgen.pipeline.job import Job
from deckgen.portrait import WHOLE, Portrait
from deckgen.preview.images import photo_of
from deckgen.problems import BadInput, Place
from deckgen.read.deck.portraits import portrait_fields, shows_portrait


def card_json(job: Job, index: int, card: Card, face: Face | None) -> dict[str, Any]:
    """A card with no copies has no `face`."""
    typed, pictures = editable_fields(job.deck, card)
    printed = (card.get(field) for field in typed if field != "count")
    return {
        "index": index,
        "identity": card.identity,
        "name": card.name or card.get("value") or f"Card {index + 1}",
        "kind": card.kind,
        "count": card.count,
        "where": where(card.place),
        "front": face and face.front.key,
        "back": face and face.back_key,
        "fields": {field: shown_text(job.deck, card, field) for field in (*typed, *pictures)},
        "pictures": pictures,
        "has_reminder": has_reminder(job.deck, card),
        "words": job.context.plain("\n".join([card.name, card.kind, *printed])),
        "crop": face and _crop(job, face),
    }


def where(place: Place) -> str:
    is_yaml = place.file.suffix.lower() in (".yaml", ".yml", ".json", ".md")
    sheet = f", sheet “{place.sheet}”" if place.sheet else ""
    return place.file.name + sheet + (f", {'line' if is_yaml else 'row'} {place.line}" if place.line else "")


def _crop(job: Job, face: Face) -> dict[str, Any] | None:
    """The part of the photo that shows, in shares of the whole."""
    card, portrait = face.card, face.card.portrait or Portrait()
    if (source := photo_of(job, card)) is None:
        return None
    crops = (item.crop for item, _ in walk(face.front.items) if isinstance(item, Picture) and item.crop)
    crop, can_zoom = (
        next((one for one in crops if one.source == source.key), None),
        "crop" in portrait_fields(card.layout, card.back),
    )
    if not (crop or can_zoom):
        return None
    region = portrait.crop or WHOLE
    if crop and not portrait.crop:
        _, (x, y, width, height), frame = crop
        region = Box((frame.x - x) / width, (frame.y - y) / height, frame.width / width, frame.height / height)
    return {
        "photo": source.key,
        "aspect": source.size.width / source.size.height,
        **dict(zip(("left", "top", "width", "height"), region, strict=True)),
        "field": "crop" if portrait.crop or not crop else "focus",
        "can_zoom": can_zoom,
        "is_portrait": shows_portrait(card),
        "cutout": portrait.cutout if _has_cutout(job, card, source) else None,
        "brighten": round(portrait.brighten * 100),
    }


def _has_cutout(job: Job, card: Card, source: Source) -> bool:
    try:
        job.context.pictures.cutout(
            source, card.values["picture"].place.file.parent, card.portrait and card.portrait.crop
        )
    except BadInput:
        return False
    return True
