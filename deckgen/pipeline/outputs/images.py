"""A PNG of each face, for shops that take images, and the list that pairs and counts them."""

import re
import unicodedata
from functools import partial

from deckgen.drawing import Box, Drawing, moved, rectangle
from deckgen.export.raster import png_bytes, render
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.outputs.image_size import ImageSize, check_image_size, image_size
from deckgen.pipeline.outputs.shop_cards import blank_back, shop_faces
from deckgen.read.spreadsheet.delimited import csv_for_excel

LIST_NAME = "images/cards.csv"
_NAME_CHARACTERS = 40


def plan(job: Job) -> list[PlannedFile]:
    faces, size = shop_faces(job), image_size(job.deck)
    check_image_size(job)
    for_shop = job.deck.print.shop.delivers == "images"
    blank = blank_back(job) if any(face.back for face in faces) else None
    digits = max(len(str(len(faces))), 3)

    def planned(name: str, side: str, drawing: Drawing) -> PlannedFile:
        about = f"each different {side}: {size} at {size.dpi} dpi"
        return PlannedFile(f"images/{name}", about, partial(_png, drawing, size), [drawing, str(size)], for_shop)

    fronts: list[PlannedFile] = []
    backs: dict[str | None, PlannedFile] = {}
    rows = [["Number", "Name", "Copies", "Front", "Back"]]
    for number, face in enumerate(faces, 1):
        name = face.card.name or face.card.identity
        fronts.append(planned(f"fronts/{number:0{digits}}-{_plain_name(name)}.png", "front", face.front))
        sides = [fronts[-1].name, "none"]
        if back := face.back or blank:
            if back.key not in backs:
                what = "back" if face.back else "blank"
                backs[back.key] = planned(f"backs/{len(backs) + 1:0{digits}}-{what}.png", "back", back)
            sides[1] = backs[back.key].name
        rows.append([str(number), name, str(face.card.count), *(side.removeprefix("images/") for side in sides)])
    listing = PlannedFile(
        LIST_NAME, "each front's copies and back", partial(csv_for_excel, rows), [str(rows)], for_shop
    )
    return [*fronts, *backs.values(), listing]


def _plain_name(name: str) -> str:
    """Letters and digits only. Lower case, so that no later build's name is the same file on a case-blind disk."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    letters = "".join(character if unicodedata.category(character)[0] in "LMN" else "-" for character in folded)
    return re.sub("-+", "-", letters).lstrip("-")[:_NAME_CHARACTERS].rstrip("-") or "card"


def _png(face: Drawing, size: ImageSize) -> bytes:
    # The clip is loose, so that the image's own edge is the only cut.
    centred = face.placed(moved(*size.bleed(face.size)), rectangle(Box(0, 0, *face.size).grown(face.bleed + 1)))
    return png_bytes(render(Drawing(size.printed, [centred]), size.width, size.height), size.dpi)
