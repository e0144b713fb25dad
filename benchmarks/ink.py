"""Ink on the shipped decks' home sheets, with and without `low_ink`, by Ghostscript: python benchmarks/ink.py"""

import subprocess
import tempfile
from pathlib import Path

import deckgen


def ink(folder: Path, deck: str, low_ink: str) -> float:
    """The four inks' mean coverage, summed over the pages."""
    path = folder / "variant.yaml"
    path.write_text(f"based_on: {deck}.yaml\nprint: {{low_ink: {low_ink}}}\n", encoding="utf-8")
    sheets = deckgen.build(path, folder, only=["sheets"]).files[0]
    command = ["gs", "-q", "-r100", "-sDEVICE=ink_cov", "-o", "-", str(sheets)]
    pages = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return sum(float(share) for page in pages if "CMYK" in page for share in page.split()[:4])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("lab2024", "llama"):
            print(f"{name}: {ink(Path(scratch), name, 'yes') / ink(Path(scratch), name, 'no'):.0%} of the ink")
