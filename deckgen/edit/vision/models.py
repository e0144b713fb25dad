"""The two portrait models: where they are kept, and getting them."""

import hashlib
import http.client
import os
import tarfile
import urllib.request
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from deckgen.base.files import write_atomically
from deckgen.base.problems import BadInput, Place, Problems, shown_path

_TIMEOUT_SECONDS = 30
OFFLINE_HINT = (
    "on any computer, run `npm pack @mediapipe/face_detection @mediapipe/selfie_segmentation`; "
    "then give the folder with those two files to `deckgen models --from`"
)


class Model(NamedTuple):
    name: str
    size: int
    sha256: str
    address: str

    def is_in(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


_MAKERS = "https://storage.googleapis.com/mediapipe-assets"
MODELS = (
    Model(
        "face_detection_full_range.tflite",
        1_083_984,
        "99bf9494d84f50acc6617d89873f71bf6635a841ea699c17cb3377f9507cfec3",
        f"{_MAKERS}/face_detection_full_range.tflite?generation=1661875742733283",
    ),
    Model(
        "selfie_segmentation.tflite",
        249_024,
        "8d13b7fae74af625c641226813616a2117bd6bca19eb3b75574621fc08557f27",
        f"{_MAKERS}/selfie_segmentation.tflite?generation=1661875931201364",
    ),
)
ABOUT = "two small portrait models (1.3 MB, from Google's MediaPipe, Apache-2.0)"


class Installed(NamedTuple):
    """Each model's bytes; None where it is missing."""

    detector: bytes | None = None
    segmenter: bytes | None = None


def model_folder() -> Path:
    return Path(os.environ.get("DECKGEN_MODEL_DIR") or user_data_path("deckgen", appauthor=False) / "models")


def installed(problems: Problems) -> Installed:
    """A damaged model is reported, and counts as missing."""
    found: list[bytes | None] = []
    for model in MODELS:
        path = model_folder() / model.name
        data = _start_of(path, model)
        found.append(data if model.is_in(data) else None)
        if found[-1] is None and os.path.lexists(path):
            hint = "run `deckgen models` to get it again"
            problems.warning("damaged-model", "this model is damaged, so it was not used", Place(path), hint)
    return Installed(*found)


def is_first_offer() -> bool:
    """True once, so that somebody who said no is not asked again."""
    marker = model_folder() / "offered"
    if os.path.exists(marker):
        return False
    with suppress(OSError):
        write_atomically(marker, b"")
    return True


def install(source: Path | None = None, progress: Callable[[str], None] = lambda doing: None) -> list[str]:
    """Gets the models that are missing, from `source` or else their makers, and names them. Raises BadInput."""
    wanted = [model for model, data in zip(MODELS, installed(Problems()), strict=True) if data is None]
    contents = {}
    for model in wanted:
        progress(f"Getting {model.name}")
        contents[model_folder() / model.name] = _from_disk(model, source) if source else _downloaded(model)
    for path, data in contents.items():
        try:
            write_atomically(path, data)
        except OSError as error:
            hint = "set DECKGEN_MODEL_DIR to a folder that you may write to"
            raise BadInput("cannot-write", f"cannot write {shown_path(path)}: {error.strerror}", hint) from error
    return [model.name for model in wanted]


def _downloaded(model: Model) -> bytes:
    try:
        with urllib.request.urlopen(model.address, timeout=_TIMEOUT_SECONDS) as response:
            data: bytes = response.read(model.size + 1)
    except (OSError, http.client.HTTPException) as error:
        if isinstance(error, urllib.error.HTTPError):
            error.close()
        message = f"cannot download {model.name}: {getattr(error, 'reason', error)}"
        raise BadInput("download-failed", message, f"try again later; or, {OFFLINE_HINT}") from error
    if not model.is_in(data):
        message = f"the download of {model.name} was cut short or altered, so it was not kept"
        raise BadInput("damaged-model", message, f"try again on another network; or, {OFFLINE_HINT}")
    return data


def _from_disk(model: Model, source: Path) -> bytes:
    copies = list(_copies(model, source))
    if data := next(filter(model.is_in, copies), None):
        return data
    if copies:
        message = f"the {model.name} in {shown_path(source)} is damaged, or is another version"
        raise BadInput("damaged-model", message, OFFLINE_HINT)
    raise BadInput("missing-file", f"there is no {model.name} in {shown_path(source)}", OFFLINE_HINT)


def _copies(model: Model, source: Path) -> Iterator[bytes]:
    """Loose, in an npm archive, or in one that has been unpacked."""
    for path in (*source.glob(model.name), *source.glob(f"*/{model.name}")):
        yield _start_of(path, model)
    for path in (*source.glob("*.tgz"), *source.glob("*.tar.gz"), *source.glob("*.tar")):
        with suppress(OSError, KeyError, EOFError, tarfile.TarError, zlib.error), tarfile.open(path) as archive:
            if member := archive.extractfile(f"package/{model.name}"):
                yield member.read(model.size + 1)


def _start_of(path: Path, model: Model) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(model.size + 1)
    return b""
