"""The deck for Tabletop Simulator."""

import re
from functools import partial

from deckgen.export.raster import png_bytes, render
from deckgen.export.tts import Sheet, Table, TableCard, TableToken
from deckgen.pipeline.job import Job, PlannedFile

_FOLDER_ADDRESS = re.compile(r"(https?|file)://[^?#]+", re.IGNORECASE)


def plan(job: Job) -> list[PlannedFile]:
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
        *(PlannedFile(f"tts/{name}", about, partial(_png, sheet)) for name, sheet in table.sheets.items()),
    ]


def _png(sheet: Sheet) -> bytes:
    return png_bytes(render(sheet.drawing, *sheet.pixels))
