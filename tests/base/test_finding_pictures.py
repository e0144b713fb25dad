import pytest
from PIL import Image

from tests.draw.cards import checked, colour_at, press_of
from tests.helpers import problems, write

LAYOUT = "parts:\n  a: {picture: $picture, left: 10mm, top: 10mm, width: 5mm, height: 5mm}\n"


def save(path, colour="blue"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (80, 80), colour).save(path)


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("Ana Ruiz.png", "ana_ruiz.png"),
        ("my art/AnaRuiz.png", "My-Art/ana - ruiz.png"),
        ("ana.png", "photos/ana.png"),
        ("ana ruiz #2.png", "Photos/Ana_Ruiz_#2.png"),
    ],
)
def test_a_picture_is_found_beside_its_list_however_it_is_spaced(tmp_path, typed, saved):
    save(tmp_path / "lists" / saved)
    write(tmp_path / "lists/team.csv", f"Picture\n{typed}\n")
    assert colour_at(press_of(tmp_path, [{"spreadsheet": "lists/team.csv"}], LAYOUT), 12, 12) == (0, 0, 255)


def test_the_exact_name_wins_and_two_that_fit_are_an_error(tmp_path):
    save(tmp_path / "a_b.png")
    save(tmp_path / "a-b.png", "red")
    assert colour_at(press_of(tmp_path, [{"picture": "a-b.png"}], LAYOUT), 12, 12) == (255, 0, 0)
    (problem,) = problems(checked(tmp_path, [{"picture": "a b.png"}], LAYOUT))
    assert problem["code"] == "ambiguous-file" and all(name in problem["message"] for name in ("a-b.png", "a_b.png"))
