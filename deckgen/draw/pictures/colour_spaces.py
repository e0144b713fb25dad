"""The colour space that a photo declares, and converting it to sRGB."""

import math
import re
import struct
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from PIL import ExifTags, Image

from deckgen.base.files import PRESS_PROFILE
from deckgen.base.problems import BadFile

if TYPE_CHECKING:
    from numpy.typing import NDArray

Curve = Literal["sRGB", "PQ", "HLG"] | float  # a number is a gamma

_D65 = (0.3127, 0.329)
_SRGB = (*_D65, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)
_ADOBE_RGB = (*_D65, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06)
_P3 = (0.68, 0.32, 0.265, 0.69, 0.15, 0.06)
# By their codes in ITU-T H.273. The rest are sRGB, or video's near relations of it, which phones show as sRGB.
_PRIMARIES = {9: (*_D65, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046), 11: (0.314, 0.351, *_P3), 12: (*_D65, *_P3)}
_CURVES: dict[int, Curve] = {4: 2.2, 5: 2.8, 8: 1.0, 16: "PQ", 17: 2.6, 18: "HLG"}
_HDR = ("PQ", "HLG")
_HDR_WHITE = 203  # cd/m², of a sheet of paper in an HDR photo (ITU-R BT.2408)
_HLG_PEAK = 1000 / _HDR_WHITE
_KNEE = 0.8  # of white: brighter light is squeezed into what is left, so that highlights keep some detail
_STRIP = 256  # rows


class ColourSpace(NamedTuple):
    """One that is declared without an ICC profile."""

    primaries: tuple[float, ...]  # x and y of white, red, green and blue
    curve: Curve
    peak: int = 255  # the highest level in the photo, which in HDR prints as white


Profile = bytes | ColourSpace  # an ICC profile, which is empty for sRGB; or what stands for one


def profile_of(image: Image.Image, data: bytes) -> Profile:
    """`image` is `data`, opened. An ICC profile comes first, except in HDR, which it cannot describe."""
    icc: bytes = image.info.get("icc_profile") or b""
    if image.mode == "CMYK":
        return icc
    if codes := _cicp_codes(image, data, icc):
        space = ColourSpace(_PRIMARIES.get(codes[0], _SRGB), _CURVES.get(codes[1], "sRGB"))
    elif image.format == "PNG":
        space = _png_space(image.info)
    else:
        space = ColourSpace(_ADOBE_RGB, 2.2) if _is_adobe_rgb(image) else ColourSpace(_SRGB, "sRGB")
    is_srgb = space.primaries == _SRGB and space.curve in ("sRGB", 2.2)
    return icc if is_srgb or (icc and space.curve not in _HDR) else space


def _cicp_codes(image: Image.Image, data: bytes, icc: bytes) -> tuple[int, ...]:
    """Of its primaries and its curve, if it gives them."""
    if image.format == "PNG" and (chunk := re.search(rb"(?s)\0\0\0\x04cICP(..)", data[: data.find(b"IDAT")])):
        return tuple(chunk[1])
    if tag := re.search(rb"(?s)cicp\0\0\0\0(..)", icc):
        return tuple(tag[1])
    nclx = image.info.get("nclx_profile")
    if image.format == "AVIF":  # Pillow does not pass it on
        import pillow_heif

        with suppress(ValueError, RuntimeError, EOFError, SyntaxError):
            nclx = pillow_heif.open_heif(BytesIO(data)).info.get("nclx_profile")
    return (nclx["color_primaries"], nclx["transfer_characteristics"]) if nclx else ()


def _png_space(info: dict[Any, Any]) -> ColourSpace:
    """From its cHRM and gAMA chunks. Many programs write sRGB's own figures there, rounded; a few write nonsense."""
    if "srgb" in info:
        return ColourSpace(_SRGB, "sRGB")
    primaries, gamma = info.get("chromaticity", _SRGB), info.get("gamma", 0)
    _, _, red_x, red_y, green_x, green_y, blue_x, blue_y = primaries
    is_triangle = (green_x - red_x) * (blue_y - red_y) - (blue_x - red_x) * (green_y - red_y) > 0.01
    is_own = any(abs(given - usual) > 0.005 for given, usual in zip(primaries, _SRGB, strict=True))
    curve: Curve = round(1 / gamma, 1) if 0.1 < gamma < 2 else "sRGB"
    return ColourSpace(primaries if is_own and is_triangle and min(primaries[:2]) > 0.1 else _SRGB, curve)


def _is_adobe_rgb(image: Image.Image) -> bool:
    """As cameras mark it: "uncalibrated" with the index R03, or a code of their own."""
    with suppress(KeyError, ValueError, TypeError, OSError, SyntaxError, struct.error):  # no such tags, or damaged ones
        exif = image.getexif()
        code = exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.ColorSpace)
        return code == 2 or (code != 1 and exif.get_ifd(ExifTags.IFD.Interop).get(1) == "R03")
    return False


