"""The tokens, as a shop takes them."""

from deckgen.draw.sheets.tokens import TokenFace, token_face
from deckgen.drawing import Box, ellipse
from deckgen.export.pdf.writer import MarkedPage
from deckgen.export.press.pdfx import CUT, cut_line
from deckgen.pipeline.job import Job
from deckgen.pipeline.shop.cards import shop_name
from deckgen.pipeline.shop.image_size import ImageSize
from deckgen.pipeline.shop.parts import OrderPart, image_file, length_both_ways, plain_name, press_file
from deckgen.problems import listed, plural

_NEAR = 1.0  # mm
_STOCK = "Stock: greyboard about 2 mm thick, printed the same on both sides"


def tokens_part(job: Job, has_box: bool) -> OrderPart | None:
    if not job.tokens:
        return None
    shop, faces = job.deck.print.shop, [_in_size_sold(job, face) for face in job.tokens]
    kinds = [f"{plural(token.count, 'token')}, {length_both_ways(face.size.width)} across" for token, face in faces]
    packing = [] if has_box else ["Packing: in a bag, as the tuck box has no room for them"]
    if shop.delivers == "pdf":
        pages = [
            MarkedPage(face.size, face.items, face.bleed, face.key, [cut_line(ellipse(Box(0, 0, *face.size)))])
            for _, face in faces
        ]
        file = press_file(job, "tokens-press", "the tokens, with their cutting lines", pages)
        facts = [f"File: {file.name}", *(f"Page {number}: {kind}" for number, kind in enumerate(kinds, 1))]
        cutting = f'Cutting: round, along the spot colour "{CUT}", which overprints and is not to be printed'
        return OrderPart("Tokens", [*facts, cutting, _STOCK, *packing], [file])

    files, facts = [], []
    for number, ((token, face), kind) in enumerate(zip(faces, kinds, strict=True), 1):
        value = token.values.get("value")
        name = f"tokens/{number:02}-" + (f"worth-{plain_name(value.text)}" if value else "token")
        size = ImageSize.around(face.size, shop.bleed, shop.dpi)
        pair = [image_file(f"{name}-{side}", "each token's face and back", face, size) for side in ("face", "back")]
        facts.append(f"Round: {kind}; {pair[0].name} and {pair[1].name}, of {size}")
        files += pair
    if not shop.token_sizes:
        message = f"deckgen has no token template from {shop_name(shop)}, so it gives each token's art, with bleed"
        hint = "if the shop sells round tokens, list their diameters as `token_sizes` under `print`"
        job.problems.note("no-token-template", message, job.deck.place_of("print.shop_extras"), hint)
    return OrderPart(
        "Tokens", [*facts, "Stock: your usual token board" if shop.token_sizes else _STOCK, *packing], files
    )


def _in_size_sold(job: Job, face: TokenFace) -> TokenFace:
    shop, token = job.deck.print.shop, face.token
    if not shop.token_sizes:
        return face
    sold = min(shop.token_sizes, key=lambda size: abs(size - token.diameter))
    if abs(sold - token.diameter) > _NEAR:
        message = (
            f"this token is made {sold:g} mm across, the nearest to {token.diameter:g} mm that {shop_name(shop)} sells"
        )
        hint = f"set its `size` to {listed((f'{size:g}mm' for size in shop.token_sizes), 'or')}"
        job.problems.warning("token-resized", message, token.place, hint)
    return TokenFace(token, token_face(job.context, token, sold))
