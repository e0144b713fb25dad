"""The history of edits, while other programs save the same files and the preview is restarted."""

import csv
import json
import shutil
import tempfile
from contextlib import closing
from functools import partial
from io import StringIO
from itertools import count
from pathlib import Path

import pytest
import yaml
from hypothesis import Phase
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from deckgen.edit import cards, history, settings
from deckgen.edit.change import Change
from deckgen.preview.live import LiveDeck
from tests.helpers import run
from tests.preview.client import GAME, LISTED, QUIZ, save, text_of

# No layout prints a badge, and deckgen does not go by it, so the test can tell who is who.
ROWS = "Badge,Name,Role,Text\n" + "".join(
    f"{name[0]},{name},Chemist,{name} joke\n" for name in ("Ana", "Bo", "Cy", "Di")
)
ANY = st.integers(0, 11)
FIELDS = st.sampled_from(["name", "role", "text"])


class TwoPrograms(RuleBasedStateMachine):
    """The page and a spreadsheet program, on one deck. Every typed value is a new one."""

    def __init__(self):
        super().__init__()
        folder = Path(tempfile.mkdtemp())
        self.deck, self.list = folder / "deck.yaml", folder / "a.csv"
        save(self.deck, "back: none\n" + LISTED.format("a.csv"))
        save(self.list, ROWS)
        self.live, self.numbers = LiveDeck(self.deck), count()
        self.copies = [self.files()]
        self.typed = {}  # by badge and field: what must not be lost
        self.undos, self.redos = [], []  # for each step: what was typed, the files, and the number of outside saves
        self.outside_saves = 0
        self.their_cells = []  # those that the other program last opened

    def teardown(self):
        self.live.close()
        shutil.rmtree(self.deck.parent)

    def files(self):
        return text_of(self.deck), text_of(self.list)

    def rows(self, text=None):
        rows = csv.DictReader(StringIO(text or self.files()[1]))
        return [{name.lower(): cell for name, cell in row.items()} for row in rows]

    def values(self):
        cells = {(row["badge"], field): cell for row in self.rows() for field, cell in row.items()}
        return cells | {("deck", "subtitle"): yaml.safe_load(self.files()[0]).get("subtitle")}

    def moment(self):
        return dict(self.typed), self.files(), self.outside_saves

    def page_does(self, act, target=None, text=None):
        self.undos.append(self.moment())
        self.redos = []
        act()
        if target:
            self.typed[target] = text
        self.copies.append(self.files())

    def outside_saves_rows(self, rows):
        text = StringIO()
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows([ROWS.split()[0].split(","), *(row.values() for row in rows)])
        self.outside_saves_file(self.list, text.getvalue())

    def outside_saves_file(self, path, text):
        save(path, text)
        self.outside_saves += 1
        undo = self.live.now.undo
        if self.live.refresh().undo != undo:  # a rewording, which one more Undo takes back
            reworded = [entry.after for entry in self.live.now.undo.entries]
            assert path == self.list and set(reworded) <= set(self.their_cells) and not self.redos
            self.undos.append((self.typed, None, -1))
            self.typed = {target: text for target, text in self.typed.items() if text not in reworded}

    @rule(at=ANY, field=FIELDS)
    def type_on_a_card(self, at, field):
        at, text = at % len(self.rows()), f"Mine {next(self.numbers)}"
        edit = partial(cards.set_field, index=at, field=field, typed=text)
        self.page_does(lambda: self.live.edit(edit, in_place=True), (self.rows()[at]["badge"], field), text)

    @rule()
    def type_a_setting(self):
        text = f"Mine {next(self.numbers)}"
        edit = partial(settings.set_setting, name="subtitle", typed=text)
        self.page_does(lambda: self.live.edit(edit, in_place=True), ("deck", "subtitle"), text)

    @precondition(lambda self: len(self.rows()) > 2)
    @rule(at=ANY)
    def remove_a_card(self, at):
        at = at % len(self.rows())
        badge = self.rows()[at]["badge"]
        self.page_does(lambda: self.live.edit(lambda draft: cards.remove_cards(draft, [at])))
        self.typed = {target: text for target, text in self.typed.items() if target[0] != badge}

    @rule(at=ANY, field=FIELDS, copy=st.none() | ANY)
    def change_a_cell_outside(self, at, field, copy):
        rows = self.rows(None if copy is None else self.copies[copy % len(self.copies)][1])
        self.their_cells = [cell for row in rows for cell in row.values()]
        rows[at % len(rows)][field] = f"Theirs {next(self.numbers)}"
        self.outside_saves_rows(rows)

    @rule(field=FIELDS, reverse=st.booleans())
    def sort_outside(self, field, reverse):
        self.outside_saves_rows(sorted(self.rows(), key=lambda row: row[field], reverse=reverse))

    @rule(at=ANY, which=st.sampled_from([0, 1, 1]))
    def save_an_older_copy(self, at, which):
        self.outside_saves_file((self.deck, self.list)[which], self.copies[at % len(self.copies)][which])

    @precondition(lambda self: self.live.now.lost and len(self.rows()) > 3)
    @rule()
    def put_them_back(self):
        self.page_does(lambda: self.live.settle_lost([one.entry.target for one in self.live.now.lost], True))
        assert not self.live.now.lost
        assert self.typed.items() <= self.values().items()

    @precondition(lambda self: self.undos)
    @rule()
    def undo(self):
        self.take_back("undo", self.undos, self.redos)

    @precondition(lambda self: self.redos)
    @rule()
    def redo(self):
        self.take_back("redo", self.redos, self.undos)

    def take_back(self, direction, steps, opposite):
        opposite.append(self.moment())
        self.typed, files, outside_saves = steps.pop()
        before = self.values()
        self.live.take_back(direction)
        if outside_saves == self.outside_saves:
            assert self.files() == files
        else:
            self.outside_saves += 1  # nor need the way back give the same bytes
        after = self.values()
        for target, text in before.items():
            if text and text.startswith("Theirs") and after.get(target, text) != text:
                assert after[target].startswith("Mine"), "only an edit of the page's may replace theirs"

    @rule()
    def restart(self):
        before = self.live.now
        self.live.close()
        self.live = LiveDeck(self.deck)
        assert (self.live.now.lost, self.live.now.undo) == (before.lost, before.undo)

    @invariant()
    def whatever_was_typed_is_on_its_card_or_on_offer(self):
        offered, values = json.dumps([one.entry.after for one in self.live.now.lost]), self.values()
        for target, text in self.typed.items():
            assert values.get(target) == text or f'"{text}"' in offered
        badges = [row["badge"] for row in self.rows()]
        assert len(set(badges)) == len(badges)


