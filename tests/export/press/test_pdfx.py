"""The finished files keep PDF/X's rules and the ink limit; and each check can fail."""

from io import BytesIO

import numpy as np
import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image

from tests.export.press.decks import AWKWARD_CARDS, deck
from tests.export.press.pdfx import broken_rules, contents, dictionaries, images
from tests.export.press.plates import most_ink, needs_ghostscript, plates
from tests.helpers import DECKS, MM, all_text, build

LIMITS = {"generic": 300, "drivethrucards": 240, "longpack": 280}


@pytest.fixture(scope="module")
def press_pdf(tmp_path_factory, shared_build, shipped_build):
    awkward = deck(tmp_path_factory.mktemp("press"), AWKWARD_CARDS)

    def built(name, shop):
        if name != "trial" and shop == "generic":
            return shipped_build(name) / f"{name}-press.pdf"
        source = awkward if name == "trial" else DECKS / f"{name}.yaml"
        return shared_build(source, "--only", "press", "--shop", shop) / f"{name}-press.pdf"

    return built


@pytest.mark.parametrize("shop", LIMITS)
@pytest.mark.parametrize("name", ["lab2024", "llama", "trial"])
class TestEveryPreset:
    def test_keeps_every_rule(self, press_pdf, name, shop):
        assert broken_rules(press_pdf(name, shop)) == set()

    @needs_ghostscript
    def test_keeps_the_ink_limit(self, press_pdf, name, shop):
        path = press_pdf(name, shop)
        with pikepdf.open(path) as pdf:
            different = {page.Contents.read_bytes(): number for number, page in enumerate(pdf.pages, 1)}
        assert 150 < most_ink(path, 300 if name == "trial" else 60, sorted(different.values())) <= LIMITS[shop]


@pytest.mark.parametrize("shop", LIMITS)
def test_no_pixel_of_any_picture_is_over_the_limit(press_pdf, shop):
    with pikepdf.open(press_pdf("trial", shop)) as pdf:
        jpegs = [one.read_raw_bytes() for one in images(pdf) if Name.DCTDecode in one.Filter]
        plain = [one.read_bytes() for one in images(pdf) if Name.DCTDecode not in one.Filter]
    assert jpegs and plain
    for samples in (*plain, *(Image.open(BytesIO(jpeg)).tobytes() for jpeg in jpegs)):
        assert np.frombuffer(samples, np.uint8).reshape(-1, 4).sum(axis=1).max() <= LIMITS[shop] * 255 // 100


@pytest.mark.parametrize(("shop", "bleed"), [("generic", 3), ("drivethrucards", 3.175)])
def test_the_lab_deck_has_two_trimmed_pages_a_card(press_pdf, shop, bleed):
    with pikepdf.open(press_pdf("lab2024", shop)) as pdf:
        assert len(pdf.pages) == 108
        for page in pdf.pages:
            assert [float(side) / MM for side in page.TrimBox] == pytest.approx(
                [bleed, bleed, 63.5 + bleed, 88.9 + bleed], abs=0.001
            )
            assert [float(side) / MM for side in page.BleedBox] == pytest.approx(
                [0, 0, 63.5 + 2 * bleed, 88.9 + 2 * bleed], abs=0.001
            )


