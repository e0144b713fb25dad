import pytest

from deckgen.base.languages import capitals, first_capital
from deckgen.draw.faces.fields import initials
from deckgen.model.theme import Words
from deckgen.rulebook.sandbox import Sandbox
from tests.draw.cards import press_of
from tests.helpers import page_texts


@pytest.mark.parametrize(
    ("text", "raised"),
    [
        ("5 \xb5l or 5 \u03bcl", "5 \xb5L OR 5 \u03bcL"),
        ("α-tubulin and γδ cells", "α-TUBULIN AND γδ CELLS"),
        ("η Άννα ή ο Νίκος: 5 \u03bcl TNF-α", "Η ΑΝΝΑ Ή Ο ΝΙΚΟΣ: 5 \u03bcL TNF-α"),
        ("Μάιος, πρωτεΐνη, είναι, Ἀθῆναι", "ΜΑΪΟΣ, ΠΡΩΤΕΪΝΗ, ΕΙΝΑΙ, ΑΘΗΝΑΙ"),
        ("Μαρι\u0301α", "ΜΑΡΙΑ"),
        ("Şimdi bir kart ver", "ŞİMDİ BİR KART VER"),
        ("Elini açık tut", "ELİNİ AÇIK TUT"),
        ("Ali Yılmaz likes Tim", "ALİ YILMAZ LIKES TIM"),
        ("Bir Singh wins", "BIR SINGH WINS"),
        ("Ion şi Maria", "ION ŞI MARIA"),
        ("Große Übung, café", "GROSSE ÜBUNG, CAFÉ"),
    ],
)
def test_capitals_follow_the_language_and_leave_symbols(text, raised):
    assert capitals(text) == raised


def test_a_first_capital():
    texts = ["\xb5-llama", "άλογο", "iki lama", "ibis", ""]
    assert list(map(first_capital, texts)) == ["\xb5-llama", "Άλογο", "İki lama", "Ibis", ""]


def test_initials():
    names = ["Άννα Ήλιου", "ismail yılmaz", "ian irwin", "\xb5 Lab", "王伟", ""]
    assert list(map(initials, names)) == ["ΑΗ", "İY", "II", "\xb5L", "王", ""]


def test_a_rulebooks_filters():
    template = Sandbox(Words()).from_string("{{ x | upper }}, {{ x.upper() }}, {{ x | title }}, {{ x | capitalize }}")
    assert template.render(x="\xb5l için") == "\xb5L İÇİN, \xb5L İÇİN, \xb5l İçin, \xb5l için"


def test_a_part_in_capitals_is_raised_as_a_whole(tmp_path):
    layout = "parts:\n  a: {text: $text, capitals: yes, left: 6mm, right: 6mm, top: 6mm, height: 70mm}\n"
    cards = [{"text": "Μαρία adds 5 \xb5l"}, {"text": "**Elini** açık tut"}]
    assert page_texts(press_of(tmp_path, cards, layout)) == ["ΜΑΡΙΑ ADDS 5 \xb5L", "ELİNİ AÇIK TUT"]