TestTwoPrograms = TwoPrograms.TestCase
TestTwoPrograms.settings = hypothesis_settings(max_examples=8, stateful_step_count=25, phases=[Phase.generate])


def test_typing_on_a_removed_card_that_came_back_is_not_lost():
    both = TwoPrograms()
    both.remove_a_card(at=0)
    both.save_an_older_copy(at=0, which=1)
    both.type_on_a_card(at=0, field="text")
    both.save_an_older_copy(at=0, which=1)
    both.teardown()
    assert [one.entry.after for one in both.live.now.lost] == ["Mine 0"]


@pytest.mark.parametrize(("copy", "asks"), [(None, False), (1, True), (0, True)])
def test_rewording_asks_unless_their_copy_is_known_to_have_had_the_value_and_undo_brings_it_back(copy, asks):
    both = TwoPrograms()
    both.type_on_a_card(at=0, field="text")
    both.type_on_a_card(at=1, field="text")
    both.restart()
    both.change_a_cell_outside(at=0, field="text", copy=copy)
    assert ("Mine 0" in [one.entry.after for one in both.live.now.lost]) == asks
    both.restart()
    both.undo()
    assert both.rows()[0]["text"] == ("Theirs 2" if asks else "Mine 0")
    both.teardown()


@pytest.mark.parametrize("at", [0, 1, 2])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Name,Shoe size,Text\nAna,5,Tea\nBo,9,Rain\nCy,7,Snow\n"),
        ("a.yaml", "- name: Ana\n  text: Tea\n- name: Bo\n  text: Rain\n- name: Cy\n  text: Snow\n"),
        ("deck.yaml", "title: Quiz\ncards: [{name: Ana, text: Tea}, {name: Bo, text: Rain}, {name: Cy, text: Snow}]\n"),
    ],
)
def test_a_removed_card_returns_whole_and_in_its_place_after_another_save(tmp_path, name, text, at):
    save(tmp_path / "deck.yaml", LISTED.format(name))
    save(path := tmp_path / name, text)
    changed = ("Rain", "Snow", "Tea")[at]
    with closing(LiveDeck(tmp_path / "deck.yaml")) as live:
        live.edit(lambda draft: cards.remove_cards(draft, [at]))
        save(path, text_of(path).replace(changed, "Theirs"))
        live.take_back("undo")
    assert text_of(path) == text.replace(changed, "Theirs")


