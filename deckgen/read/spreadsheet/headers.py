"""The headers that people give to the columns of our fields."""

import re
import unicodedata
from functools import lru_cache

from deckgen.units import normal_key

# The likeliest first. "Number" and "No." are left out: they are as often an id.
OTHER_NAMES = {
    "count": "qty quantity copies counts number_of_copies no_of_copies num_copies card_count",
    "name": "full_name fullname card_name cardname names display_name character_name title card_title first_name",
    "picture": "photo image img pic portrait art artwork illustration pictures photos images photograph "
    "picture_file photo_file image_file picture_path photo_path image_path",
    "text": "card_text rules_text rules description body effect joke quote caption flavour_text flavor_text",
    "role": "job_title job position",
    "colour": "card_colour",
    "power": "special_power superpower ability",
    "kind": "card_kind",
}
# German, French, Spanish, Italian, Portuguese, Dutch and Polish, without their accents.
# "Nombre" is a count in French and a name in Spanish, so its cells decide.
TRANSLATED_NAMES = {
    "count": "anzahl menge stuck stueck stuckzahl stueckzahl kopien exemplare quantite qte exemplaires nb "
    "nombre_d'exemplaires nombre_de_cartes nombre_de_copies cantidad cant copias ejemplares unidades quantita qta "
    "copie quantidade qtd qtde exemplares aantal hoeveelheid exemplaren kopieen ilosc liczba sztuk liczba_kopii "
    "liczba_sztuk liczba_kart kopie nombre",
    "name": "kartenname nom_complet nom_de_la_carte nom nombre_completo nombre nome_completo nome volledige_naam "
    "kaartnaam naam nazwa_karty nazwa imie_i_nazwisko titel bezeichnung titre titulo titolo tytul vorname prenom "
    "voornaam imie",
    "picture": "bild foto bilddatei abbildung grafik imagen ilustracion fotografia immagine illustrazione imagem "
    "ilustracao afbeelding plaatje illustratie obraz obrazek zdjecie grafika ilustracja",
    "text": "kartentext regeltext texte texto testo tekst tresc beschreibung descripcion descrizione descricao "
    "beschrijving omschrijving opis effekt effet efecto effetto efeito efekt",
}
_TRANSLATED_FIELDS = {other: name for name, others in TRANSLATED_NAMES.items() for other in others.split()}
_DECORATION = re.compile(r"[\u200b-\u200f\ufeff.]|\([^()]*\)$")
_LONGEST_HEADER = 200


def header_key(header: str) -> str:
    """A header as a field name."""
    return normal_key(unicodedata.normalize("NFC", header).strip(" \t\u200b\ufeff")).strip("_")


def bare(header: str) -> str:
    """`@count`, `Qty.` and `Photo (optional)`, without the extra marks and words."""
    return header_key(_DECORATION.sub("", header.strip()).strip(" @*:'\"")) if len(header) < _LONGEST_HEADER else ""


def translated_field(key: str) -> str | None:
    """The field that a `bare` header names in another language."""
    return _TRANSLATED_FIELDS.get(unaccented(key))


@lru_cache(maxsize=1024)
def unaccented(key: str) -> str:
    letters = unicodedata.normalize("NFD", key.replace("ł", "l").replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
