"""A deck's language reaches all that a player reads, and nothing slips through in English."""

import re

import pikepdf
import pytest
import yaml
from babel.messages.pofile import read_po, write_po

import deckgen
from deckgen.base.files import LANGUAGES, Files
from deckgen.base.problems import Place, Problems, Value
from deckgen.edit.translating import english_texts
from deckgen.games import GAMES
from deckgen.model.catalogue import Catalogue
from deckgen.model.theme import Words
from deckgen.read.catalogues import read_catalogue
from tests.helpers import all_text, build, page_texts, problems, problems_in, report, run, write

GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "αβςδεφγηιϊκλμνοπθρστυώωχψζΑΒΞΔΕΦΓΗΙΪΚΛΜΝΟΠΘΡΣΤΥΩΩΧΨΖ"
)
NOT_WORDS = r"(\$\w+|\$?\{[\w-]+\})"
ONE_CARD = "title: T\ncards: [{name: Ada}]\nlanguage: it\n"
RULER = "$length mm: print at 100% (actual size).  $caption"


def made_up(text):
    return "".join(one if at % 2 else one.translate(GREEK) for at, one in enumerate(re.split(NOT_WORDS, text)))


def fill_in(path, translate):
    """As a translator's tool would."""
    with path.open("rb") as file:
        catalogue = read_po(file)
    for entry in filter(lambda entry: entry.id, catalogue):
        if (entry.context or "").startswith("forms."):
            entry.string = "the: $noun"
        elif entry.pluralizable:
            entry.string = [translate(entry.id[form > 0]) for form in range(catalogue.num_plurals)]
        else:
            entry.string = translate(entry.id)
    with path.open("wb") as file:
        write_po(file, catalogue)


def test_the_shipped_catalogues_are_complete_and_up_to_date():
    texts = english_texts([*GAMES, None])
    wanted = {(text.english, text.context) for text in texts}
    assert ("Danger Llama", "names.llama") in wanted
    for path in LANGUAGES.glob("*.po"):
        faults = Problems()
        translations = read_catalogue(path.stem, Place(path), [], Files(), faults).translations
        assert list(map(str, faults)) == []
        with path.open("rb") as file:
            entries = [entry for entry in read_po(file) if entry.id]
        assert {(entry.id, entry.context or "") for entry in entries} == wanted, f"run .ci/translations {path.stem}"
        assert len(translations) == len(entries), f"{path.name} has empty or fuzzy entries"


def test_one_catalogue_beside_the_deck_adds_a_language_and_leaves_no_english(tmp_path):
    deck = write(
        tmp_path / "d.yaml",
        """
        based_on: lab2024.yaml
        language: el
        players: 4
        wrinkles: [steal, teams, camel, blot-lord, safety-steve, {personalities: {colours: {green: miss-turn}}}]
        print: {rules_card: yes}
        """,
    )
    assert run("translate", deck).exit_code == 0
    fill_in(tmp_path / "el.po", made_up)
    for path in build(deck, "sheets,rulebook,box").glob("*.pdf"):
        text = re.sub(r"[\d,]+ x [\d,]+ x [\d,]+ mm", "", all_text(path))
        assert re.search("[α-ω]{3}", text) and re.findall(r"[A-Za-z]+", text) == [], path.name
        with pikepdf.open(path) as pdf:
            assert pdf.Root.Lang == "el"


def test_a_missing_sentence_stops_the_build_and_is_named(tmp_path):
    deck = write(tmp_path / "d.yaml", ONE_CARD)
    run("translate", deck)
    fill_in(tmp_path / "it.po", lambda text: "" if text == "fronts" else text.replace("Sheet", "Foglio"))
    (problem,) = problems_in(deck, "sheets", "missing-translation")
    assert (problem.severity, problem.line, '"fronts"' in problem.message) == ("error", 3, True)

    assert "1 of" in run("translate", deck).stdout
    write(tmp_path / "games/default/words.yaml", "sheets: {fronts: fronti}")
    assert "Foglio 1 of 1, fronti" in all_text(build(deck, "sheets") / "d-sheets.pdf")


