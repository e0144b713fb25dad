"""Pages in the shop's order, the extras, and what the order text says of them."""

import pikepdf
import pytest

import deckgen
from tests.export.press.decks import deck
from tests.export.press.pdfx import broken_rules
from tests.helpers import MM, build, page_image, page_texts, problems, problems_in, report, run
from tests.outputs.shop.decks import game, game_with_short_rules, order_in

SHARED = ["{name: A, rear: z, count: 2}", "{name: B, rear: z}"]
VARIED = ["{name: A, rear: a, count: 2}", "{name: B, rear: b}"]
SOME = ["{name: A, rear: a}", "{name: B, back: none}", "{name: C, rear: c}"]
NONE = ["{name: A, back: none}", "{name: B, back: none}"]


def page_count(path):
    with pikepdf.open(path) as pdf:
        return len(pdf.pages)


@pytest.mark.parametrize(
    ("shop", "cards", "pages", "backs", "said"),
    [
        ("generic", VARIED, "AaAaBb", "", "front, back, front, back"),
        ("generic", SOME, "AaB-Cc", "", "blank on purpose"),
        ("generic", NONE, "AB", "", "fronts only"),
        ("drivethrucards", VARIED, "aAaAbB", "", "back, front, back, front"),
        ("drivethrucards", SOME, "aA-BcC", "", "blank on purpose"),
        ("drivethrucards", NONE, "-A-B", "", "the backs are blank"),
        ("longpack", SHARED, "AABz", "", "last page"),
        ("longpack", VARIED, "AAB", "aab", "trial-backs-press.pdf (3 pages)"),
        ("longpack", SOME, "ABC", "a-c", "blank on purpose"),
        ("longpack", NONE, "AB", "", "fronts only"),
    ],
)
def test_fronts_and_backs_stay_in_step(tmp_path, shop, cards, pages, backs, said):
    def letters(path):
        return "".join(text or "-" for text in page_texts(path)) if path.exists() else ""

    out = build(deck(tmp_path, cards), "press", "--shop", shop)
    assert (letters(out / "trial-press.pdf"), letters(out / "trial-backs-press.pdf")) == (pages, backs)
    assert said in order_in(out)
    assert all(broken_rules(path) == set() for path in out.glob("*.pdf"))


def test_crop_marks_point_at_the_trim_from_outside_the_bleed(tmp_path):
    path = build(deck(tmp_path, ["{name: A, colour: red}"], "crop_marks: yes, bleed: 5mm"), "press") / "trial-press.pdf"
    assert broken_rules(path) == set()
    with pikepdf.open(path) as pdf:
        assert [float(pdf.pages[0][box][0]) / MM for box in ("/BleedBox", "/TrimBox")] == pytest.approx([7, 12])
    page = page_image(path, dpi=254).convert("L")  # ten pixels a millimetre
    marked = [x for x in range(page.width) if page.getpixel((x, 30)) < 200]
    assert {round(x / 5) for x in marked} == {120 / 5, 755 / 5}
    assert page.getpixel((120, 65)) == 255 and page.getpixel((120, 75)) == page.getpixel((300, 300)) < 200


def test_the_order_gives_the_facts_and_no_price(tmp_path):
    order = order_in(build(deck(tmp_path, SHARED, "shop: drivethrucards"), "press"))
    facts = ["3 cards", "63.5 x 88.9 mm", "2.75 x 3.75 in", "0.125 in", "240%", "60/40/40/100", "PDF/X-1a:2003"]
    assert [fact for fact in [*facts, "(6 pages)", "same back", "Stock", "Finish"] if fact not in order] == []
    assert not set("$€£") & set(order)


@pytest.mark.parametrize(
    ("shop", "send"), [("generic", "trial-press.pdf to the printer"), ("thegamecrafter", "backs to the printer")]
)
def test_the_build_says_what_to_send(tmp_path, shop, send):
    result = run("build", deck(tmp_path, SHARED), "--shop", shop, "--only", "press,images", "-o", tmp_path / "out")
    (line,) = (line for line in result.stdout.splitlines() if line.startswith("Send "))
    assert send in line and line.count(".pdf") == (shop == "generic") and "csv" not in line


@pytest.mark.parametrize(
    ("printing", "count", "said"),
    [
        ("shop: makeplayingcards", 54, "for 55, so 1 slot is spare"),
        ("shop: makeplayingcards", 56, "for 72, so 16 slots are spare"),
        ("shop: makeplayingcards", 109, "for 126, so 17 slots are spare"),
        ("shop: makeplayingcards", 55, None),
        ("shop: thegamecrafter", 55, "for 72, so 17 slots are spare"),
        ("deck_sizes: [60, 30]", 20, "for 30, so 10 slots are spare"),
        ("shop: generic", 7, None),
    ],
)
def test_spare_slots_are_noted_once(tmp_path, printing, count, said):
    found = report(
        "build", deck(tmp_path, [f"{{name: A, count: {count}}}"], printing), "--only", "press", "-o", tmp_path
    )
    assert [said in note["message"] for note in problems(found, "spare-slots")] == ([True] if said else [])
    assert bool(said) == any(f"{word} spare" in order_in(tmp_path) for word in ("slot", "slots"))


