"""What ReportLab's canvas lacks. This is the one place that touches its private parts."""

import zlib
from collections.abc import Callable, Mapping
from functools import partial
from io import BytesIO
from types import SimpleNamespace
from typing import Any, NamedTuple

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0  # it makes every stream a quarter larger

# The canvas lists its first font on every page, unless that is one which it would embed on first use.
_NO_FONT = "deckgen-no-font"
pdfmetrics.registerFont(
    SimpleNamespace(fontName=_NO_FONT, face=SimpleNamespace(name=_NO_FONT), _dynamicFont=1, _multiByte=0)
)


class ExtendedCanvas(Canvas):  # type: ignore[misc]
    def __init__(self, version: tuple[int, int], language: str = "") -> None:
        super().__init__(
            None, lang=language, pageCompression=1, invariant=1, pdfVersion=version, initialFontName=_NO_FONT
        )
        self.version = version

    def showPage(self) -> None:
        self._identify_by(repr((self._pagesize, self._code)).encode())
        super().showPage()

    def endForm(self, fades_as_one: bool = False) -> None:
        """ReportLab's leaves a form's gradients, opacity and overprint out of its resources, and has no groups."""
        resources = pdfdoc.PDFResourceDictionary(
            XObject=self._doc.xobjDict(self._formsinuse) if self._formsinuse else {},
            ExtGState=self._extgstate.getState() or {},
        )
        resources.basicFonts()
        resources.setShading(self._shadingUsed)
        stream = "\n".join([self._preamble, *self._code]).encode("ascii")  # its own codec is slow
        self._code.clear()
        self._identify_by(stream)
        contents = None
        if fades_as_one:
            contents = pdfdoc.PDFStream(_converted({"Group": {"S": "/Transparency"}}), stream)
        super().endForm(Resources=resources, stream=stream, Contents=contents)

    def draw_image(self, key: str, get: Callable[[], "Samples"], width: float, height: float) -> None:
        """Embeds the samples as they are. ReportLab would deflate them again, and gives a JPEG no mask."""
        source, made = _ImageSource(key, get), dict[str, Any](imgObj=None)
        self.drawImage(source, 0, 0, width, height, extraReturn=made)
        if samples := source.samples:
            self._identify_by(samples.data)
            made["imgObj"].streamContent = b""
            made["imgObj"].format = partial(_format_image, made["imgObj"], get)
            if samples.alpha:
                mask = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": "/DeviceGray", "BitsPerComponent": 8}
                sized = {"Width": samples.size[0], "Height": samples.size[1], "Filter": "/FlateDecode"}
                made["imgObj"].smask = self.add_stream(mask | sized, samples.alpha)

    def portable_code(self) -> str:
        """What has been drawn in this form; empty if it names a font, image or other resource of this file."""
        code = "\n".join(self._code)
        return "" if "/" in code else code

    def add_font(self, name: str, entries: dict[str, Any]) -> None:
        """A font of our own making, which text on any page can select by `name`."""
        self._doc.idToObject[pdfdoc.BasicFonts].dict[name] = self.add_object(entries)

    def add_object(self, entries: dict[str, Any]) -> Any:
        """A reference to a dictionary of numbers, lists, references, and strings of PDF syntax."""
        return self._doc.Reference(_converted(entries))

    def add_stream(self, entries: dict[str, Any], content: bytes) -> Any:
        """A reference to a stream, deflated unless `entries` names its filter."""
        self._identify_by(content)
        if "Filter" not in entries:
            entries, content = {**entries, "Filter": "/FlateDecode"}, zlib.compress(content, 4)
        return self._doc.Reference(pdfdoc.PDFStream(_converted(entries), content))

    def set_output_intent(self, entries: dict[str, Any], standard: str, info: Mapping[str, str]) -> None:
        """Makes it a PDF/X file. ReportLab's Info has no room for the standard's name, so `info` replaces it."""
        catalog = self._doc.Catalog
        catalog.__NoDefault__ = [*catalog.__NoDefault__, "OutputIntents"]
        catalog.OutputIntents = _converted([self.add_object(entries)])
        strings = {key: text_string(text) for key, text in {**info, "GTS_PDFXVersion": standard}.items()}
        self._doc.info.format = _converted({**strings, "Trapped": "/False"}).format

    def getpdfdata(self) -> bytes:
        data: bytes = super().getpdfdata()
        self._doc.idToObject.clear()  # they refer to each other, so would stay until the garbage collector next ran
        return data

    def _identify_by(self, content: bytes) -> None:
        """Adds to the file's ID, which in a repeatable ReportLab file would come from its title alone."""
        self._doc.updateSignature(content)


class Samples(NamedTuple):
    """An image as it is encoded for the file."""

    mode: str  # RGB, CMYK or L
    size: tuple[int, int]
    data: bytes  # a JPEG file, or deflated samples
    alpha: bytes = b""  # deflated


def is_jpeg(samples: bytes) -> bool:
    return samples.startswith(b"\xff\xd8")


class _ImageSource:
    """What `drawImage` reads. Unlike ReportLab's ImageReader, it is named by `key` and not by decoding every pixel."""

    def __init__(self, key: str, get: Callable[[], Samples]) -> None:
        self._key, self._get = key, get
        self.samples: Samples | None = None  # fetched only the first time that this key is drawn

    def __str__(self) -> str:
        return self._key

    def jpeg_fh(self) -> BytesIO | None:
        self.samples = samples = self._get()
        self.mode, self._size = samples.mode, samples.size
        return BytesIO(samples.data) if is_jpeg(samples.data) else None

    def getSize(self) -> tuple[int, int]:
        return self._size

    def getRGBData(self) -> bytes:
        return b""


def _format_image(image: Any, get: Callable[[], Samples], document: Any) -> Any:
    """Holds the samples only while they are copied into the file, or a big deck's would be in memory twice."""
    if (file := document.__accum__).strings:  # from here on one buffer, since joining parts would copy them all again
        buffer = BytesIO()
        buffer.writelines(file.strings)
        file.strings.clear()
        file.write, file.format = buffer.write, lambda document: buffer.getvalue()
    image.streamContent = get().data
    formatted = pdfdoc.PDFImageXObject.format(image, document)
    image.streamContent = b""
    return formatted


def text_string(text: str) -> str:
    """Any text as a PDF string."""
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<FEFF{text.encode('utf-16-be', 'replace').hex()}>"


def number(value: float) -> str:
    return f"{value:.5f}".rstrip("0").rstrip(".")


def _converted(value: Any) -> Any:
    if isinstance(value, dict):
        return pdfdoc.PDFDictionary({key: _converted(inner) for key, inner in value.items()})
    if isinstance(value, list | tuple):
        return pdfdoc.PDFArray([_converted(inner) for inner in value])
    if isinstance(value, int | float):
        return number(value).encode("ascii")
    return value.encode("ascii") if isinstance(value, str) else value
