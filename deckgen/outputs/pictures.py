"""The outputs that are for a screen: the proof, cards to share, the mockup and Tabletop Simulator's files."""

import re
from functools import cache, partial

from deckgen.base.cache import cached
from deckgen.base.files import is_device_name, numbered, plain_name
from deckgen.base.hashes import digest
from deckgen.base.units import INCH
from deckgen.draw.box import sizes
from deckgen.draw.box.art import panel_art
from deckgen.draw.faces.artist import Face
from deckgen.draw.faces.panels import varied_fronts
from deckgen.draw.sheets.proof import ProofPile, proof_sheet, with_extras
from deckgen.export.pdf.writer import write_pdf
from deckgen.export.raster import cut_out, drawing_png, page_png, png_bytes
from deckgen.export.tts import Sheet, Table, TableCard
from deckgen.model.drawing import Drawing
from deckgen.outputs.box import card_box, packed
from deckgen.outputs.job import Job, PlannedFile
from deckgen.outputs.shop.cards import shop_piles

_PROOF_CARD_PIXELS = 420  # across the shorter side
_PROOF_PIXELS = 40_000_000
_SHARE_DPI = 300
_SHARE_PIXELS = 3000  # along the longer side
_MOCKUP_CARDS = 5
_MOCKUP_BOX = 1.5  # times the main cards' length; a larger pile is left out
_FOLDER_ADDRESS = re.compile(r"(https?|file)://[^?#]+", re.IGNORECASE)


def plan_proof(job: Job) -> list[PlannedFile]:
    piles = shop_piles(job)
    shown = [
        ProofPile(one.pile, one.faces, one.noun, one.is_board, one.has_rules_card, not one.product) for one in piles
    ]
    if not any(one.pile.is_tokens for one in piles):
        shown += [ProofPile(pile, faces, "token", True) for pile, faces in job.token_piles.items()]
    sheet, card_width = proof_sheet(job.context, shown, job.guides)
    if job.deck.print.shop_extras:
        from deckgen.outputs.shop.extras import shop_extras

        sheet = with_extras(job.context, sheet, {part.heading: part.pages for part in shop_extras(job) if part.pages})
    most_per_mm = (_PROOF_PIXELS / (sheet.size.width * sheet.size.height)) ** 0.5
    per_mm = min(_PROOF_CARD_PIXELS / card_width, most_per_mm)
    width, height = (round(side * per_mm) for side in sheet.size)

    def make() -> bytes:
        pdf = write_pdf([sheet], "")
        key = digest(pdf, f"{width} {height}")
        return cached("proofs", key, lambda: page_png(pdf, 0, width, height))

    about = "every card in one picture: look it over before you print"
    return [PlannedFile(f"{job.stem}-proof.png", about, make, is_slow=True)]


def plan_share(job: Job) -> list[PlannedFile]:
    different: dict[str | None, Face] = {}
    for face in job.faces:
        different.setdefault(face.front.key, face)
    files: dict[str, PlannedFile] = {}
    names = cache(numbered)  # each stem goes on from its last number
    for card, front, _ in different.values():
        stem = plain_name(job.context.plain(card.name) or card.identity)
        name = next(name for name in names(stem) if not (name in files or is_device_name(name)))
        about = "each card trimmed and rounded, to send to the person on it"
        files[name] = PlannedFile(f"share/{name}.png", about, partial(_shared_png, front))
    return list(files.values())


def _shared_png(front: Drawing) -> bytes:
    per_mm = min(_SHARE_DPI / INCH, _SHARE_PIXELS / max(front.size))
    return png_bytes(cut_out(front, per_mm), per_mm * INCH)


def plan_mockup(job: Job) -> list[PlannedFile]:
    from deckgen.export.mockup import mockup  # NumPy is slow to import

    longest = _MOCKUP_BOX * max(job.deck.main_pile.size)
    packing = packed(job, lambda face, cards: max(face) <= longest)
    inside = sizes.for_cards(packing.face, packing.cards * job.deck.print.card_thickness)
    art = panel_art(card_box(job, "", False, piles=packing.piles), inside)
    box, cards = (art["front"], art["right"], art["lid"]), varied_fronts(job.faces, _MOCKUP_CARDS)
    tokens = [face.front for face in job.token_faces]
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

    def on_table(face: Face, name: str) -> TableCard:
        card, plain = face.card, job.context.plain
        return TableCard(name, plain(card.get("text")), card.count, face.front, face.back, card.layout.turn % 180 != 0)

    piles = {
        pile.name: [on_table(face, job.context.plain(face.card.name)) for face in faces]
        for pile, faces in job.piles.items()
    }
    tokens = [on_table(face, face.card.get("value") or "Token") for face in job.token_faces]
    table = Table(job.stem, address, deck.main_pile.size)
    saved = table.saved_object(job.title, piles, tokens)
    pictures = f"upload the pictures to {address}" if address else "copy the pictures to its Mods/Images"
    about = f"for Tabletop Simulator: {pictures}, and the .json to Saves/Saved Objects"
    return [
        PlannedFile(f"tts/{job.stem}.json", about, lambda: saved),
        *(PlannedFile(f"tts/{name}", about, partial(_sheet_png, sheet)) for name, sheet in table.sheets.items()),
    ]


def _sheet_png(sheet: Sheet) -> bytes:
    return drawing_png(sheet.drawing, *sheet.pixels)
