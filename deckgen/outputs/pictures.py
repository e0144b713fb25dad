"""The outputs that are for a screen: the proof, cards to share, the mockup and Tabletop Simulator's files."""

import re
from functools import cache, partial

from deckgen.base.cache import cached, digest
from deckgen.base.files import is_device_name, numbered, plain_name
from deckgen.base.units import INCH
from deckgen.draw.box import sizes
from deckgen.draw.box.art import panel_art
from deckgen.draw.faces.artist import Face
from deckgen.draw.faces.panels import varied_fronts
from deckgen.draw.sheets.proof import proof_sheet
from deckgen.export.pdf.writer import write_pdf
from deckgen.export.raster import cut_out, png_bytes, render, render_page
from deckgen.export.tts import Sheet, Table, TableCard, TableToken
from deckgen.model.drawing import Drawing
from deckgen.outputs.box import card_box
from deckgen.outputs.job import Job, PlannedFile

_PROOF_CARD_PIXELS = 420  # across the shorter side
_PROOF_PIXELS = 40_000_000
_SHARE_DPI = 300
_SHARE_PIXELS = 3000  # along the longer side
_MOCKUP_CARDS = 5
_FOLDER_ADDRESS = re.compile(r"(https?|file)://[^?#]+", re.IGNORECASE)


def plan_proof(job: Job) -> list[PlannedFile]:
    sheet = proof_sheet(job.context, job.faces, job.tokens, job.guides)
    most_per_mm = (_PROOF_PIXELS / (sheet.size.width * sheet.size.height)) ** 0.5
    per_mm = min(_PROOF_CARD_PIXELS / min(job.deck.size), most_per_mm)
    width, height = (round(side * per_mm) for side in sheet.size)

    def make() -> bytes:
        pdf = write_pdf([sheet], "")
        key = digest(pdf, f"{width} {height}")
        return cached("proofs", key, lambda: png_bytes(render_page(pdf, 0, width, height)))

    about = "every card in one picture: look it over before you print"
    return [PlannedFile(f"{job.stem}-proof.png", about, make, is_slow=True)]


def plan_share(job: Job) -> list[PlannedFile]:
    per_mm = min(_SHARE_DPI / INCH, _SHARE_PIXELS / max(job.deck.size))
    different: dict[str | None, Face] = {}
    for face in job.faces:
        different.setdefault(face.front.key, face)
    files: dict[str, PlannedFile] = {}
    names = cache(numbered)  # each stem goes on from its last number
    for card, front, _ in different.values():
        stem = plain_name(job.context.plain(card.name) or card.identity)
        name = next(name for name in names(stem) if not (name in files or is_device_name(name)))
        about = "each card trimmed and rounded, to send to the person on it"
        files[name] = PlannedFile(f"share/{name}.png", about, partial(_shared_png, front, per_mm))
    return list(files.values())


def _shared_png(front: Drawing, per_mm: float) -> bytes:
    return png_bytes(cut_out(front, per_mm), per_mm * INCH)


def plan_mockup(job: Job) -> list[PlannedFile]:
    from deckgen.export.mockup import mockup  # NumPy is slow to import

    deck = job.deck
    inside = sizes.for_cards(deck.size, job.card_count * deck.print.card_thickness)
    art = panel_art(card_box(job, "", False), inside)
    box, cards = (art["front"], art["right"], art["lid"]), varied_fronts(job.faces, _MOCKUP_CARDS)
    tokens = [face.drawing for face in job.tokens]
    about = "the box and some cards, as on a table"
    return [PlannedFile(f"{job.stem}-mockup.png", about, lambda: png_bytes(mockup(*box, cards, tokens)))]


def plan_tts(job: Job) -> list[PlannedFile]:
    deck = job.deck
    address = deck.print.tts_url.strip().replace("\\", "/")
    if address and not _FOLDER_ADDRESS.fullmatch(address):
        message = f'"{deck.print.tts_url}" is not the address of a folder that file names can be added to'
        hint = "write one such as https://example.org/cards/, with no ? or #; or leave it out to play on this computer"
        job.problems.error("bad-tts-url", message, deck.place_of("print.tts_url"), hint)
        return []

    cards = [
        TableCard(job.context.plain(card.name), job.context.plain(card.get("text")), card.count, front, back)
        for card, front, back in job.faces
    ]
    tokens = [
        TableToken(token.values["value"].text if "value" in token.values else "Token", token.count, face)
        for token, face in job.tokens
    ]
    table = Table(job.stem, address, deck.size)
    saved = table.saved_object(job.title, cards, tokens)
    pictures = f"upload the pictures to {address}" if address else "copy the pictures to its Mods/Images"
    about = f"for Tabletop Simulator: {pictures}, and the .json to Saves/Saved Objects"
    return [
        PlannedFile(f"tts/{job.stem}.json", about, lambda: saved),
        *(PlannedFile(f"tts/{name}", about, partial(_sheet_png, sheet)) for name, sheet in table.sheets.items()),
    ]


def _sheet_png(sheet: Sheet) -> bytes:
    return png_bytes(render(sheet.drawing, *sheet.pixels))