def test_check_tells_of_spare_slots_and_of_a_deck_too_big(tmp_path):
    assert len(problems(report("check", deck(tmp_path, SHARED, "shop: thegamecrafter")), "spare-slots")) == 1
    assert problems(report("check", deck(tmp_path, SHARED, "deck_sizes: [2]")), "over-deck-size")


def test_the_rules_card_fills_the_spare_slot_but_is_not_reprinted(tmp_path):
    path = game_with_short_rules(tmp_path, "deck_sizes: [18, 55], rules_card: yes, shop_extras: yes, colour: rgb")
    out = build(path, "press")
    assert page_count(out / "game-press.pdf") == 110
    assert "55 cards (54 and a rules card) in each set" in order_in(out) and "none spare" in order_in(out)

    found = report("build", path, "--only", "press", "--cards", "*magician*", "-o", out)
    assert "17 slots are spare" in problems(found, "spare-slots")[0]["message"]
    assert [path.name for path in (out / "reprint").glob("*.pdf")] == ["game-reprint-press.pdf"]
    assert page_count(out / "reprint" / "game-reprint-press.pdf") == 2
    assert "17 slots spare" in order_in(out / "reprint") and "same as the earlier run" in order_in(out / "reprint")


def test_the_rules_card_is_among_the_images(tmp_path):
    out = build(game(tmp_path, "rules_card: yes, dpi: 72", "llama"), "images")
    assert len(list((out / "images" / "fronts").iterdir())) == 8


def test_a_rules_card_that_a_deck_cannot_have_is_reported(tmp_path):
    found = report("check", deck(tmp_path, SHARED, "rules_card: yes"))
    assert problems(found, "no-rules-card")


def test_the_a5_rulebook_never_claims_more_bleed_than_it_has(tmp_path):
    path = game(tmp_path, "shop_extras: yes, bleed: 9mm, colour: rgb", "llama", "size: 35mm x 50mm")
    assert problems(report("build", path, "--only", "press", "-o", tmp_path), "rulebook-bleed")
    cover = page_image(tmp_path / "game-rulebook-press.pdf", dpi=30)
    assert cover.getpixel((1, 1)) != (255, 255, 255) and "bleed is 4 mm" in order_in(tmp_path)


def test_the_number_of_sets_comes_from_the_flag_the_deck_or_python(tmp_path):
    path = deck(tmp_path, SHARED, "sets: 12, colour: rgb")
    assert "Number of sets: 12\n" in order_in(build(path, "press"))
    assert "Number of sets: 20\n" in order_in(build(path, "press", "--sets", "20"))
    deckgen.build(path, tmp_path / "python", only=["press"], sets=3)
    assert "Number of sets: 3\n" in order_in(tmp_path / "python")
    refused = run("build", path, "--sets", "0")
    assert refused.exit_code == 2 and "--sets" in refused.output


def test_the_game_crafter_charges_by_the_18_only_for_poker_cards(tmp_path):
    for size, notes in (("poker", 1), ("tcg", 1), ("tarot", 0), ("square", 0)):
        found = report("check", deck(tmp_path, SHARED, "shop: thegamecrafter", f"size: {size}"))
        assert len(problems(found, "spare-slots")) == notes


def test_drivethrucards_mini_is_not_ours(tmp_path):
    (warning,) = problems(report("check", deck(tmp_path, SHARED, "shop: drivethrucards", "size: mini")), "size-differs")
    assert warning["severity"] == "warning" and "size: 41.275mm x 63.5mm" in warning["hint"]
    assert not problems(
        report("check", deck(tmp_path, SHARED, "shop: drivethrucards", "size: 41.275mm x 63.5mm")), "size-differs"
    )


@pytest.mark.parametrize(
    ("wrinkles", "never"),
    [
        ("[safety-steve, blot-lord]", "2 of the 8 llamas, the 6 alpacas and the 6 camels"),
        ("[safety-steve, alpaca, blot-lord]", "2 of the 8 llamas and the 6 camels"),
        ("[alpaca, camel]", "2 of the 8 llamas"),  # the plain cards left over are the camel's rewards
    ],
)
def test_a_deck_just_over_a_size_is_told_which_cards_are_never_dealt(tmp_path, wrinkles, never):
    counts = {"llama": 8, "alpaca": 6, "camel": 6, "safety-steve": 6, "blot-lord": 6}
    cards = [f"{{kind: {kind}, count: {count}}}" for kind, count in counts.items()]
    cards += [f"{{kind: character, name: Person {number}}}" for number in range(25)]
    path = game(tmp_path, "shop: makeplayingcards", more=f"wrinkles: {wrinkles}\ncards: [{', '.join(cards)}]")
    (note,) = problems_in(path, "press", "spare-slots")
    assert note.hint.endswith(f"2 cards fewer would fit a deck of 55, and the chosen rules never deal {never}")


def test_a_deck_with_other_errors_is_still_checked_for_the_shop(tmp_path):
    cards = ["{kind: llama, photo: gone.jpg, colour: nope}", "{name: B, layout: gone.yaml}", "{kind: llama, count: x}"]
    printing = "delivers: images, rules_card: yes, shop_extras: yes, icc_profile: card.yaml, bleed: wide"
    found = report("check", deck(tmp_path, cards, printing, "game: llama"))
    assert not found["ok"] and problems(found, "bad-profile")
