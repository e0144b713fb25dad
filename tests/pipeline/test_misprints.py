"""A print that is known to be wrong stops the build, unless the deck accepts it."""

import os

import pytest

import deckgen
from deckgen.base.files import Files
from deckgen.base.problems import Problems
from deckgen.cli.report import printable
from deckgen.pipeline.result import in_order
from deckgen.pipeline.run import Request, started
from tests.helpers import all_text, problems, report, run, workbook, write

LISTED = "title: T\ncards:\n  - spreadsheet: team.csv\n"
CARD = "title: T\ncards:\n  - %s\n"
BOX = "left: 8mm, right: 8mm, top: 20mm, height: 20mm"


def hide_row_3(sheet):
    sheet.row_dimensions[3].hidden = True


def saved(folder, deck, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return write(folder / "deck.yaml", deck)


def faults(deck):
    """The errors and warnings of its cards, without the time that laying out the outputs takes."""
    with started(Request(deck), Files(), found := Problems()) as job:
        assert job.deck.is_complete
        return [problem for problem in in_order(found, job.deck) if problem.severity != "note"]


def accept(deck, hint):
    """Adds the lines of the hint, as a terminal shows them."""
    deck.write_text(deck.read_text("utf-8") + printable(hint).partition("\n")[2] + "\n", "utf-8")


def listed(text):
    return LISTED, {"team.csv": text}


def in_workbook(rows, change=lambda sheet: None):
    return LISTED.replace("csv", "xlsx"), {"team.xlsx": workbook(rows, change)}


def laid_out(parts, card="{name: Ana}"):
    return "layout: own.yaml\n" + CARD % card, {"own.yaml": f"background: white\nparts:\n{parts}\n"}


def named(*names):
    return listed("name\n" + "\n".join(names))


MISPRINTS = [
    *[("garbled-text", named(name)) for name in ("Zofia ??cka", "?ukasz", "Micha? Nowak", "?? ???", "??", "JÃ¼rgen")],
    *[("garbled-text", named(name)) for name in ("J√ºrgen", "JĂĽrgen", "Ã–mer", "ÃƒÂ©mile")],
    ("garbled-text", listed("name,text\nAna,Born in ?ód? and proud")),
    ("garbled-text", in_workbook([["Name", "Text"], ["Ana", "Itâ€™s late"]])),
    ("garbled-text", ("title: CafÃ© quiz\ncards: [{name: Ana}]\n", {})),
    ("garbled-text", laid_out(f"  a: {{text: RenÃ©e $name, {BOX}}}")),
    *[("camera-name", named(name)) for name in ("IMG_9921", "_DSC0042", "20240503_101112", "FullSizeRender", "a.jpg")],
    ("placeholder-name", named("New card")),
    ("guessed-encoding", listed("name\nŁukasz Wałęsa\nMałgorzata".encode("cp1250"))),
    ("unnamed-column", listed("name,text\nAna,Works hard, mostly\nBo,Hi")),
    ("unnamed-column", listed("name;text\nAna;Tea;then cake\nBo;Hi")),
    ("unnamed-column", listed("name,text,\nAna,Works hard, Mostly\nBo,Hi,")),
    ("split-cell", listed("name,text,notes\nAna,Works hard, mostly\nBo,Hi,new")),
    ("stray-quote", listed('name,text\nAna,"Works hard\nBo,Hi')),
    ("cell-markup", listed("name,text\nAna,<u>Works</u>")),
    ("cell-markup", listed("name,text\nAna,Works\\nhard")),
    *[("unused-count", listed(f"name,{header}\nAna,2\nBo,3")) for header in ("How many?", "Number of cards")],
    ("unused-field", listed("name,txet\nAna,Hi")),
    ("unused-field", (CARD % "{name: Ana, txet: Hi}", {})),
    ("unused-field", (CARD % "{name: Ana, qty: 2}", {})),
    ("nameless-cards", listed("Colleague,text\nAna Ruiz,Hi\nBo Lind,Ho")),
    ("hidden-rows", in_workbook([["Name"], ["Ana"], ["Bo"]], hide_row_3)),
    ("merged-cells", in_workbook([["Name", "Text"], ["Ana", "a"], [None, "b"]], lambda one: one.merge_cells("A2:A3"))),
    ("yaml-slip", (CARD % "name: Ana\n    text: Always #winning", {})),
    ("yaml-slip", (CARD % "name: Ana\n    text: &more tea", {})),
    ("yaml-slip", (CARD % "{name: Null, text: Hi}", {})),
    ("yaml-slip", (CARD % '{name: $n, for_each: {n: "1, 2"}}', {})),
    ("unknown-group", ("groups: {Staff: red}\n" + CARD % "{name: Ana, group: Staf}", {})),
    ("unknown-icon", (CARD % '{name: Ana, text: "Take a {lama}"}', {})),
    ("unpaired-stars", (CARD % "{name: Ana, text: A **slip}", {})),
    ("unknown-field", laid_out(f"  a: {{text: $name $txet, {BOX}}}", "{name: Ana, text: Hi}")),
    ("low-contrast", laid_out(f"  a: {{text: $name, colour: white, {BOX}}}")),
    ("text-hidden", laid_out(f"  a: {{text: $name, {BOX}}}\n  b: {{shape: rectangle, fill: red, {BOX}}}")),
    ("blank-card", ("layout: full-picture\n" + CARD % "{name: Ana}", {})),
    ("unused-template", (CARD % "{name: Ana}", {"games/default/words.yml": "box: {blurb: Hi}"})),
]


@pytest.mark.parametrize(("code", "case"), MISPRINTS, ids=[code for code, _ in MISPRINTS])
def test_a_misprint_is_an_error_that_the_lines_of_its_hint_accept(tmp_path, code, case):
    deck = saved(tmp_path, *case)
    (error,) = [problem for problem in faults(deck) if problem.severity == "error"]
    assert error.code == code and error.advice
    accept(deck, error.hint)
    assert [problem for problem in faults(deck) if problem.severity == "error" or problem.code == code] == []


@pytest.mark.parametrize(
    "case",
    [
        named("Who?", "João", "Really??", "SÃO PAULO", "R2D2", "“IRMÃ”", "„Tomáš“", "Coffee? Tea", "?", "Image 2"),
        listed("name,text\nAna,Who? Me?! See example.org/?q=a\nBo,???\nCy,« Un CAFÉ\xa0! »"),
        (CARD % '{name: "???", text: "2**8"}', {}),
        listed("name,text,count,notes\nAna,Hi,1,JÃ¼rgen\n?ukasz,<u>Ho</u>,0,"),  # neither is printed
        listed('name,role,text\nAna, boss, likes tea\nBo,Cook,"Tea, then cake"\nCy,Cook, Likes cake'),
        in_workbook([["Name", "Count"], ["Ana", 1], ["Bo", 0]], hide_row_3),
    ],
)
def test_what_only_looks_like_a_misprint_is_left_alone(tmp_path, case):
    assert faults(saved(tmp_path, *case)) == []


@pytest.mark.parametrize(
    "case",
    [
        listed("name,Age\nAna,31\nBo,45"),
        listed("name,text\nAna,Hi,a@example.org\nBo,Ho,b@example.org\nCy,Ha,c@example.org"),
        listed('name,text\nAna,"Hello" she said'),
        listed("name,text\nAna,See C:\\notes"),
        in_workbook([["Name", "Text"], ["Ana", "Hi", "ask her"]]),
        (CARD % "{name: Ana, cost: 2}", {}),
        (CARD % "{count: 5}", {}),
        laid_out(f"  a: {{text: $name, colour: yellow, {BOX}}}"),
    ],
)
def test_what_may_well_be_meant_stays_a_warning(tmp_path, case):
    assert [problem.severity for problem in faults(saved(tmp_path, *case))] == ["warning"]


def test_a_reprint_with_another_back_is_accepted_by_the_lines_of_its_hint(tmp_path):
    text = "title: T\nback: back.yaml\ncards: [{name: Ana}, {name: Bo}]\n"
    deck = saved(tmp_path, text, {"back.yaml": "background: teal"})
    command = ("build", deck, "--only", "sheets", "-o", tmp_path / "out")
    assert report(*command)["ok"]
    write(tmp_path / "back.yaml", "background: red")
    (error,) = problems(report(*command, "--cards", "ana"))
    assert (error["severity"], error["code"]) == ("error", "back-changed")
    accept(deck, error["hint"])
    assert not problems(report(*command, "--cards", "ana"))
    assert "Ana" in all_text(tmp_path / "out/reprint" / f"{tmp_path.name}-reprint-sheets.pdf")


def test_accepting_one_misprint_accepts_no_other(tmp_path):
    deck = saved(tmp_path, *listed("name,text\nAna,CafÃ©\nBo,CafÃ©"))
    accept(deck, faults(deck)[0].hint)
    (error,) = faults(deck)
    assert error.card == "Bo"
    accept(deck, error.hint)  # under the same "accept:"
    write(tmp_path / "team.csv", "name,text\nCy,New\nBo,CafÃ© again\nAna,CafÃ© MÃ¼ller")
    assert [error.card for error in faults(deck)] == ["Ana"]


@pytest.mark.parametrize("entry", ["camera-name", "{problem: camera-name}", "{problem: camera-name, crad: Ana}"])
def test_nothing_is_accepted_wholesale(tmp_path, entry):
    deck = write(tmp_path / "deck.yaml", CARD % "name: IMG_9921" + f"accept: [{entry}]")
    assert [(error.severity, error.code) for error in faults(deck)] == [
        ("error", "camera-name"),
        ("error", "wrong-shape"),
    ]


def test_a_newer_workbook_stops_the_build_each_time_that_it_differs(tmp_path):
    deck, copy = saved(tmp_path, *named("Ana")), tmp_path / "team.xlsx"
    os.utime(tmp_path / "team.csv", (0, 1_000_000))
    copy.write_bytes(workbook([["name"], ["Ana"]]))
    assert faults(deck) == []
    copy.write_bytes(workbook([["name"], ["Anna"]]))
    os.utime(copy, (0, 1_000_020))
    accept(deck, faults(deck)[0].hint)
    assert faults(deck) == []
    os.utime(copy, (0, 3_000_000))
    assert [(error.severity, error.code) for error in faults(deck)] == [("error", "newer-copy")]


def test_only_the_proof_is_written_until_it_is_accepted(tmp_path):
    deck, out = saved(tmp_path, *named("IMG_9921")), tmp_path / "out"
    assert run("check", deck).exit_code == 1
    for only in ("press", "sheets", "press,proof"):
        refused = run("build", deck, "-o", out, "--only", only)
        assert refused.exit_code == 1 and "--only proof" in refused.output and not out.exists()
    loaded = deckgen.load(deck)
    with pytest.raises(deckgen.DeckError, match="IMG_9921"):
        deckgen.build(loaded, out, only=["press"])

    proofed = report("build", deck, "-o", out, "--only", "proof")
    (error,) = problems(proofed)
    assert proofed["ok"] and error["severity"] == "error" and list(out.glob("*-proof.png"))
    accept(deck, error["hint"])
    assert run("build", deck, "-o", out, "--only", "press", "--strict").exit_code == 0
    assert "IMG_9921" in all_text(next(out.glob("*-press.pdf")))


def test_a_game_with_a_misprint_is_still_checked_and_played(tmp_path):
    deck = write(tmp_path / "deck.yaml", "based_on: lab2024\nsubtitle: Always #winning\n")
    assert run("playtest", deck, "--games", "2", "--players", "4").exit_code == 0
    write(deck, deck.read_text() + "players: 3-30\n")
    assert {"yaml-slip", "not-enough-llamas"} <= {error.code for error in faults(deck) if error.severity == "error"}


def test_a_list_in_a_doubtful_encoding_is_not_copied_into_a_new_deck(tmp_path):
    (tmp_path / "form.csv").write_bytes("Name\nÍñigo\nPeña".encode("cp1252"))
    refused = run("new", tmp_path / "lab", "--list", tmp_path / "form.csv")
    assert refused.exit_code == 1 and "CSV UTF-8" in refused.output and not (tmp_path / "lab").exists()
