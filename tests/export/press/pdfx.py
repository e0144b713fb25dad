"""The rules of PDF/X-1a:2003, checked with pikepdf, which shares no code with the writer."""

from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream

_PRESS_SPACES = {"/DeviceCMYK", "/DeviceGray"}
_STANDARD_INFO = ("/Title", "/CreationDate", "/ModDate")


def broken_rules(source):
    """The names of the rules that a file (a path, or bytes) breaks."""
    with pikepdf.open(BytesIO(source) if isinstance(source, bytes) else source) as pdf:
        found = {*_document(pdf), *_output_intent(pdf)}
        for page in pdf.pages:
            found.update(_page(page))
        for entries in dictionaries(pdf):
            found.update(_dictionary(entries))
        for content in contents(pdf):
            found.update(_operators(content))
        return found


def dictionaries(pdf):
    """Every dictionary and stream in the file, however deep it lies."""

    def inside(value):
        if isinstance(value, Dictionary | Stream):
            yield value
        if isinstance(value, Dictionary | Stream | Array):
            for child in value if isinstance(value, Array) else (value[key] for key in value.keys()):  # noqa: SIM118
                if isinstance(child, Dictionary | Array) and not child.is_indirect:
                    yield from inside(child)

    for value in pdf.objects:
        yield from inside(value)


def contents(pdf):
    """Whatever holds operators: pages, forms and tiling patterns."""
    streams = [one for one in pdf.objects if isinstance(one, Stream)]
    return [*pdf.pages, *(one for one in streams if one.get("/Subtype") == Name.Form or "/PatternType" in one)]


def images(pdf):
    return [one for one in pdf.objects if isinstance(one, Stream) and one.get("/Subtype") == Name.Image]


def _document(pdf):
    info = pdf.trailer.get("/Info", {})
    if max(pdf.pdf_version, str(pdf.Root.get("/Version", "/1.0"))[1:]) > "1.4":
        yield "version"
    if pdf.is_encrypted:
        yield "encryption"
    if str(info.get("/GTS_PDFXVersion", "")) != "PDF/X-1a:2003":
        yield "identification"
    if not all(str(info.get(key, "")) for key in _STANDARD_INFO):
        yield "info"
    if info.get("/Trapped") not in (Name("/False"), Name("/True")):
        yield "trapped"
    if len(pdf.trailer.get("/ID", ())) != 2:
        yield "id"


def _output_intent(pdf):
    intents = pdf.Root.get("/OutputIntents", ())
    if len(intents) != 1 or intents[0].get("/S") != Name.GTS_PDFX:
        yield "output-intent"
        return
    profile = intents[0].get("/DestOutputProfile")
    if not all(str(intents[0].get(key, "")) for key in ("/OutputConditionIdentifier", "/Info")) or profile is None:
        yield "output-intent"
    elif profile.get("/N") != 4 or profile.read_bytes()[12:20] != b"prtrCMYK" or profile.read_bytes()[8] > 2:
        yield "output-profile"


def _page(page):
    boxes = [page.obj.get(name) for name in ("/TrimBox", "/BleedBox", "/MediaBox")]
    if any(box is None for box in boxes) or "/ArtBox" in page.obj:
        yield "boxes"
    else:
        trim, bleed, media = ([float(side) for side in box] for box in boxes)
        if not all(media[n] <= bleed[n] <= trim[n] < trim[n + 2] <= bleed[n + 2] <= media[n + 2] for n in (0, 1)):
            yield "boxes"
    if len(page.obj.get("/Annots", ())):
        yield "annotations"


def _dictionary(entries):
    spaces = entries.get("/ColorSpace")
    if spaces is not None:
        named = [spaces[key] for key in spaces.keys()] if isinstance(spaces, Dictionary) else [spaces]  # noqa: SIM118
        if not all(map(_is_press_space, named)):
            yield "colour"
    if (
        entries.get("/SMask", Name("/None")) != Name("/None")
        or any(entries.get(key, 1) != 1 for key in ("/ca", "/CA"))
        or entries.get("/BM", Name.Normal) not in (Name.Normal, Name.Compatible)
        or entries.get("/S") == Name.Transparency
    ):
        yield "transparency"
    if entries.get("/Type") == Name.Font and entries.Subtype not in (Name.Type0, Name.Type3):
        descriptor = entries.get("/FontDescriptor", {})
        if not any(key in descriptor for key in ("/FontFile", "/FontFile2", "/FontFile3")):
            yield "fonts"
    if any(key in entries for key in ("/OpenAction", "/AA", "/A", "/JavaScript", "/JS")):
        yield "actions"
    if any(key in entries for key in ("/TR", "/TR2", "/HTP")):
        yield "transfer-curves"
    filters = entries.get("/Filter")
    if {str(one) for one in (filters if isinstance(filters, Array) else [filters])} & {"/LZWDecode", "/JPXDecode"}:
        yield "compression"


def _is_press_space(space):
    if not isinstance(space, Array):
        return str(space) in _PRESS_SPACES
    base = {"/Separation": 2, "/DeviceN": 2, "/Indexed": 1}.get(str(space[0]))
    return base is not None and _is_press_space(space[base])


def _operators(content):
    for instruction in pikepdf.parse_content_stream(content, "BDC"):
        if isinstance(instruction.operands[1], Dictionary) and "/ActualText" in instruction.operands[1]:
            yield "version"
    for instruction in pikepdf.parse_content_stream(content, "rg RG cs CS BI ID EI"):
        if isinstance(instruction, pikepdf.ContentStreamInlineImage):
            if instruction.iimage.colorspace not in _PRESS_SPACES:
                yield "colour"
        elif str(instruction.operator) in ("rg", "RG") or instruction.operands[0] == Name.DeviceRGB:
            yield "colour"
