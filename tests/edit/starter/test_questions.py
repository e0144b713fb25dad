"""Which question fills which field: guessed where that is plain, and asked about where it is not."""

import pytest
from click.testing import CliRunner

from deckgen.cli import commands, editing
from deckgen.edit.starter.matching import propose
from deckgen.edit.starter.proposal import Choices, Sources
from tests.helpers import run, write
from tests.portraits import rows_of

MICROSOFT = "1;1/12/26 9:00:00;1/12/26 9:01:00;kj@example.org;Jones, Katherine (Staff)"
ANA = {"name": "Ana Ruiz", "role": "PI", "text": "Naps"}


def proposed(folder, text, **columns):
    return propose(None, Sources(listed=write(folder / "form.csv", text + "\n")), Choices(columns))


@pytest.mark.parametrize(
    "text",
    [
        "Name;Role;Mobile number (we will text you);Your joke\nAna Ruiz;PI;07700 900123;Naps",
        "Name;Role;Text;Your joke\nAna Ruiz;PI;+44 7700 900123;Naps",
        "Name;Role;Anything else to say? (private, won't be printed);Description\nAna Ruiz;PI;I am leaving;Naps",
        "Your name;Describe your role;Fun fact about you\nAna Ruiz;PI;Naps",
        "Name;Job title;Something we'd all agree is funny\nAna Ruiz;PI;Naps",
        "```csv\nName;Role;Joke\nAna Ruiz;PI;Naps\n```",
        "Name;Role;Anything we should NOT joke about?;What are you known for?\nAna Ruiz;PI;My divorce;Naps",
        "Name;Role;Topics to avoid in your joke;Fun fact (nothing private!)\nAna Ruiz;PI;My divorce;Naps",
        "Name;Role;Joke\nAna \x1b[31mRuiz\x1b[0m;P\x07I;Naps 2025550143",
        "Name;Role;Describe any access needs;Can we text you?;Bio\nAna Ruiz;PI;A ramp;After six;Naps",
        "Lab name;Your name;Role;Joke\nOtter Lab;Ana Ruiz;PI;Naps",
        "Name (First);Name (Last);Role;Joke\nAna;Ruiz;PI;Naps",
        "Name;Role;Joke\nAna Ruiz <ana@example.org>;PI;Naps (ana@example.org)",
        "Name;Role;Joke;Coming to the party?\nAna Ruiz;PI;Naps;No",
        "Horodateur;Prénom et Nom;Votre poste;Une blague\n01/10/2026 18:12:05;Ana Ruiz;PI;Naps",
        "Zeitstempel;Vor- und Nachname;Deine Rolle;Dein Lieblingsspruch\n01.10.2026 18:12:05;Ana Ruiz;PI;Naps",
        "¿Cómo te llamas?;Tu cargo;Un dato curioso;¿Aceptas aparecer en una carta?\nAna Ruiz;PI;Naps;Sí",
        f"ID;Début;Fin;Adresse de messagerie;Nom;Votre nom;Fonction;Citation\n{MICROSOFT};Ana Ruiz;PI;Naps",
        """
        StartDate;RecipientLastName;RecipientFirstName;Q1;Q2;Q3
        Start Date;Recipient Last Name;Recipient First Name;Your name;Your role;Your joke
        "{""ImportId"":""startDate""}";a;b;c;d;e
        2026-01-01 08:00:00;;Survey Preview;test;test;test
        2026-01-01 09:00:00;Ruiz Gil;Anabel;Ana Ruiz;PI;Naps""",
        """
        Respondent ID;Start Date;IP Address;First Name;Last Name;What is your name?;;Your role;A joke
        ;;;;;First;Last;Response;Open-Ended Response
        118;01/01/2026 09:00:00 AM;192.0.2.1;;;Ana;Ruiz;PI;Naps""",
    ],
)
def test_each_answer_finds_its_place(tmp_path, text):
    proposal = proposed(tmp_path, text)
    assert [person.changes for person in proposal.people] == [ANA] and not proposal.open_questions


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        ("Do you consent to being on a card?", "Yes", "No"),
        ("Are you happy for your photo and joke to be printed?", "Yes, go ahead", "No, leave me out"),
        ("Consent", "I agree to be on a card", "I do not agree"),
        ("May we put you on a card?", "No problem", ""),
        ("Please confirm", "I am happy to be on a card", ""),
        ("Are you comfortable with us using your picture?", "Yes", "No"),
        ("GDPR", "Yes, no problem", "No"),
        ("Toestemming", "Ja", "Nee"),
        ("Bist du einverstanden?", "Ja", "Nein"),
        ("Acceptez-vous de figurer sur une carte ?", "Oui", "Non"),
    ],
)
def test_only_a_yes_gives_a_card(tmp_path, question, yes, no):
    people = proposed(tmp_path, f"Name;{question}\nAna;{yes}\nBen;{no}").people
    assert [(one.status, one.changes) for one in people] == [("new", {"name": "Ana"}), ("left-out", {})]


