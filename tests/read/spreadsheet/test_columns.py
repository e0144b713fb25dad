import pytest

CARDS = [({"name": "Apple", "text": "Round.", "picture": "a.jpg"}, 10), ({"name": "Pear", "text": "Long."}, 5)]
ROWS = "\nApple,10,Round.,a.jpg\nPear,5,Long.\n"


def printing(fields):
    return f"parts: {{a: {{text: {fields}, left: 0, right: 0, top: 0, bottom: 0}}}}"


@pytest.mark.parametrize(
    "header",
    [
        "Name,Anzahl,Beschreibung,Bild",
        "Nom,Quantité,Texte,Image",
        "NOM,NOMBRE,DESCRIPTION,PHOTO",
        "Nombre,Cantidad,Descripción,Imagen",
        "Nome,Quantità,Testo,Immagine",
        "Nome,Qtd.,Descricao,Foto",
        "Naam,Aantal,Tekst,Afbeelding",
        "Nazwa,Ilość,Opis,Zdjęcie",
    ],
)
@pytest.mark.parametrize("title", ["", "Fruit,2024,,\n\n"])
def test_headers_in_other_languages(read_list, header, title):
    result = read_list(title + header + ROWS).clean
    assert result.cards == CARDS
    assert f'"{header.split(",")[1]}" as the count' in result.said


def test_a_yaml_list_in_another_language(read_list):
    assert read_list("- {Nom: Pear, Quantité: 5, Texte: Long.}", name="list.yaml").clean.cards == CARDS[1:]


@pytest.mark.parametrize(
    ("name", "content"), [("list.csv", "Nombre,Cantidad\nOro,3"), ("list.yaml", "- {Nombre: Oro, Cantidad: 3}")]
)
def test_a_header_that_the_layout_uses_stays_the_users_own_field(read_list, name, content):
    result = read_list(content, "count: 2", name=name, layout=printing("$nombre $cantidad")).clean
    assert result.cards == [({"nombre": "Oro", "cantidad": "3"}, 2)]
    assert result.said == ""


def test_an_english_header_comes_first(read_list):
    assert read_list("Name,Count,Anzahl,Titel\nA,2,3,Dr").clean.cards[0][1] == 2


def test_a_flash_card_is_not_a_header(read_list):
    result = read_list("Deutsch,English\nHund,dog\nBild,picture", layout=printing("$deutsch $english")).clean
    assert [card.get("english") for card in result.deck.cards] == ["dog", "picture"]


def test_a_total_in_another_language_is_not_a_card(read_list):
    result = read_list("Nome,Quantità\nMela,2\nPera,3\nTotale,5")
    result.fault("warning", 4, "totals")
    assert result.deck.card_count == 5


@pytest.mark.parametrize("rows", ["Name,Antal\nA,2\nB,1", "Name,Number\nA,2.0\nB,", "Name,Anzahl\nA,2\nB,drei"])
def test_unused_numbers_with_no_count_are_a_warning(read_list, rows):
    assert read_list(rows).fault("warning", 1, "printed once").code == "unused-count"
    assert read_list(rows, "count: 1").clean.deck.card_count == 2


@pytest.mark.parametrize("rows", ["Name,Year\nA,1999", "Name,Level,Qty\nA,3,2", "Name,Set\nA,1\nB,1"])
def test_numbers_that_cannot_be_a_lost_count_are_a_note(read_list, rows):
    assert "nothing prints the column" in read_list(rows).clean.said


def test_nameless_cards_beside_an_unused_column_are_a_warning(read_list):
    read_list("Namn,Text\nA,x").fault("warning", 1, "no card in this list has a name", "columns: {name: Namn}")
    read_list("Name,Text\n,x\n,y").fault("warning", 1, '"Name" is empty')
    assert read_list("Text\nWhy?").clean.cards == [({"text": "Why?"}, 1)]
