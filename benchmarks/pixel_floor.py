"""The pixel work that see-through pictures need, and nothing else: python pixel_floor.py FOLDER [COMMAND...]

Each step is one library call, on every core. Nothing is laid out, and no PDF or proof is made.
A command is run beside it.
"""

import hashlib
import os
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageCms

PROFILE = Path(__file__).parent.parent / "templates/profiles/ISOcoated_v2_300_bas.icc"
ON_CARD, PATCH = (644, 625), (1293, 1255)  # the lab deck's picture, at 300 and 600 dpi
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
TO_INKS = ImageCms.buildTransform(SRGB, str(PROFILE), "RGB", "CMYK")
TO_INKS.output_profile = SRGB  # Pillow would copy the large one for every picture


def jpeg(image: Image.Image) -> BytesIO:
    image.save(encoded := BytesIO(), "JPEG", quality=92, subsampling=0)
    return encoded


def prepare(path: Path) -> None:
    with Image.open(BytesIO(path.read_bytes())) as picture:
        picture.decodermaxblock = path.stat().st_size
        hashlib.sha256(picture.tobytes())  # the card's fingerprint
        shown = (0, 0, picture.width, picture.width * ON_CARD[1] / ON_CARD[0])
        small = picture.resize(ON_CARD, Image.Resampling.LANCZOS, shown)
    jpeg(small.convert("RGB"))
    zlib.compress(small.getchannel("A").tobytes(), 4)

    patch, large = Image.new("RGB", PATCH, "teal"), small.resize(PATCH, Image.Resampling.BILINEAR)
    patch.paste(large, mask=large)
    Image.open(jpeg(TO_INKS.apply(patch))).load()  # read back, to check the ink limit


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        prepared = pool.map(prepare, sorted(Path(sys.argv[1]).iterdir()))
        if command := sys.argv[2:]:
            subprocess.run(command, check=True)
        list(prepared)
