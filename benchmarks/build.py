"""Times whole builds in pairs with a bare ReportLab yardstick. Needs a Unix, for the memory figures.

python benchmarks/build.py [--runs 7] [--protograf PYTHON] [--scaling]
"""

import argparse
import importlib.util
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).absolute().parent
DECKGEN = [sys.executable, "-m", "deckgen"]
PEER_SECONDS = 120


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Case(NamedTuple):
    title: str
    deck: str
    target: float  # times the yardstick
    cold: bool = False


CASES = [
    Case("54 text cards", "text54", 1.5),
    Case("540 text cards", "text540", 2),
    Case("5,400 text cards", "text5400", 2),
    Case("24 phone photos, empty cache", "photos", 1, cold=True),
    Case("24 phone photos, rebuilt", "photos", 0.4),
    Case("Lab deck, every default file", "lab", 5),
]


def measure(command: list[object], folder: Path, cold: bool = False) -> Cost:
    if cold:
        shutil.rmtree(folder / "cache", ignore_errors=True)
    # Both sides run from compiled bytecode, as an installed program does.
    environment = os.environ | {"DECKGEN_CACHE_DIR": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def write_decks(folder: Path, *names: str) -> None:
    # In a process of its own, because a child's peak memory starts from its parent's.
    program = f"import pathlib, workloads; [workloads.write_deck(pathlib.Path({str(folder)!r}), n) for n in {names!r}]"
    subprocess.run([sys.executable, "-c", program], cwd=HERE, check=True)


def compare(folder: Path, runs: int, protograf: str | None) -> None:
    write_decks(folder, "text54", "text540", "text5400", "photos")
    print("| Deck | Yardstick | deckgen | Ratio | Target | Memory | PDF | protograf's ratio |\n" + "|---" * 8 + "|")
    for case in CASES:
        table = "text54.csv" if case.deck == "lab" else f"{case.deck}.csv"
        yardstick = [sys.executable, HERE / "yardstick.py", table, "yardstick.pdf"]
        deck = [HERE.parent / "decks/lab2024.yaml"] if case.deck == "lab" else [f"{case.deck}.yaml", "--only", "sheets"]
        ours = [*DECKGEN, "build", *deck, "-o", case.deck]
        pairs = [(measure(yardstick, folder), measure(ours, folder, case.cold)) for _ in range(runs + 1)][1:]
        floor, seconds = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
        ratio = statistics.median(own.seconds / bare.seconds for bare, own in pairs)
        memory = max(own.megabytes for _, own in pairs)
        size = next((folder / case.deck).glob("*-sheets.pdf")).stat().st_size / 1e6
        peer = peer_ratio(protograf, table, folder, floor) if protograf and case.deck != "lab" else ""
        figures = f"{floor:.2f} s | {seconds:.2f} s | {ratio:.2f} | {case.target:g} | {memory:.0f} MB | {size:.2f} MB"
        print(f"| {case.title} | {figures} | {peer} |", flush=True)
    time_new(folder, runs)
    seconds = statistics.median(measure([*DECKGEN, "--help"], folder).seconds for _ in range(runs))
    print(f"\ndeckgen --help: {seconds:.2f} s")


def time_new(folder: Path, runs: int) -> None:
    """With cut-outs, when the portrait models are installed."""
    write_decks(folder, "portraits")
    yardstick = [sys.executable, HERE / "yardstick.py", "photos.csv", "yardstick.pdf"]
    commands = ([*DECKGEN, "new", f"new{run}", "--photos", "portraits"] for run in range(runs))
    pairs = [(measure(yardstick, folder), measure(command, folder)) for command in commands]
    floor, seconds = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
    ratio = statistics.median(own.seconds / bare.seconds for bare, own in pairs)
    title = f"`new --photos`, 24 phone photos, {len(list(folder.glob('new0/cutouts/*')))} cut out"
    print(f"| {title} | {floor:.2f} s | {seconds:.2f} s | {ratio:.2f} | 5 | {pairs[0][1].megabytes:.0f} MB | | |")


def peer_ratio(python: str, table: str, folder: Path, floor: float) -> str:
    start = time.perf_counter()
    command = [python, HERE / "protograf_deck.py", table, "protograf.pdf"]
    try:
        subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=PEER_SECONDS)
    except subprocess.TimeoutExpired:
        return f"unfinished at {PEER_SECONDS} s"
    return f"{(time.perf_counter() - start) / floor:.1f}"


def scaling(folder: Path) -> None:
    write_decks(folder, "text54", "text540", "text5400")
    print("| Output | 54 cards | 540 | 5,400 |\n|---|---|---|---|")
    for output in ("press", "sheets", "box", "proof", "images", "tts"):
        command = [*DECKGEN, "build", "--only", output if output != "box" else "box,sheets", "-o", "out"]
        costs = [measure([*command, f"text{count}.yaml"], folder, cold=True) for count in (54, 540, 5400)]
        print(f"| `{output}` |", *(f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB |" for cost in costs), flush=True)
        shutil.rmtree(folder / "out")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--protograf", metavar="PYTHON", help="a Python that has protograf, if this one does not")
    parser.add_argument("--scaling", action="store_true", help="time every output at 54, 540 and 5,400 cards instead")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if chosen.scaling:
            scaling(Path(scratch))
        else:
            installed = sys.executable if importlib.util.find_spec("protograf") else None
            compare(Path(scratch), chosen.runs, chosen.protograf or installed)
