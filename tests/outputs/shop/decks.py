from tests.helpers import DECKS, write


def game(folder, printing, based_on="lab2024", more=""):
    return write(folder / "game.yaml", f"based_on: '{DECKS / based_on}.yaml'\nprint: {{{printing}}}\n{more}\n")


def order_in(folder):
    return next(folder.glob("*-order.txt")).read_text(encoding="utf-8")


def named_to_send(result):
    """The files and folders in the build's last line."""
    last = result.stdout.splitlines()[-1].removeprefix("Send ").removesuffix(" to the printer.")
    return [path.replace("\\", "/").rpartition("/")[2] for path in last.replace(" and ", ", ").split(", ")]
