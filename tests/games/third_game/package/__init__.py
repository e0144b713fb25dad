"""High Card: everybody turns a card, and the highest scores. It exists to show what adding a game takes."""

from dataclasses import replace

from deckgen.base.problems import Problem
from deckgen.games.game import (
    ROUNDS,
    DealRow,
    DealTable,
    Measure,
    Outcome,
    ScoreTrack,
    Setting,
    Simulator,
    WrinkleSpec,
)
from deckgen.games.game import Game as Game


def values(deck):
    return [int(card.get("value")) for card in deck.cards for _ in range(card.count)]


def deal_table(deck):
    held = deck.card_count
    return DealTable(tuple(DealRow(n, "1 card", f"{held - n} cards", n <= held) for n in deck.rules.players), held)


def check(deck):
    message = f"{deck.rules.players[-1]} players need a card each"
    short = deck.card_count < deck.rules.players[-1]
    return [Problem("error", "not-enough-cards", message, deck.place_of("players"), advice="add some")] * short


def seat(deck, bots):
    best = min if "lowball" in deck.rules.wrinkles else max

    def play(random):
        points, rounds, total = [0] * len(bots), 0, 0
        while max(points) < deck.rules.options["target"]:
            turned = random.sample(values(deck), len(bots))
            points[turned.index(best(turned))] += 1
            rounds, total = rounds + 1, total + best(turned)
        return Outcome([points.index(max(points))], {"rounds": rounds, "best": total})

    return play


def with_rules(game):
    return replace(
        game,
        check=check,
        deal_table=deal_table,
        simulator=Simulator(
            {"patient": lambda random: None},
            seat,
            (ROUNDS, Measure("mean_best", "Best", "The winning card", "best", "round")),
        ),
        settings=(Setting("target", "the points that win.", 3, range(1, 10)),),
        points="target",
        wrinkles={"lowball": WrinkleSpec("lowball", "Lowball", "The lowest card scores.")},
        fields=("name", "value"),
        facts=lambda deck: {"highest": max(values(deck))},
        figures={"score-track": lambda deck: ScoreTrack(deck.rules.players[-1], deck.rules.options["target"], False)},
    )
