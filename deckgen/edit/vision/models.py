"""The two portrait models: where they are kept, and getting them."""

import hashlib
import http.client
import os
import socket
import ssl
import tarfile
import urllib.request
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import truststore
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
    addresses: tuple[str, ...]  # the current one first

    def is_in(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


_MAKERS = "https://storage.googleapis.com/mediapipe-assets"
MODELS = (
    Model(
        "face_detection_full_range.tflite",
        1_083_984,
        "99bf9494d84f50acc6617d89873f71bf6635a841ea699c17cb3377f9507cfec3",
        (
            f"{_MAKERS}/modules/face_detection/face_detection_full_range.tflite?generation=1782183493595806",
            f"{_MAKERS}/face_detection_full_range.tflite?generation=1661875742733283",
        ),
    ),
    Model(
        "selfie_segmentation.tflite",
        249_024,
        "8d13b7fae74af625c641226813616a2117bd6bca19eb3b75574621fc08557f27",
        (
            f"{_MAKERS}/modules/selfie_segmentation/selfie_segmentation.tflite?generation=1782183681393267",
            f"{_MAKERS}/selfie_segmentation.tflite?generation=1661875931201364",
        ),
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
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # some Pythons have no certificates of their own
    causes = []
    for address in model.addresses:
        try:
            with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS, context=context) as response:
                data: bytes = response.read(model.size + 1)
        except (OSError, http.client.HTTPException) as error:
            causes.append(_cause(error))
        else:
            if model.is_in(data):
                return data
            causes.append("what arrived was cut short or altered, as by a network that wants you to sign in")
    message = f"cannot download {model.name}: {'; and then '.join(dict.fromkeys(causes))}"
    raise BadInput("download-failed", message, f"try again later, or on another network; or, {OFFLINE_HINT}")


def _cause(error: Exception) -> str:
    if isinstance(error, urllib.error.HTTPError):
        error.close()
        return f"the server answered {error.code} {error.reason}"
    reason = error.reason if isinstance(error, urllib.error.URLError) else error
    if isinstance(reason, ssl.SSLCertVerificationError):
        return f"this computer does not trust the server's certificate ({reason.verify_message}); check its date"
    if isinstance(reason, socket.gaierror):
        return "the server's name was not found, so this computer is probably offline"
    if isinstance(reason, TimeoutError):
        return f"the server did not answer in {_TIMEOUT_SECONDS} seconds"
    return f"the connection failed ({reason})"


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