def is_hdr(profile: Profile) -> bool:
    return isinstance(profile, ColourSpace) and profile.curve in _HDR


def with_peak(profile: Profile, whole: Image.Image) -> Profile:
    """Measured before the photo is cropped, so that every crop of it has the same tones."""
    if isinstance(profile, bytes) or not is_hdr(profile):
        return profile
    counts = whole.histogram()[: 768 if whole.mode.startswith("RGB") else 256]
    return profile._replace(peak=max(index % 256 for index, count in enumerate(counts) if count))


def in_srgb(image: Image.Image, profile: Profile, path: Path) -> Image.Image:
    """RGB or RGBA. CMYK with no profile is taken to be for the bundled press profile."""
    if not profile and image.mode != "CMYK":
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    converted = _from_icc(image, profile, path) if isinstance(profile, bytes) else _from_space(image, profile)
    if image.has_transparency_data:
        converted.putalpha(image.getchannel("A"))
    return converted


def _from_icc(image: Image.Image, profile: bytes, path: Path) -> Image.Image:
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile or PRESS_PROFILE.read_bytes()))
        space = {"GRAY": "L", "CMYK": "CMYK"}.get(source.profile.xcolor_space.strip(), "RGB")
        if space != {"LA": "L", "RGBA": "RGB"}.get(image.mode, image.mode):  # left over from an earlier edit
            return in_srgb(image, b"", path)
        converted = ImageCms.profileToProfile(
            image.convert(space), source, ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except (OSError, ImageCms.PyCMSError) as error:
        fault = "has a damaged colour profile"
        raise BadFile("bad-picture", path, fault, "open it in a photo editor and export it again as sRGB") from error
    assert converted is not None
    return converted


def _from_space(image: Image.Image, space: ColourSpace) -> Image.Image:
    """Colours that sRGB lacks are clipped, as they are from an ICC profile."""
    import numpy as np

    to_xyz = _to_xyz(space.primaries)
    to_srgb = np.linalg.solve(_to_xyz(_SRGB), to_xyz)
    levels = np.array([_linear(level / 255, space.curve) for level in range(256)])
    peak = _HLG_PEAK * levels[space.peak] ** 1.2 if space.curve == "HLG" else levels[space.peak]
    pixels = np.array(image.convert("RGB"))
    for top in range(0, image.height, _STRIP):
        light = levels[pixels[top : top + _STRIP]]
        if space.curve == "HLG":  # it holds the scene's light, which a screen of 1,000 cd/m² shows with more contrast
            light *= _HLG_PEAK * (light @ to_xyz[1]).clip(0)[..., None] ** 0.2
        light = (light @ to_srgb.T).clip(0)
        if space.curve in _HDR:
            light = _tone_mapped(light, peak)
        encoded = np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
        pixels[top : top + _STRIP] = np.rint(255 * encoded.clip(0, 1))
    return Image.fromarray(pixels)


def _tone_mapped(light: "NDArray[Any]", peak: float) -> "NDArray[Any]":
    """Reinhard's curve above the knee, reaching white at `peak`. A pixel's channels dim alike, so its hue stays."""
    room = 1 - _KNEE
    brightest = light.max(axis=2, keepdims=True).clip(_KNEE)
    excess, most = (brightest - _KNEE) / room, max((peak - _KNEE) / room, 1)
    mapped: NDArray[Any] = light / brightest * (_KNEE + room * excess * (1 + excess / most**2) / (1 + excess))
    return mapped


def _linear(signal: float, curve: Curve) -> float:
    """The light that a level stands for. The constants are those of ITU-R BT.2100 and of sRGB."""
    if curve == "PQ":
        root = signal ** (1 / 78.84375)
        return 10_000 / _HDR_WHITE * math.pow(max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 16384 / 2610)
    if curve == "HLG":
        return (math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12 if signal > 0.5 else signal**2 / 3
    if curve == "sRGB":
        return math.pow((signal + 0.055) / 1.055, 2.4) if signal > 0.04045 else signal / 12.92
    return math.pow(signal, curve)


def _to_xyz(primaries: tuple[float, ...]) -> "NDArray[Any]":
    """The matrix from linear RGB, with its white adapted to sRGB's."""
    import numpy as np
    from coloraide import Color

    white, *corners = ((x, y, 1 - x - y) for x, y in zip(primaries[::2], primaries[1::2], strict=True))
    columns = np.transpose(corners) * np.linalg.solve(np.transpose(corners), np.divide(white, white[1]))
    return np.transpose([Color.chromatic_adaptation(white[:2], _D65, list(column)) for column in columns.T])
