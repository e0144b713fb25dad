"""A press's ICC profile, tried out before anything depends on it."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageCms

from deckgen.problems import BadInput
from deckgen.resources import PRESS_PROFILE

# Colours that the press can reach stay as they are, and shadows keep their detail.
_INTENT, _FLAGS = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
_HINT = "ask the shop for its CMYK profile (a .icc file), or leave `icc_profile` out to use FOGRA39"


class Profile(NamedTuple):
    data: bytes
    description: str
    condition: str = ""  # its name in the ICC's registry of printing conditions, where we know it

    @property
    def version(self) -> int:
        return self.data[8]


def bundled_profile() -> Profile:
    return Profile(PRESS_PROFILE.read_bytes(), "ISO Coated v2 300% (basICColor)", "FOGRA39")


def checked_profile(data: bytes, name: str) -> Profile:
    """Raises BadInput unless `data` can turn sRGB into ink."""
    if data == (bundled := bundled_profile()).data:
        return bundled
    if data[36:40] != b"acsp":
        raise BadInput("bad-profile", f"{name} is not an ICC colour profile", _HINT)
    if data[16:20] != b"CMYK":
        space = data[16:20].decode("ascii", "replace").strip()
        raise BadInput("bad-profile", f"{name} is a profile for {space} colour, but a press needs CMYK", _HINT)
    if data[12:16] != b"prtr":
        raise BadInput("bad-profile", f"{name} is not the profile of a printer or press", _HINT)

    damaged = BadInput("bad-profile", f"the colour profile {name} is damaged", f"download it again; or {_HINT}")
    try:
        description = _opened(data).profile.profile_description
        profile = Profile(data, " ".join((description or name).split()))
        white, black = (sum(to_inks(profile).apply(Image.new("RGB", (1, 1), end)).tobytes()) for end in ("#fff", 0))
        from_inks(profile)
    except (OSError, ValueError, ImageCms.PyCMSError) as error:
        raise damaged from error
    # A cut-off or zeroed table can still load, and would print nonsense.
    if len(data) < int.from_bytes(data[:4]) or white > 0 or black < 200:
        raise damaged
    return profile


def to_inks(profile: Profile) -> ImageCms.ImageCmsTransform:
    transform = ImageCms.buildTransform(_srgb(), _opened(profile.data), "RGB", "CMYK", _INTENT, _FLAGS)
    # Pillow tags each result with a fresh copy of this, at 10 ms a colour for a press profile. No tag is ever saved.
    transform.output_profile = _srgb()
    return transform


def from_inks(profile: Profile) -> ImageCms.ImageCmsTransform:
    """Quick to make and slow to run: for a few colours only."""
    flags = _FLAGS | ImageCms.Flags.NOOPTIMIZE
    return ImageCms.buildTransform(_opened(profile.data), _srgb(), "CMYK", "RGB", _INTENT, flags)


def _opened(data: bytes) -> ImageCms.ImageCmsProfile:
    return ImageCms.ImageCmsProfile(BytesIO(data))


def _srgb() -> ImageCms.ImageCmsProfile:
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
