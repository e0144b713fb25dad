"""A PNG of each face, for shops that take images, and the lists that pair and count them."""

from functools import partial

from deckgen.drawing import Drawing
from deckgen.pipeline.job import Job, PlannedFile, once
from deckgen.pipeline.shop import autofill
from deckgen.pipeline.shop.cards import blank_back, copies, shop_faces
from deckgen.pipeline.shop.extras import shop_extras
from deckgen.pipeline.shop.image_size import check_image_size, image_size
from deckgen.pipeline.shop.parts import LIST_NAME, image_file, plain_name
from deckgen.read.spreadsheet.delimited import csv_for_excel


def plan(job: Job) -> list[PlannedFile]:
    faces, size = shop_faces(job), image_size(job.deck)
    check_image_size(job)
    for_shop, has_xml = job.deck.print.shop.delivers == "images", _has_xml(job, copies(faces))
    blank = blank_back(job) if has_xml or any(face.back for face in faces) else None
    digits = max(len(str(len(faces))), 3)

    def planned(name: str, side: str, drawing: Drawing) -> PlannedFile:
        return image_file(name, f"each different {side}: {size} at {size.dpi} dpi", drawing, size, for_shop)

    fronts: list[PlannedFile] = []
    backs: dict[str | None, PlannedFile] = {}
    rows = [["Number", "Name", "Copies", "Front", "Back"]]
    for number, face in enumerate(faces, 1):
        name = face.card.name or face.card.identity
        fronts.append(planned(f"fronts/{number:0{digits}}-{plain_name(name)}", "front", face.front))
        sides = [fronts[-1].name, "none"]
        if back := face.back or blank:
            if back.key not in backs:
                what = "back" if face.back else "blank"
                backs[back.key] = planned(f"backs/{len(backs) + 1:0{digits}}-{what}", "back", back)
            sides[1] = backs[back.key].name
        rows.append([str(number), name, str(face.card.count), *(side.removeprefix("images/") for side in sides)])
    about = "each front's copies and back"
    files = [
        *fronts,
        *backs.values(),
        PlannedFile(LIST_NAME, about, partial(csv_for_excel, rows), for_shop),
    ]
    if has_xml:
        entries = [autofill.Entry(front, back, int(count)) for _, _, count, front, back in rows[1:]]
        about = "the same for the mpc-autofill tool, which can upload the cards for you"
        files.append(PlannedFile(autofill.NAME, about, partial(autofill.order_xml, entries), for_shop=True))
    return files + [file for part in once(shop_extras, job) for file in part.files] if for_shop else files


def _has_xml(job: Job, count: int) -> bool:
    if not autofill.suits_autofill(job):
        return False
    if count > autofill.MOST_CARDS:
        message = (
            f"there is no order.xml, because mpc-autofill takes {autofill.MOST_CARDS} cards at most, not {count:,}"
        )
        job.problems.note("no-order-xml", message, job.deck.place_of("cards"), "split the deck, or upload it by hand")
    return count <= autofill.MOST_CARDS
