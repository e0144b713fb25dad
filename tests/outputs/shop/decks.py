from io import BytesIO

from PIL import Image

from tests.helpers import DECKS, write


def game(folder, printing, based_on="lab2024", more=""):
    return write(folder / "game.yaml", f"based_on: '{DECKS / based_on}.yaml'\nprint: {{{printing}}}\n{more}\n")


def game_with_short_rules(folder, printing, based_on="lab2024"):
    """For tests that do not read the booklet, since fitting the real rules into one takes seconds."""
    write(folder / "rules.md", "# Rules\n\nTake turns.\n")
    return game(folder, printing, based_on, "rulebook: rules.md")


def order_in(folder):
    return next(folder.glob("*-order.txt")).read_text(encoding="utf-8")


def sizes_in(folder):
    return {path.stem: Image.open(BytesIO(path.read_bytes())).size for path in folder.iterdir()}


def named_to_send(result):
    """The files and folders in the build's last line."""
    last = result.stdout.splitlines()[-1].removeprefix("Send ").removesuffix(" to the printer.")
    return [path.replace("\\", "/").rpartition("/")[2] for path in last.replace(" and ", ", ").split(", ")]