def test_settings_groups_and_wrinkles_are_undone_and_redone_after_another_save(preview):
    client = preview(GAME)
    client.post("/settings/print.sets", {"text": "3"})
    client.post("/settings/groups", {"text": json.dumps([["Lab A", "purple"]])})
    client.post("/wrinkles/steal/self_llama", {"value": "fewest-cards"})
    mine = yaml.safe_load(text_of(client.deck))
    save(client.deck, "# Theirs\n" + text_of(client.deck))
    for _ in range(3):
        assert client.post("/undo").status == 200
    assert text_of(client.deck) == "# Theirs\n" + GAME
    save(client.deck, GAME)
    for _ in range(3):
        assert client.post("/redo").status == 200
    assert yaml.safe_load(text_of(client.deck)) == mine


def test_a_misspelt_header_is_not_an_older_copy(preview):
    client = preview(LISTED.format("a.csv"), {"a.csv": "Name,Text\nAna,\n"})
    client.set(0, "text", "Mine")
    path = client.deck.with_name("a.csv")
    save(path, text_of(path).replace("Text", "Txet"))
    assert client.state(until=lambda state: "Txet" in str(state["problems"]))["lost"] == []


def test_a_spreadsheet_programs_padding_is_no_change_and_letters_that_it_loses_are_offered_back(tmp_path):
    save(deck := tmp_path / "deck.yaml", LISTED.format("a.csv"))
    save(path := tmp_path / "a.csv", "Name,Text,Brighten\nZofia Łęcka,Tea,\nZoë,Rain,\nBo,Snow,\n")
    with closing(LiveDeck(deck)) as live:
        live.edit(lambda draft: cards.set_fields(draft, {1: {"brighten": "10%"}, 2: {"brighten": "35%"}}, ""))
        theirs = text_of(path).replace("10%", "10.00%").replace("35%", "0.35")
        save(path, theirs.encode("windows-1252", "replace"))
        (lost,) = live.refresh().lost
        assert not live.settle_lost([lost.entry.target], restore=True).lost
    assert path.read_bytes() == theirs.encode("utf-8-sig")


def test_a_removed_card_that_comes_back_written_over_is_a_question_of_its_own(preview):
    client = preview(QUIZ)
    client.remove(1)
    save(client.deck, QUIZ.replace("Two", "Una"))
    (lost,) = client.state(until=lambda state: state["lost"])["lost"]
    assert (lost["what"], lost["theirs"]) == ("The card of Una", "Una: Second")


def test_undo_removes_a_file_that_the_edit_made_even_after_another_save(tmp_path):
    save(deck := tmp_path / "deck.yaml", QUIZ)
    made = Change({tmp_path / "seen.txt": (b"", b"Three")}, "")
    with closing(LiveDeck(deck)) as live:
        live.edit(lambda draft: cards.add_cards(draft).then(made))
        save(deck, text_of(deck).replace("First", "Theirs"))
        live.take_back("undo")
        assert text_of(deck) == QUIZ.replace("First", "Theirs") and list(tmp_path.iterdir()) == [deck]
        live.take_back("redo")
    assert text_of(tmp_path / "seen.txt") == "Three"


def test_a_new_deck_is_not_offered_the_edits_of_one_that_it_replaces(tmp_path):
    folder = tmp_path / "quiz"
    folder.mkdir()
    save(deck := folder / "deck.yaml", QUIZ)
    with closing(LiveDeck(deck)) as live:
        live.edit(lambda draft: cards.set_field(draft, 0, "text", "Mine"))
    shutil.rmtree(folder)
    assert history.log_path(deck).exists()
    run("new", folder)
    assert deck.exists() and not history.log_path(deck).exists()


def test_the_log_is_bounded_and_keeps_what_is_on_offer(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "_MOST_BYTES", 1000)
    save(deck := tmp_path / "deck.yaml", QUIZ)
    with closing(LiveDeck(deck)) as live:
        assert not history.log_path(deck).exists()
        live.edit(lambda draft: cards.set_field(draft, 0, "text", "Mine"))
        for number in range(15):
            save(deck, QUIZ.replace("Second", f"Theirs {number}"))
            live.refresh()
    assert history.log_path(deck).stat().st_size < 1300
    with closing(LiveDeck(deck)) as live:
        assert [one.entry.after for one in live.now.lost] == ["Mine"]
