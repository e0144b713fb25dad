"""Writing your own rulebook."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pdfplumber
import pytest
from PIL import Image

from deckgen.base import limits
from tests.helpers import MM, ROOT, build, problems, report, write
from tests.rulebook.reading import faults_in, words_of

AWKWARD = ["{{ 7*7 }}", "# x", "a | b", "<b>", "![](x)", "R&D &amp;", "::: page", "1. a", "---", "[a](b)", "`c` \\"]


def test_values_stay_text_wherever_they_are_put(own):
    template = """
        {% macro shown(card) %}**{{ card.name }}**{% endmacro %}
        {% for card in cards %}
        {{ card.name }}

        | Name | Again |
        |---|---|
        | {{ card.name }} | {{ shown(card) }} |

        {% endfor %}
    """
    cards = ", ".join(f"{{name: '{name}'}}" for name in AWKWARD)
    text = words_of(own(template, f"title: Quiz\ncards: [{cards}]"))
    for name in AWKWARD:
        assert f"Name Again {name} {name}" in text
        assert f" {text}".count(f" {name}") == 3


def test_card_markup_in_a_value_shows_as_on_the_card(own):
    deck = own("{{ cards[0].text }}", "title: Quiz\ncards: [{name: A, text: 'A **big** {llama} at 2*3*4'}]")
    assert "A big at 2*3*4" in words_of(deck)


def test_names_in_other_scripts_are_set(own):
    assert not faults_in(own("# {{ title }}\n\nשלום नमस्ते Ελένη", "title: ليلى\ncards: [{name: A}]"))


def test_every_kind_of_markdown_is_printed(own, tmp_path):
    deck = own(
        """
        # One
        ###### Six
        A [link](https://example.org "why"), `code` and <https://example.net>.

        7. seventh
           - inner
        8. eighth

        > quoted

            indented

        ---
        before ![caption](<my photo.png> "20mm label") after

        ::: tip Title
        ![card](<card:round one>) ![](pile:2)
        :::
        {% for card in cards %}
        - {{ card.count }} of {{ card.name }}{% if card.power %}!{% endif %}
        - next
        {% endfor %}
        """
    )
    Image.new("RGB", (400, 300), "red").save(tmp_path / "quiz" / "my photo.png")
    assert not faults_in(deck)
    text = words_of(deck)
    wanted = "One Six A link (https://example.org, why), code and https://example.net. 7 seventh inner 8 eighth quoted"
    assert f"{wanted} indented before label caption after Title" in text
    assert "2 of Round one next" in text


def test_long_tables_and_lists_lose_nothing_at_page_breaks(own):
    template = """
        | Number | Words |
        |---|---|
        {% for n in range(90) %}
        | r{{ n }}r | {{ "many words " * (700 if n == 40 else 1) }} |
        {% endfor %}

        ::: note
        {% for n in range(90) %}
        1. i{{ n }}i
        {% endfor %}
        :::
    """
    text = words_of(own(template))
    assert re.findall(r"\b[ri](\d+)[ri]\b", text) == [str(n) for n in range(90)] * 2
    assert text.count("many") == 789
    assert text.count("Number Words") > 3


@pytest.mark.parametrize(
    ("mistake", "code", "words"),
    [
        ("{{ titel }}", "bad-template", 'did you mean "title"'),
        ("{{ cards[0].nmae }}", "bad-template", 'did you mean "name"'),
        ("{{ title | uper }}", "bad-template", 'did you mean "upper"'),
        ("{{ title ", "bad-template", "}}"),
        ("{{ 1 / 0 }}", "bad-template", "zero"),
        ("{{ title.__class__.__mro__ }}", "bad-template", "may not"),
        ("{{ '{0}'.format(title) }}", "bad-template", "may not"),
        ('{% include "nowhere.md" %}', "missing-file", "nowhere.md"),
        ('{% include "../secret.md" %}', "outside-folder", "secret.md"),
        ("![](../secret.md)", "outside-folder", "secret.md"),
        ("![](nowhere.png)", "missing-file", "nowhere.png"),
        ("![](https://example.org/a.png)", "missing-file", "network"),
        ("![](card:round-won)", "unknown-card", "Round one"),
        ("![](figure:qr)", "no-link", "link"),
        ("::: tpi\n:::", "bad-markdown", 'did you mean "tip"'),
        ("::: tip", "bad-markdown", "never closed"),
        ("# ![](card:back)", "bad-markdown", "heading"),
        ("a<br>b", "unsupported-markdown", "HTML"),
        ("[^1]: aside", "unsupported-markdown", "footnote"),
        ("{lama}", "unknown-icon", "llama"),
        ("\U0010fff0", "missing-glyph", "U+10FFF0"),
        ("::: back\n" + "words\n\n" * 90 + ":::", "text-overflow", "back cover"),
        ("> " * 30 + "deep", "bad-markdown", "nested"),
    ],
)
def test_a_mistake_gives_the_templates_file_and_line(own, tmp_path, mistake, code, words):
    write(tmp_path / "secret.md", "secret")
    (fault,) = faults_in(own("{% for n in range(3) %}\nLine {{ n }}\n\n{% endfor %}\n" + mistake))
    assert (fault.code, fault.place.file.name, fault.line) == (code, "rules.md", 5)
    assert words in str(fault)


def test_check_finds_a_cell_that_markdown_would_drop_in_an_included_file(own, tmp_path):
    write(tmp_path / "quiz" / "parts" / "table.md", "| a |\n|---|\n| 1 | lost |\n")
    (fault,) = problems(report("check", own('Hello\n\n{% include "parts/table.md" %}')))
    assert (fault["file"].endswith("table.md"), fault["line"]) == (True, 3)


def test_a_link_cannot_lead_out_of_the_folder(own, tmp_path):
    deck = own('{% include "link.md" %}')
    with suppress(OSError):
        (deck.parent / "link.md").symlink_to(write(tmp_path / "secret.md", "secret"))
    if not (deck.parent / "link.md").is_symlink():  # Wine makes none, and does not say so
        pytest.skip("this system does not allow links")
    assert [fault.code for fault in faults_in(deck)] == ["outside-folder"]


def test_extending_a_built_in_rulebook(game, tmp_path):
    template = """
        {% extends "danger-llamas.md" %}
        {% block strategy %}{% endblock %}
        {% block credits %}{{ super() }}
        Thanks to {{ cards | length }} kinds of card.
        {% endblock %}
    """
    write(tmp_path / "danger-llamas.md", template)
    text = words_of(game("rulebook: danger-llamas.md"))
    assert "consulted. Thanks to 9 kinds of card." in text
    assert "How not to get spat on" not in text


def test_what_an_extension_would_silently_lose_is_an_error(game, tmp_path):
    write(tmp_path / "mine.md", '{% extends "danger-llamas.md" %}\n\nStray.\n{% block stratgy %}Hi{% endblock %}')
    faults = [fault for fault in faults_in(game("rulebook: mine.md")) if fault.severity == "error"]
    assert [fault.line for fault in faults] == [3, 4]
    assert "strategy" in faults[1].hint


def test_an_extension_waits_for_the_rules_to_be_mended(game, tmp_path):
    write(tmp_path / "mine.md", '{% extends "danger-llamas.md" %}')
    assert not [fault for fault in faults_in(game("rulebook: mine.md\nplayers: 13")) if fault.file.endswith(".md")]


def test_extending_another_games_rulebook_says_so(own):
    (fault,) = faults_in(own('{% extends "llama.md" %}'))
    assert "game: llama" in fault.hint


@pytest.mark.parametrize(
    "template",
    [
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% macro f(n) %}{% if n %}{% set _ = f(n - 1) %}{% set _ = f(n - 1) %}{% endif %}{% endmacro %}{{ f(60) }}",
        "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}",
        '{% include "rules.md" %}',
        "{{ 9 ** (9 ** 9) }}",
        "{{ 'x' * 99999 }}",
        "{{ 'x' * 10 ** 10 }}",
        "{{ [[1] * 9999] * 9999 }}",
        "{{ 'x' | center(10 ** 10) }}",
        "{{ 'x'.ljust(10 ** 10) }}",
        "{{ '%9999999999s' % 'x' }}",
        "{{ '%*s' | format(10 ** 10, 'x') }}",
        "{{ ('x' * 99999).replace('x', 'y' * 99999) }}",
        "{{ range(99999) | join('x' * 99999) }}",
        "{% set n = namespace(s='x') %}{% for _ in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
        "{% set n = namespace(s=[]) %}{% for _ in range(99) %}{% set n.s = [n.s, n.s] %}{% endfor %}{{ n.s }}",
        "{% set n = namespace(s=3) %}{% for _ in range(99) %}{% set n.s = n.s * n.s %}{% endfor %}",
        "{% set s %}{% for _ in range(99999) %}{{ 'x' * 99999 }}{% endfor %}{% endset %}",
        "{% for _ in range(99999) %}ten letter{% endfor %}",
        "{% for _ in range(999) %}\nx\n::: page\n{% endfor %}",
    ],
)
def test_a_runaway_template_is_refused_on_any_thread(own, monkeypatch, template):
    monkeypatch.setattr(limits, "TEMPLATE_SECONDS", 0.2)
    with ThreadPoolExecutor(1) as pool:
        (fault,) = pool.submit(faults_in, own(template)).result()
    assert (fault.severity, fault.place.file.name, fault.line) == ("error", "rules.md", 1)


def test_the_manuals_templates_work_and_it_names_every_block(game, tmp_path):
    manual = (ROOT / "docs" / "rulebooks.md").read_text(encoding="utf-8")
    for template in re.findall(r"```jinja\n(.*?)```", manual, re.DOTALL):
        write(tmp_path / "rules.md", template)
        assert not [fault for fault in faults_in(game("rulebook: rules.md")) if fault.file.endswith(".md")]
    for name in ("danger-llamas", "llama"):
        built_in = (ROOT / "templates" / "games" / name / "rulebook.md").read_text(encoding="utf-8")
        assert all(f"`{block}`" in manual for block in re.findall(r"{% block (\w+)", built_in))


def test_a_large_number_or_a_long_text_is_fine_where_little_is_made(own):
    template = """
        {% set long = "word " * 20000 %}
        {{ title | truncate(1200) }} {{ long | truncate(1200) | length }} {{ title.split(" ", 5000) | length }}
        {{ range(3000) | batch(2000) | length }} {{ title | center(1200) | trim }} {{ title | replace("z", "p", 5000) }}
        {{ long | replace("absent", "x" * 900) | length }}
    """
    assert "Quiz 1197 1 2 Quiz Quip 100000" in words_of(own(template))


@pytest.mark.parametrize(
    "call",
    [
        "title | center(10 ** 9)",
        "title | indent(10 ** 9, true)",
        "[1] | batch(10 ** 9, 0)",
        "[1] | slice(10 ** 9)",
        "1 | round(10 ** 9, 'ceil')",
        "long | replace('a', long)",
        "long | replace(new=long, old='')",
        "long.replace('a', long)",
        "long | join(long)",
        "long.join(long)",
    ],
)
def test_one_call_cannot_make_too_much(own, call):
    (fault,) = faults_in(own('{% set long = "a" * 90000 %}{{ ' + call + " }}"))
    assert fault.code == "too-large"


def test_pictures_come_from_anywhere_in_the_decks_folder_and_small_ones_stay_small(tmp_path):
    deck = write(tmp_path / "quiz/quiz.yaml", "title: Quiz\ncards: [{name: One}]\nrulebook: text/rules.md\n")
    icon = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><text y="20">A</text></svg>'
    write(tmp_path / "quiz/img/icon.svg", icon)
    Image.new("RGB", (72, 72), "red").save(tmp_path / "quiz/img/logo.pdf")
    for name in ("quiz/img/a.png", "b.png"):
        Image.new("RGB", (200, 200), "red").save(tmp_path / name)
    write(tmp_path / "quiz/text/rules.md", "![](../img/a.png)\n\n![](../img/icon.svg)\n\n![](../img/logo.pdf)")
    with pdfplumber.open(build(deck, "rulebook") / "quiz-rulebook.pdf") as pdf:
        assert [round(image["width"] / MM) for image in pdf.pages[0].images] == [25, 12, 25]
    write(tmp_path / "quiz/text/rules.md", "![](../../b.png)")
    assert [fault.code for fault in faults_in(deck)] == ["outside-folder"]