def test_a_no_to_a_second_question_about_the_card_counts(tmp_path):
    headings = "Name;Do you consent to being on a card?;May we print your photo?;Do you consent to our newsletter?"
    text = f"{headings}\nAna;Yes;Yes;No\nBen;Yes;No;Yes\nCy;No;Yes;Yes"
    assert [one.reason for one in proposed(tmp_path, text, consent="B").people] == [None, "refused", "refused"]


def test_a_question_that_may_mean_either_is_asked_about(tmp_path):
    text = "Name;Would you prefer not to be on a card?\nAna;No\nBen;Yes"
    assert list(proposed(tmp_path, text).open_questions) == ["consent"]
    assert [one.reason for one in proposed(tmp_path, text, opt_out="B").people] == [None, "refused"]


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        ("Q7", "I agree", "I do not agree"),
        ("Your choice", "Put me on a card", "Please leave me out"),
        ("Are you in?", "Yes", "No"),
        ("Saako kuvaasi käyttää?", "Kyllä", "Ei"),
    ],
)
def test_what_may_be_a_refusal_is_asked_about(tmp_path, question, yes, no):
    text = f"Name;{question}\nAna;{yes}\nBen;{no}"
    assert list(proposed(tmp_path, text).open_questions) == ["consent"]
    assert [one.reason for one in proposed(tmp_path, text, consent="B").people] == [None, "refused"]


def test_a_terminal_asks_which_question(tmp_path, monkeypatch):
    monkeypatch.setattr(editing, "_is_terminal", lambda: True)
    text = "Name,Your joke,Your motto,Do you mind being on a card?\nAna,Naps,Onward,No\nBen,Hums,Upward,Yes\n"
    command = ["new", str(tmp_path / "lab"), "--from", "blank", "--list", str(write(tmp_path / "form.csv", text))]
    result = CliRunner().invoke(commands, command, input="1\nn\n9\n2\n")  # there is no answer 9
    assert result.exit_code == 0, result.output
    assert "Which question gives the text?" in result.output and 'Your motto (as in "Onward")' in result.output
    assert {name: row["Text"] for name, row in rows_of(tmp_path / "lab/cards.csv").items()} == {"Ana": "Onward"}


def test_with_nobody_to_ask_it_stops_and_the_answer_is_remembered(tmp_path):
    listed = write(tmp_path / "form.csv", "Nimi,Your joke,Your motto\nAna,Naps,Onward\n")
    command = "new", tmp_path / "lab", "--from", "blank", "--list", listed
    result = run(*command)
    assert result.exit_code == 1 and not (tmp_path / "lab").exists()
    assert '--column "name=Nimi"' in result.stderr and '--column "text=Your motto"' in result.stderr
    assert run(*command, "--column", "name=Nimi", "--column", "text=motto").exit_code == 0
    write(listed, "Your motto,Your joke,Nimi\nUpward,Hums,Ben\n")
    assert run("add", tmp_path / "lab/deck.yaml", "--list", listed).exit_code == 0
    rows = rows_of(tmp_path / "lab/cards.csv")
    assert {name: row["Text"] for name, row in rows.items()} == {"Ana": "Onward", "Ben": "Upward"}