def test_a_cold_and_a_warm_build_give_the_same_bytes(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_CACHE_DIR", str(tmp_path / "cache"))
    path = deck(tmp_path, AWKWARD_CARDS[2:3])
    cold, warm = ((build(path, "press") / "trial-press.pdf").read_bytes() for _ in range(2))
    assert cold == warm


def first(pdf, key):
    return next(one for one in dictionaries(pdf) if key in one)


def form(pdf):
    return contents(pdf)[-1]


def intent(pdf):
    return pdf.Root.OutputIntents[0]


def state(pdf, **entries):
    form(pdf).Resources.ExtGState = Dictionary(Spoilt=Dictionary(**entries))


def append(stream, operators):
    stream.write(stream.read_bytes() + b" " + operators)


def put(target, key, value):
    target[key] = value


def drop(target, key):
    del target[key]


SPOILERS = {
    "colour: page": lambda pdf: append(pdf.pages[0].Contents, b"1 0 0 rg"),
    "colour: form": lambda pdf: append(form(pdf), b"1 0 0 RG"),
    "colour: named space": lambda pdf: append(form(pdf), b"/DeviceRGB cs"),
    "colour: inline image": lambda pdf: append(form(pdf), b"BI /W 1 /H 1 /BPC 8 /CS /RGB ID abc EI"),
    "colour: image": lambda pdf: put(images(pdf)[0], "/ColorSpace", Name.DeviceRGB),
    "colour: ICC": lambda pdf: put(
        images(pdf)[0], "/ColorSpace", Array([Name.ICCBased, intent(pdf).DestOutputProfile])
    ),
    "colour: shading": lambda pdf: put(first(pdf, "/ShadingType"), "/ColorSpace", Name.DeviceRGB),
    "transparency: soft mask": lambda pdf: put(images(pdf)[0], "/SMask", images(pdf)[1]),
    "transparency: fill": lambda pdf: state(pdf, ca=0.5),
    "transparency: stroke": lambda pdf: state(pdf, CA=0.99),
    "transparency: blend": lambda pdf: state(pdf, BM=Name.Multiply),
    "transparency: group": lambda pdf: put(form(pdf), "/Group", Dictionary(S=Name.Transparency)),
    "transfer-curves": lambda pdf: state(pdf, TR=Name.Identity),
    "fonts": lambda pdf: drop(first(pdf, "/FontFile2"), "/FontFile2"),
    "actions": lambda pdf: put(pdf.Root, "/OpenAction", Dictionary(S=Name.Named, N=Name.Print)),
    "annotations": lambda pdf: put(pdf.pages[0].obj, "/Annots", Array([Dictionary(Subtype=Name.Text)])),
    "compression": lambda pdf: images(pdf)[0].write(b"\x80\x0b\x60\x50", filter=Name.LZWDecode),
    "identification": lambda pdf: drop(pdf.docinfo, "/GTS_PDFXVersion"),
    "info: title": lambda pdf: put(pdf.docinfo, "/Title", ""),
    "info: created": lambda pdf: drop(pdf.docinfo, "/CreationDate"),
    "info: modified": lambda pdf: drop(pdf.docinfo, "/ModDate"),
    "trapped": lambda pdf: put(pdf.docinfo, "/Trapped", Name.Unknown),
    "boxes: no trim": lambda pdf: drop(pdf.pages[1].obj, "/TrimBox"),
    "boxes: trim outside bleed": lambda pdf: put(pdf.pages[1].obj, "/BleedBox", Array([20, 20, 100, 100])),
    "boxes: bleed outside media": lambda pdf: put(pdf.pages[1].obj, "/BleedBox", Array([0, 0, 900, 900])),
    "output-intent: none": lambda pdf: drop(pdf.Root, "/OutputIntents"),
    "output-intent: two": lambda pdf: pdf.Root.OutputIntents.append(intent(pdf)),
    "output-intent: unnamed": lambda pdf: drop(intent(pdf), "/OutputConditionIdentifier"),
    "output-intent: no profile": lambda pdf: drop(intent(pdf), "/DestOutputProfile"),
    "output-profile": lambda pdf: intent(pdf).DestOutputProfile.write(b"not a profile of any kind"),
}


def spoilt(path, spoil=lambda pdf: None, **saving):
    with pikepdf.open(path) as pdf:
        spoil(pdf)
        untouched = {} if "encryption" in saving else {"stream_decode_level": pikepdf.StreamDecodeLevel.none}
        pdf.save(saved := BytesIO(), compress_streams=False, **untouched, **saving)
    return saved.getvalue()


@pytest.mark.parametrize("name", SPOILERS)
def test_each_check_fails_on_a_file_that_breaks_its_rule(press_pdf, name):
    assert broken_rules(spoilt(press_pdf("trial", "generic"), SPOILERS[name])) == {name.partition(":")[0]}


def test_the_checks_of_the_file_as_a_whole_can_fail(press_pdf):
    path = press_pdf("trial", "generic")
    assert broken_rules(spoilt(path)) == set()
    assert broken_rules(spoilt(path, min_version="1.5")) == {"version"}
    assert "encryption" in broken_rules(spoilt(path, encryption=pikepdf.Encryption(owner="shop", R=4)))
    before, _, after = path.read_bytes().rpartition(b"/ID")
    assert broken_rules(before + b"/XX" + after) == {"id"}


@needs_ghostscript
def test_the_ink_check_sees_one_heavy_speck_and_converts_nothing(press_pdf, tmp_path):
    def speck(pdf):
        append(pdf.pages[0].Contents, b"0.8 0.6 1 0.8 k 50 50 1 1 re f 0.2 0.4 0.6 0 k 0 0 20 20 re f")

    (path := tmp_path / "heavy.pdf").write_bytes(spoilt(press_pdf("trial", "generic"), speck))
    assert most_ink(path, pages=[1]) == 320
    assert plates(path, pages=[1])[0][-5, 5] == pytest.approx([20, 40, 60, 0])


def test_letters_made_of_several_glyphs_need_nothing_later_than_pdf_1_4(tmp_path):
    out = build(deck(tmp_path, ["{name: किताब}"]), "press,sheets")
    assert broken_rules(out / "trial-press.pdf") == set() and "version" in broken_rules(out / "trial-sheets.pdf")
    assert "किताब" in all_text(out / "trial-press.pdf")
