"""Times whole builds in pairs with a bare ReportLab yardstick. Needs a Unix, for the memory figures.

python benchmarks/build.py [--runs 3] [--protograf PYTHON] [--more | --scaling | --spot]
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
    processor_seconds: float


class Case(NamedTuple):
    title: str
    deck: str
    target: float  # times the yardstick
    forgets: str = ""  # what is deleted before each run


EVERYTHING, EARLIER_BUILDS = "cache", "cache/builds"  # without the second, every file is painted, as after an edit
CASES = [
    Case("Lab deck, every default file, again", "lab", 3),
    Case("Lab deck, every default file, painted anew", "lab", 5, EARLIER_BUILDS),
    Case("54 text cards, painted anew", "text54", 1.5, EARLIER_BUILDS),
    Case("540 text cards, painted anew", "text540", 2, EARLIER_BUILDS),
    Case("5,400 text cards, again", "text5400", 2),
    Case("5,400 text cards, painted anew", "text5400", 2, EARLIER_BUILDS),
    Case("24 phone photos, empty cache", "photos", 1, EVERYTHING),
    Case("24 phone photos, again", "photos", 0.4),
]


class WholeCase(NamedTuple):
    title: str
    pictures: str  # as `workloads.write_lab` takes them
    count: int
    target: float | None  # times the yardstick
    megabytes: int | None
    flags: tuple[str, ...] = ()


WHOLE_CASES = [
    WholeCase("24 twelve-megapixel photos", "photos", 24, 2.5, None),
    WholeCase("Its own art, for The Game Crafter", "", 0, 2.5, None, ("--shop", "thegamecrafter")),
    WholeCase("24 see-through PNGs", "see-through", 24, 3.5, None),
    WholeCase("240 see-through PNGs of 700 px", "small-see-through", 240, None, 600),
]
MORE_CASES = [
    WholeCase("24 cut-out portraits", "portraits", 24, None, None),
    WholeCase("240 photos", "photos", 240, None, 500),
    WholeCase("240 see-through PNGs", "see-through", 240, None, 600),
]


def measure(command: list[object], folder: Path, forgets: str = "") -> Cost:
    if forgets:
        shutil.rmtree(folder / forgets, ignore_errors=True)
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
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - start, megabytes, usage.ru_utime + usage.ru_stime)


def run_workloads(call: str) -> None:
    # In a process of its own, because a child's peak memory starts from its parent's.
    subprocess.run(
        [sys.executable, "-c", f"from pathlib import Path; from workloads import *; {call}"], cwd=HERE, check=True
    )


def write_decks(folder: Path, *names: str) -> None:
    run_workloads(f"[write_deck(Path({str(folder)!r}), name) for name in {names!r}]")


def whole_builds(folder: Path, runs: int, cases: list[WholeCase]) -> None:
    """Every default output of the lab deck, from an empty cache. A build is one process."""
    write_decks(folder, "photos")
    yardstick = [sys.executable, HERE / "yardstick.py", "photos.csv", "yardstick.pdf"]
    print("| The lab deck with | Yardstick | deckgen | Ratio | Target | Memory | Target |\n" + "|---" * 7 + "|")
    for case in cases:
        deck = folder / f"{case.pictures}-{case.count}" if case.count else HERE.parent / "decks/lab2024.yaml"
        if case.count:
            run_workloads(f"write_lab(Path({str(folder)!r}), {case.pictures!r}, {case.count})")
        if case.pictures == "portraits" and not any(deck.glob("cutouts/*")):
            print(f"| {case.title} | needs the portrait models | | | | | |")
            continue
        ours, repeats = (
            [*DECKGEN, "build", deck, *case.flags, "-o", f"out-{case.pictures}-{case.count}"],
            runs if case.count <= 24 else 1,
        )
        pairs = [(measure(yardstick, folder), measure(ours, folder, EVERYTHING)) for _ in range(repeats)]
        targets = (f"{case.target:g}" if case.target else ""), (f"{case.megabytes} MB" if case.megabytes else "")
        memory = max(own.megabytes for _, own in pairs)
        print(f"| {case.title} | {timings(pairs)} | {targets[0]} | {memory:.0f} MB | {targets[1]} |", flush=True)


def pixel_floor(folder: Path, runs: int) -> None:
    """Two more rows, for the pictures that `whole_builds` has written."""
    yardstick = [sys.executable, HERE / "yardstick.py", "photos.csv", "yardstick.pdf"]
    floor = [sys.executable, HERE / "pixel_floor.py", "see-through-24-people"]
    beside = [*floor, *DECKGEN, "build", HERE.parent / "decks/lab2024.yaml", "-o", "out-floor"]
    for title, command in (
        ("24 PNGs' pixel work alone", floor),
        ("That, beside the lab deck with its own art", beside),
    ):
        pairs = [(measure(yardstick, folder), measure(command, folder, EVERYTHING)) for _ in range(runs)]
        print(f"| {title} | {timings(pairs)} | | | |", flush=True)


def spot_the_face(folder: Path, runs: int, photos: Path | None) -> None:
    """Against the lab deck with the same photos: every default output, from an empty cache."""
    if photos is None:
        run_workloads(f"write_people(Path({str(folder)!r}), 'portraits', 57)")
    starters, people = ("lab2024", "spot-the-face"), photos.absolute() if photos else "portraits-57-people"
    for starter in starters:
        measure([*DECKGEN, "new", starter, "--from", starter, "--photos", people], folder)
    pairs = [[measure([*DECKGEN, "build", starter], folder, EVERYTHING) for starter in starters] for _ in range(runs)]
    print("| Deck | Time | Processor time | Memory |\n|---|---|---|---|")
    for starter, costs in zip(starters, zip(*pairs, strict=True), strict=True):
        seconds, megabytes, processor = zip(*costs, strict=True)
        times = f"{statistics.median(seconds):.1f} s | {statistics.median(processor):.1f} s"
        print(f"| `{starter}` | {times} | {max(megabytes):.0f} MB |")


def timings(pairs: list[tuple[Cost, Cost]]) -> str:
    """Three cells: the medians of the yardstick, of deckgen, and of their ratio."""
    floor, seconds = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
    return (
        f"{floor:.2f} s | {seconds:.2f} s | {statistics.median(own.seconds / bare.seconds for bare, own in pairs):.2f}"
    )


def compare(folder: Path, runs: int, protograf: str | None) -> None:
    write_decks(folder, "text54", "text540", "text5400", "photos")
    print("| Deck | Yardstick | deckgen | Ratio | Target | Memory | PDF | protograf's ratio |\n" + "|---" * 8 + "|")
    for case in CASES:
        table = "text54.csv" if case.deck == "lab" else f"{case.deck}.csv"
        yardstick = [sys.executable, HERE / "yardstick.py", table, "yardstick.pdf"]
        deck = [HERE.parent / "decks/lab2024.yaml"] if case.deck == "lab" else [f"{case.deck}.yaml", "--only", "sheets"]
        ours = [*DECKGEN, "build", *deck, "-o", case.deck]
        if case.forgets != EVERYTHING and not (folder / case.deck).exists():
            measure(ours, folder)
        pairs = [(measure(yardstick, folder), measure(ours, folder, case.forgets)) for _ in range(runs)]
        floor = statistics.median(bare.seconds for bare, _ in pairs)
        memory = max(own.megabytes for _, own in pairs)
        size = next((folder / case.deck).glob("*-sheets.pdf")).stat().st_size / 1e6
        peer = peer_ratio(protograf, table, folder, floor) if protograf and case.deck != "lab" and case.forgets else ""
        figures = f"{timings(pairs)} | {case.target:g} | {memory:.0f} MB | {size:.2f} MB"
        print(f"| {case.title} | {figures} | {peer} |", flush=True)
    seconds = statistics.median(measure([*DECKGEN, "--help"], folder).seconds for _ in range(runs))
    print(f"\ndeckgen --help: {seconds:.2f} s\n")


def time_new(folder: Path, runs: int) -> None:
    """With cut-outs, when the portrait models are installed."""
    write_decks(folder, "portraits")
    yardstick = [sys.executable, HERE / "yardstick.py", "photos.csv", "yardstick.pdf"]
    commands = ([*DECKGEN, "new", f"new{run}", "--photos", "portraits"] for run in range(runs))
    pairs = [(measure(yardstick, folder), measure(command, folder)) for command in commands]
    title = f"`new --photos`, 24 phone photos, {len(list(folder.glob('new0/cutouts/*')))} cut out"
    print(f"| {title} | {timings(pairs)} | 5 | {pairs[0][1].megabytes:.0f} MB | |")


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
        costs = [measure([*command, f"text{count}.yaml"], folder, EVERYTHING) for count in (54, 540, 5400)]
        print(f"| `{output}` |", *(f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB |" for cost in costs), flush=True)
        shutil.rmtree(folder / "out")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--protograf", metavar="PYTHON", help="a Python that has protograf, if this one does not")
    parser.add_argument("--scaling", action="store_true", help="time every output at 54, 540 and 5,400 cards instead")
    parser.add_argument("--more", action="store_true", help="time cut-outs and decks of 240 large pictures instead")
    parser.add_argument("--spot", action="store_true", help="time spot-the-face against the lab deck instead")
    parser.add_argument("--photos", type=Path, metavar="FOLDER", help="for --spot, in place of 57 made-up photos")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if chosen.scaling:
            scaling(Path(scratch))
        elif chosen.spot:
            spot_the_face(Path(scratch), chosen.runs, chosen.photos)
        elif chosen.more:
            whole_builds(Path(scratch), chosen.runs, MORE_CASES)
            time_new(Path(scratch), chosen.runs)
        else:
            installed = sys.executable if importlib.util.find_spec("protograf") else None
            compare(Path(scratch), chosen.runs, chosen.protograf or installed)
            whole_builds(Path(scratch), chosen.runs, WHOLE_CASES)
            pixel_floor(Path(scratch), chosen.runs)
