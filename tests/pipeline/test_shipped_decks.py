import json
import subprocess
import sys
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from PIL import Image

from tests.helpers import DECKS, MM


def test_a_build_makes_every_default_file_and_says_which_goes_to_the_printer(shipped_build):
    endings = [
        "press.pdf",
        "order.txt",
        "sheets.pdf",
        "rulebook.pdf",
        "booklet.pdf",
        "leaflet.pdf",
        "box.pdf",
        "proof.png",
    ]
    for deck, extra in (("lab2024", []), ("llama", ["tokens.pdf"])):
        folder = shipped_build(deck)
        said = (folder.parent / "said.txt").read_text("utf-8")
        names = {f"{deck}-{ending}" for ending in endings + extra}
        assert {path.name for path in folder.iterdir()} == names | {"manifest.json"}
        assert all(name in said for name in names)
        assert f"Send {Path('out', deck)}-press.pdf" in said
    with Image.open(shipped_build("lab2024") / "lab2024-proof.png") as proof:
        assert proof.width > 3000 and len(proof.reduce(8).getcolors(10**6)) > 1000


def test_the_lab_deck_has_108_press_pages_and_12_a4_sides(shipped_build):
    with pikepdf.open(shipped_build("lab2024") / "lab2024-press.pdf") as pdf:
        assert len(pdf.pages) == 108
        for page in pdf.pages:
            assert [float(side) / MM for side in page.TrimBox] == pytest.approx([3, 3, 66.5, 91.9], abs=0.001)
            assert [float(side) / MM for side in page.BleedBox] == pytest.approx([0, 0, 69.5, 94.9], abs=0.001)
    with pikepdf.open(shipped_build("lab2024") / "lab2024-sheets.pdf") as pdf:
        assert [[round(float(side) / MM) for side in page.MediaBox] for page in pdf.pages] == [[0, 0, 210, 297]] * 12


def test_every_pdf_is_sound_with_every_font_embedded(shipped_build):
    for path in [*shipped_build("lab2024").glob("*.pdf"), *shipped_build("llama").glob("*.pdf")]:
        with pikepdf.open(path) as pdf:
            assert not pdf.check_pdf_syntax(), path
            fonts = [one for one in pdf.objects if isinstance(one, pikepdf.Dictionary) and one.get("/Type") == "/Font"]
            embedded = [font.DescendantFonts[0] if font.Subtype == "/Type0" else font for font in fonts]
            assert embedded and all(font.FontDescriptor.FontFile2.read_bytes() for font in embedded), path


def test_the_token_sheets_hold_70_tokens_on_both_sides(shipped_build):
    with pypdfium2.PdfDocument(shipped_build("llama") / "llama-tokens.pdf") as pdf:
        sides = [[], []]
        for index, page in enumerate(pdf):
            sides[index % 2] += page.get_textpage().get_text_range().partition("50 mm")[0].split()
    assert [("".join(side).count("10"), "".join(side).count("1")) for side in sides] == [(20, 70)] * 2


def test_the_manifest_lists_each_card_and_file(shipped_build):
    manifest = json.loads((shipped_build("lab2024") / "manifest.json").read_text("utf-8"))
    assert sum(card["count"] for card in manifest["cards"]) == 54
    assert (
        len({card["identity"] for card in manifest["cards"]}) == len({card["hash"] for card in manifest["cards"]}) == 29
    )
    assert len(manifest["files"]) == 8 and manifest["settings"]["size"] == [63.5, 88.9]


def test_another_process_with_an_empty_cache_gives_the_same_bytes(shipped_build, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_CACHE_DIR", str(tmp_path / "cache"))
    subprocess.run([sys.executable, "-m", "deckgen", "build", DECKS / "lab2024.yaml"], cwd=tmp_path, check=True)
    for path in shipped_build("lab2024").iterdir():
        assert (tmp_path / "output/lab2024" / path.name).read_bytes() == path.read_bytes(), path.name
