"""The benchmark's decks: N different text cards over five drawings, 24 phone photos, and lab decks with photos."""

import csv
import importlib.util
import random
import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

GROUNDS = ("#b5372c", "#25699b", "#237d4a", "#b27612", "#6a3a85")
VOCABULARY = ("bluff", "gauntlet", "llama", "raise", "pass", "pile", "steal", "runner", "point", "card", "turn", "bid")
PHOTO_COUNT = 24


def write_photo(path: Path, seed: int, sideways: bool = False, person: bool = False) -> None:
    """Twelve megapixels of blotches and grain, which weigh about what a phone's photo does."""
    chance = random.Random(seed)
    size = (4000, 3000) if sideways else (3000, 4000)
    photo = Image.new("RGB", size)
    for mode, cells, strength in (("RGB", (9, 9), 0.74), ("L", (360, 360), 0.16), ("L", size, 0.075)):
        layer = Image.frombytes(mode, cells, chance.randbytes(cells[0] * cells[1] * len(mode)))
        layer = layer.point([int(level * strength) for level in range(256)] * len(mode))
        photo = ImageChops.add(photo, layer.resize(size, Image.Resampling.BILINEAR).convert("RGB"))
    if person:
        samples = Path(importlib.util.find_spec("matplotlib").origin).parent / "mpl-data/sample_data"
        scale = 2.5 + seed % 4 * 0.8
        portrait = Image.open(samples / "grace_hopper.jpg").resize((int(512 * scale), int(600 * scale)))
        corner = (3000 - portrait.width) // 2, 4000 - portrait.height
        photo.paste(Image.blend(portrait, photo.crop((0, 0, *portrait.size)), 0.15), corner)
    exif = Image.Exif()
    exif[274] = 6 if sideways else 1
    photo.save(path, quality=85, exif=exif)


def write_see_through(path: Path, seed: int, size: tuple[int, int] = (1500, 2000)) -> None:
    """A head and shoulders on nothing, as a background remover saves them, with a soft edge."""
    chance = random.Random(seed)
    person = Image.frombytes("RGB", (9, 9), chance.randbytes(243)).resize(size, Image.Resampling.BILINEAR)
    grain = Image.frombytes("L", (500, 660), chance.randbytes(330_000)).resize(size, Image.Resampling.BILINEAR)
    person = Image.blend(person, grain.convert("RGB"), 0.15)
    shape, shift = Image.new("L", (150, 200)), chance.uniform(-8, 8)
    ImageDraw.Draw(shape).ellipse((42 + shift, 20, 108 + shift, 110), 255)
    ImageDraw.Draw(shape).ellipse((8, 100, 142, 300), 255)
    person.putalpha(shape.resize(size, Image.Resampling.BICUBIC))
    person.save(path, compress_level=1)


def write_people(folder: Path, pictures: str, count: int) -> Path:
    """A folder of `pictures`, which are "photos", "see-through", "small-see-through" or "portraits" to cut out."""
    (people := folder / f"{pictures}-{count}-people").mkdir(parents=True)
    for number in range(count):
        if pictures == "see-through":
            write_see_through(people / f"Person {number}.png", number)
        elif pictures == "small-see-through":
            write_see_through(people / f"Person {number}.png", number, (700, 700))
        else:
            write_photo(
                people / f"Person {number}.jpg",
                number,
                number % 4 == 0 and pictures == "photos",
                pictures == "portraits",
            )
    return people


def write_lab(folder: Path, pictures: str, count: int) -> Path:
    """The lab deck with this many people."""
    people, deck = write_people(folder, pictures, count), folder / f"{pictures}-{count}"
    if pictures == "portraits":
        subprocess.run(
            [sys.executable, "-m", "deckgen", "new", deck, "--photos", people], check=True, capture_output=True
        )
        return deck
    subprocess.run([sys.executable, "-m", "deckgen", "new", deck], check=True, capture_output=True)
    with (deck / "characters.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [
            (path.stem, "Postdoc", f"../{people.name}/{path.name}", "Bluffs with a straight face.")
            for path in sorted(people.iterdir())
        ]
        csv.writer(file).writerows([("Name", "Role", "Picture", "Text"), *rows])
    return deck


def write_drawing(path: Path, seed: int) -> None:
    """A gradient disc under forty see-through curves."""
    chance = random.Random(seed)
    shapes = ['<circle cx="100" cy="100" r="96" fill="url(#glow)"/>']
    for _ in range(40):
        start, *others = (f"{chance.randrange(20, 180)},{chance.randrange(20, 180)}" for _ in range(4))
        stroke = f'stroke="{chance.choice(GROUNDS)}" stroke-width="1.2" stroke-opacity="0.7"'
        shapes.append(f'<path d="M{start}C{" ".join(others)}" fill="none" {stroke}/>')
    stops = f'<stop offset="0" stop-color="#fdeab0"/><stop offset="1" stop-color="{GROUNDS[seed % 5]}"/>'
    body = f'<linearGradient id="glow">{stops}</linearGradient>{"".join(shapes)}'
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">{body}</svg>', encoding="utf-8")


def write_deck(folder: Path, name: str) -> Path:
    """`name` is "photos", or "text" and a number of cards. The deck reads a CSV of the same name.

    "portraits" is only a folder of photos, with matplotlib's sample portrait in each.
    """
    folder.mkdir(parents=True, exist_ok=True)
    if name == "portraits":
        (folder / name).mkdir()
        for number in range(PHOTO_COUNT):
            write_photo(folder / name / f"Person {number}.jpg", number, person=True)
        return folder / name
    for seed, drawing in enumerate(["back", *(f"drawing{number}" for number in range(5))]):
        write_drawing(folder / f"{drawing}.svg", seed)
    if name == "photos":
        pictures = [(f"photo{number}.jpg", 1) for number in range(PHOTO_COUNT)]
        for number, (photo, _) in enumerate(pictures):
            if not (folder / photo).exists():
                write_photo(folder / photo, number, sideways=number % 4 == 0)
        pictures += [(f"drawing{number}.svg", 6) for number in range(5)]
    else:
        pictures = [(f"drawing{number % 5}.svg", 1) for number in range(int(name.removeprefix("text")))]

    chance = random.Random(name)
    with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["name", "role", "text", "picture", "colour", "count"])
        for number, (picture, count) in enumerate(pictures):
            sentence = " ".join(chance.choices(VOCABULARY, k=10)).capitalize() + "."
            table.writerow([f"Card {number + 1}", "Postdoc", sentence, picture, GROUNDS[number % 5], count])
    deck = folder / f"{name}.yaml"
    deck.write_text(f"title: Benchmark {name}\ncards:\n  - spreadsheet: {name}.csv\n", encoding="utf-8")
    return deck