@pytest.mark.parametrize(
    ("translation", "line", "said"),
    [
        ('"$lunghezza mm $caption"', 3, "$lunghezza"),
        ('"$length mm"', 3, "$caption"),
        ('"**$length $caption"', 3, "**"),
        ('"$length {lama} $caption"', 3, "{lama}"),
        ('"$length $caption mm', 4, "quotes"),
        (f'"$length $caption"\nmsgctxt "sheets.ruler"\nmsgid "{RULER}"\nmsgstr "$caption $length"', 6, "line 3"),
    ],
)
def test_a_mistake_in_a_catalogue_is_reported_at_its_line(tmp_path, translation, line, said):
    write(tmp_path / "it.po", f'# Mine\nmsgctxt "sheets.ruler"\nmsgid "{RULER}"\nmsgstr {translation}\n')
    (problem,) = problems_in(write(tmp_path / "d.yaml", ONE_CARD), "sheets", "bad-catalogue")
    assert (problem.place.file.name, problem.line, said in problem.message) == ("it.po", line, True)


def test_plurals_lists_and_numbers_are_the_languages(tmp_path):
    write(
        tmp_path / "rules.md",
        '{% for n in (1, 3, 12345) %}{{ ngettext("$count cat", "$count cats", n) }}; {% endfor %}{{ "abc" | listed }}',
    )
    deck = write(tmp_path / "d.yaml", ONE_CARD.replace(": it", ": pl") + "rulebook: rules.md\n")
    run("translate", deck)
    fill_in(po := tmp_path / "pl.po", lambda text: text)
    text = po.read_text("utf-8")
    for form, noun in enumerate(("kot", "koty", "kotów")):
        text = re.sub(rf'(msgstr\[{form}\] "\$count) cats?"', rf'\1 {noun}"', text)
    write(po, text)
    assert "1 kot; 3 koty; 12 345 kotów; a, b i c" in all_text(build(deck, "rulebook") / "d-rulebook.pdf")


@pytest.mark.parametrize(
    "said",
    ["e Inés", "e Hilda", "e Yves", "y Yolanda", "y hielo", "y Óscar", "u Óscar", "u 8", "u 11", "o 110", "o Inés"],
)
def test_a_spanish_list_ends_as_its_last_word_sounds(said):
    word, final = said.split()
    words = Words({f"lists.{last}": Value("", Place(LANGUAGES)) for last in ("and", "or")}, Catalogue("es"))
    assert words.listed(["Ana", "Luis", final], "or" if word in "ou" else "and") == f"Ana, Luis {said}"


def test_only_english_decks_have_english_in_their_pictures(tmp_path):
    def card(language):
        cards = "cards: [{name: Ada, picture: art/characters/gatekeeper.svg}]"
        deck = write(tmp_path / language / "d.yaml", f"title: T\n{cards}\nlanguage: {language}\n")
        return next(build(deck, "images").rglob("*[Aa]da*.png")).read_bytes()

    assert card("en") == card("en-GB") != card("de") == card("fr")


def test_a_new_deck_has_its_own_cards_in_its_language(tmp_path):
    run("translate", write(tmp_path / "a/other.yaml", "based_on: lab2024.yaml"), "--language", "el")
    fill_in(tmp_path / "a/el.po", made_up)
    assert run("new", tmp_path / "a", "--language", "el").exit_code == 0
    deck = yaml.safe_load((tmp_path / "a/deck.yaml").read_bytes())
    assert (deck["language"], deck["title"]) == ("el", made_up("Danger Llamas"))
    assert deck["subtitle"].endswith(made_up("edition"))
    assert made_up("The Emeritus") in (tmp_path / "a/characters.csv").read_text("utf-8")
    assert "there is no" in run("new", tmp_path / "b", "--language", "German").stderr


