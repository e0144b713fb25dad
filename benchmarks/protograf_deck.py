"""A benchmark deck in protograf: python protograf_deck.py DECK.csv OUT.pdf"""

import csv
import sys
from pathlib import Path

import protograf as p

table, target = Path(sys.argv[1]).absolute(), sys.argv[2]
sys.argv[1:] = []  # protograf reads the command line itself
with table.open(newline="", encoding="utf-8") as file:
    rows = [row for row in csv.DictReader(file) for _ in range(int(row["count"]))]
columns = ["name", "role", "text", "picture", "colour"]
data = [[str(table.parent / row[key]) if key == "picture" else row[key] for key in columns] for row in rows]

p.Create(filename=target, paper="A4", margin=0.9)
p.Data(data_list=[columns, *data])
p.Deck(cards=len(rows), width=6.35, height=8.89)
p.Card("all", p.rectangle(x=0, y=0, width=6.35, height=8.89, fill=p.T("{{ colour }}")))
p.Card("all", p.image(p.T("{{ picture }}"), x=0.6, y=1.4, width=5.1, height=4.6))
p.Card("all", p.text(text=p.T("{{ name }}"), x=3.2, y=1, font_size=13, stroke="white"))
p.Card("all", p.text(text=p.T("{{ role }}"), x=3.2, y=6.5, font_size=8, stroke="white"))
p.Card(
    "all", p.text(text=p.T("{{ text }}"), x=0.6, y=6.8, width=5.1, height=1.6, wrap=True, font_size=8, stroke="white")
)
p.CardBack("all", p.image(str(table.parent / "back.svg"), x=0.6, y=2, width=5.1, height=5.1))
p.Save()
