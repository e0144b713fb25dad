"""Playing many games for each table size, rule set and style of bot."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from deckgen.games import GAMES, Measure, Outcome
from deckgen.model import Deck
from deckgen.playtest.estimates import Estimate, share
from deckgen.playtest.measures import estimate_of
from deckgen.playtest.rule_sets import BASE_GAME, RuleSet, not_simulated, rule_sets
from deckgen.problems import DeckError, Problem

USUAL_GAMES = 1000
SEATS_IN_A_COMPARISON = 72_000
FEWEST_TO_JUDGE = 30  # finished games; intervals from fewer are too rough to call a difference on


@dataclass(frozen=True)
class Result:
    """One trial. Stalled games are left out of `figures` and `win_share`, which are empty when all stalled."""

    players: int
    rule_set: RuleSet
    bots: str
    games: int
    stalled: int
    stalled_share: Estimate
    figures: Mapping[str, Estimate]  # by the measure's key
    win_share: tuple[Estimate, ...]  # by seat

    @property
    def can_be_judged(self) -> bool:
        return self.games - self.stalled >= FEWEST_TO_JUDGE


@dataclass(frozen=True)
class Playtest:
    seed: int
    games: int
    measures: tuple[Measure, ...]
    results: tuple[Result, ...]
    labels: tuple[str, ...]  # of the rule sets, in order
    undealt: Mapping[str, Sequence[int]]  # by label: table sizes that the deck cannot deal those rules to
    not_simulated: tuple[str, ...]

    @property
    def styles(self) -> list[str]:
        return list(dict.fromkeys(result.bots for result in self.results))

    def base_of(self, result: Result) -> Result | None:
        """The base game at the same table."""
        wanted = (BASE_GAME, result.players, result.bots)
        bases = (other for other in self.results if (other.rule_set.label, other.players, other.bots) == wanted)
        return None if result.rule_set.label == BASE_GAME else next(bases, None)

    def change(self, result: Result, measure: Measure) -> int:
        """1 or -1 when a figure is clearly above or below the base game's; else 0."""
        base = self.base_of(result)
        if not (base and base.can_be_judged and result.can_be_judged):
            return 0
        before, after = base.figures[measure.key], result.figures[measure.key]
        return (1 if after.value > before.value else -1) if after.differs_from(before) else 0


def playtest(
    deck: Deck, games: int | None, seed: int, compare: bool = False, progress: Callable[[int, int], None] | None = None
) -> Playtest:
    """`games` is for each trial; None is the usual number. `progress` is told the games played, and the total."""
    if errors := _errors(deck):
        raise DeckError(errors)
    simulator = GAMES[deck.game or ""].simulator
    sets = rule_sets(deck.rules, simulator, compare)
    tables = []
    undealt: dict[str, list[int]] = {}
    for players in simulator.table_sizes(deck.rules):
        for rule_set in sets:
            variant = replace(deck, rules=replace(rule_set.rules, players=range(players, players + 1)))
            if _errors(variant):
                undealt.setdefault(rule_set.label, []).append(players)
            else:
                tables += [(players, rule_set, variant, style) for style in simulator.styles]

    games = games or _usual_games(sum(table[0] for table in tables), compare)
    results: list[Result] = []
    for players, rule_set, variant, style in tables:
        # Seeded by what is played, so that a trial repeats whatever else is in the run.
        name = f"{seed} {players} {style} {sorted(rule_set.rules.wrinkles)}"
        bots = [simulator.styles[style](Random(f"{name} {seat}")) for seat in range(players)]
        play, random = simulator.seat(variant, bots), Random(name)
        outcomes = []
        for played in range(1, games + 1):
            outcomes.append(play(random))
            if progress and (played % 50 == 0 or played == games):
                progress(len(results) * games + played, len(tables) * games)
        results.append(summarise(outcomes, players, rule_set, style, simulator.measures))
    labels = tuple(rule_set.label for rule_set in sets)
    return Playtest(
        seed, games, simulator.measures, tuple(results), labels, undealt, tuple(not_simulated(deck, simulator))
    )


def summarise(
    outcomes: Sequence[Outcome], players: int, rule_set: RuleSet, bots: str, measures: Sequence[Measure]
) -> Result:
    finished = [outcome for outcome in outcomes if outcome.winners]
    stalled = share([not outcome.winners for outcome in outcomes], [1] * len(outcomes))
    figures = {measure.key: estimate_of(measure, finished, players) for measure in measures if finished}
    wins = tuple(
        share([(seat in outcome.winners) / len(outcome.winners) for outcome in finished], [1] * len(finished))
        for seat in range(players if finished else 0)
    )
    return Result(players, rule_set, bots, len(outcomes), len(outcomes) - len(finished), stalled, figures, wins)


def _usual_games(seats: int, compare: bool) -> int:
    """A comparison has many trials, so each gets fewer games the more seats there are to fill in all."""
    return min(max(SEATS_IN_A_COMPARISON // seats // 50 * 50, 100), USUAL_GAMES) if compare else USUAL_GAMES


def _errors(deck: Deck) -> list[Problem]:
    if deck.game not in GAMES:
        hint = "add " + " or ".join(f'"game: {name}"' for name in GAMES) + " if it is a deck for one of those"
        return [Problem("error", "no-game", "this deck has no game for bots to play", deck.place_of("title"), hint)]
    return [problem for problem in GAMES[deck.game].check(deck) if problem.severity == "error"]