def test_long_words_break_as_the_language_has_it_and_french_keeps_its_signs(tmp_path):
    part = "{text: $text, align: left, size: 10pt, left: 6mm, width: 26mm, top: 6mm, height: 9mm}"
    write(tmp_path / "card.yaml", f"parts: {{text: {part}}}")
    for language, text, lines in [
        ("de", "Eine Spielanleitung dazu", "Eine Spielanlei-\ntung dazu"),
        ("fr", "Il nous a dit « bonjour » !", "Il nous a dit\n« bonjour » !"),
    ]:
        write(tmp_path / f"{language}.po", "")
        deck = f"title: T\nlanguage: {language}\nlayout: card.yaml\nback: none\ncards: [{{text: {text}}}]"
        press = build(write(tmp_path / "d.yaml", deck), "press") / "d-press.pdf"
        assert page_texts(press)[0].replace("\xa0", " ") == lines


CONTENTS = 'msgctxt "box.contents"\nmsgid "Contents:"\nmsgstr "Drin:"\n'


def test_a_regions_catalogue_may_be_named_as_the_deck_writes_it(tmp_path):
    write(tmp_path / "de-CH.po", CONTENTS)
    deck = write(tmp_path / "d.yaml", ONE_CARD.replace(": it", ": de-CH"))
    assert "Drin:" in all_text(build(deck, "box") / "d-box.pdf")


def test_translating_keeps_the_sentences_of_the_deck_that_it_is_based_on(tmp_path):
    write(tmp_path / "de.po", CONTENTS)
    write(tmp_path / "base.yaml", ONE_CARD.replace(": it", ": de"))
    deck = write(tmp_path / "next/d.yaml", "based_on: ../base.yaml")
    assert run("translate", deck).exit_code == 0
    assert "Drin:" in all_text(build(deck, "box") / "d-box.pdf")


@pytest.mark.parametrize(
    ("entry", "lines"),
    [
        (CONTENTS, []),
        (CONTENTS.replace('"Contents:"', '"Contents"'), [2]),
        (CONTENTS.replace('msgctxt "box.contents"\n', ""), [1]),
        ('msgid "Of another deck in this folder"\nmsgstr "Fremd"\n', []),
    ],
)
def test_a_changed_sentence_that_just_misses_ours_is_reported(tmp_path, entry, lines):
    write(tmp_path / "de.po", entry)
    found = problems_in(write(tmp_path / "d.yaml", ONE_CARD.replace(": it", ": de")), "box", "missing-translation")
    assert [(one.place.file.name, one.line) for one in found] == [("de.po", line) for line in lines]


def test_a_person_with_the_name_of_one_of_our_animals_keeps_it(tmp_path):
    people = "{kind: person, name: Fox}, {kind: person, name: Frog, picture: art/figures/frog.svg}"
    deck = write(tmp_path / "d.yaml", f"title: T\ngame: pairs\nlanguage: de\ncards: [{people}]")
    assert [person.name for person in deckgen.load(deck).people if not person.is_figure] == ["Fox", "Frosch"]


def test_a_backslash_in_a_translated_subtitle_is_only_text(tmp_path):
    write(tmp_path / "de.po", 'msgctxt "made_for.friends.subtitle"\nmsgid "$year edition"\nmsgstr "\\\\o/ $year"\n')
    assert run("new", tmp_path, "--language", "de").exit_code == 0
    assert deckgen.load(tmp_path / "deck.yaml").subtitle.startswith("\\o/ 2")


@pytest.mark.parametrize(
    ("used", "named"),
    [
        ("{{ deals[0].box }} {{ deals[0]['hand'] }}", 2),
        ("{{ say.penalty() }} {{ say.count(2, 'Karte') }}", 2),
        (
            "{{ deals[0].players }} {{ say.hand() }} {{ say.effect('llama') }}",
            0,
        ),
    ],
)
def test_english_that_a_users_template_borrows_is_translated_or_stops_the_build(tmp_path, used, named):
    write(tmp_path / "rules.md", f'{{% extends "danger-llamas.md" %}}{{% block extra %}}Dazu: {used}!{{% endblock %}}')
    deck = write(tmp_path / "d.yaml", "based_on: lab2024.yaml\nlanguage: de\nplayers: 6\nrulebook: rules.md\n")
    found = report("build", deck, "-o", tmp_path, "--only", "rulebook")
    assert (len(problems(found, "missing-translation")), found["ok"]) == (named, not named)
    if not named:
        assert re.search(r"Dazu: 6 1 Lama.* Beendet", all_text(tmp_path / "d-rulebook.pdf"))
