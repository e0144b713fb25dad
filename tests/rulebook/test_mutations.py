"""Whatever is typed into a template, the user gets a rulebook or a message, and never a traceback."""

from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.outputs.rulebook import plan_rulebook
from tests.rulebook.reading import job_of

PIECES = (
    *("\n", "\n\n", " ", "    ", "\t", "\r", "\0", "\ufdd4", "word", "# ", "- ", "1. ", "> ", "```", "**", "\\"),
    "שלום",
    *("|", "\n| a | b |\n|-|-:|\n", "---", "[", "](x)", "{llama}", "&#0;", "![", '](card:back "1mm x")'),
    "![](pile:9)",
    *('![](figure:seats "3mm")', '![](figure:score-track "3mm")', "![](figure:cycle)", "![](token:1)", "![]()"),
    *('![a](art/llama.svg "900mm")', "\n:::\n", "\n::: tip ", "\n::: beside\n", "\n::: small\n", "\n::: page\n"),
    *("\n::: cover\n", "\n::: back\n", "{{ title }}", "{{ cards }}", '{{ "\\ud800" }}', '{{ "\\ufdd0" }}', "{{", "%}"),
    *("{% for card in cards %}", "{% endfor %}", "{% filter reverse %}a{% endfilter %}", "{% extends 7 %}"),
)


@settings(max_examples=80)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_template_is_printed_or_refused(own, template):
    with job_of(own(template)) as job:
        files = plan_rulebook(job)
        assert job.problems.fail() or files[0].render().startswith(b"%PDF")
