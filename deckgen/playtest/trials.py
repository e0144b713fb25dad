"""Playing many games for each table size, rule set and style of bot, and estimating the measures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, inf, isinf, sqrt
from random import Random
from typing import NamedTuple

from deckgen.base.problems import DeckError, Problem, listed, plural
from deckgen.games import GAMES, Measure, Outcome, Simulator
from deckgen.model.deck import Deck, Rules

Z = 1.959964
_STUDENT = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Estimate(NamedTuple):
    """A figure with its 95% interval. The sampling unit is the game, since rounds within one are not independent."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def differs_from(self, other: "Estimate") -> bool:
        """Whether the intervals do not overlap, which is stricter than a 5% test."""
        return self.low > other.high or self.high < other.low


def mean(amounts: Sequence[float], per: Sequence[float]) -> Estimate:
    """Total `amounts` over total `per`, each given game by game."""
    value, variance = _ratio(amounts, per)
    if len(amounts) == 1:
        return Estimate(value, 0, inf)
    margin = _student(len(amounts) - 1) * sqrt(variance)
    return Estimate(value, max(value - margin, 0), value + margin)


def share(hits: Sequence[float], tries: Sequence[float]) -> Estimate:
    """Wilson's interval, using the effective sample size."""
    value, variance = _ratio(hits, tries)
    size = min(value * (1 - value) / variance, sum(tries)) if variance > 1e-15 else len(hits)
    weight = Z * Z / size
    centre = (value + weight / 2) / (1 + weight)
    margin = sqrt(weight * value * (1 - value) + weight * weight / 4) / (1 + weight)
    return Estimate(value, max(min(centre - margin, value), 0), min(max(centre + margin, value), 1))


def _ratio(tops: Sequence[float], bottoms: Sequence[float]) -> tuple[float, float]:
    """The ratio of the totals, and its variance by the delta method."""
    games, total = len(tops), sum(bottoms)
    ratio = sum(tops) / total
    residuals = sum((top - ratio * bottom) ** 2 for top, bottom in zip(tops, bottoms, strict=True))
    return ratio, residuals * games / max(games - 1, 1) / total**2


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, to within 0.01."""
    return _STUDENT.get(freedom) or Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.556 / freedom**3


def estimate_of(measure: Measure, outcomes: Sequence[Outcome], players: int) -> Estimate:
    amounts = [outcome.tallies[measure.tally] for outcome in outcomes]
    if measure.per == "round":
        per = [outcome.tallies["rounds"] for outcome in outcomes]
    else:
        per = [players if measure.per == "player" else 1] * len(outcomes)
    return (share if measure.is_share else mean)(amounts, per)


def show_with_margin(measure: Measure, estimate: Estimate) -> str:
    """The margin is the longer side of the interval, rounded up."""
    scale, decimals = 100 if measure.is_share else 1, measure.decimals_for(estimate.value)
    if isinf(estimate.high):
        return f"{measure.show(estimate.value)} ±?"
    margin = ceil(estimate.margin * scale * 10**decimals) / 10**decimals
    return f"{measure.show(estimate.value)} ±{margin:.{decimals}f}"


BASE_GAME = "base game"
OWN_CARDS = "your own cards"
ALL_TOGETHER = "all together"


class RuleSet(NamedTuple):
    label: str
    rules: Rules


def rule_sets(rules: Rules, simulator: Simulator, compare: bool) -> list[RuleSet]:
    """The deck's own rules; or, to compare, the base game, each wrinkle alone, and then the deck's own."""
    own = [OWN_CARDS] if rules.own_cards else []
    if not compare or not (rules.wrinkles or own):
        return [RuleSet(", ".join([*rules.wrinkles, *own]) or BASE_GAME, rules)]
    base = replace(rules, wrinkles={}, own_cards={})
    alone = {name: simulator.isolated(name, rules) for name in rules.wrinkles}
    singles = [RuleSet(name, replace(base, wrinkles=wrinkles)) for name, wrinkles in alone.items() if wrinkles]
    singles += [RuleSet(label, replace(rules, wrinkles={})) for label in own]
    together = [RuleSet(ALL_TOGETHER, rules)] if len(singles) > 1 else []
    if len(singles) == 1:
        singles = [singles[0]._replace(rules=rules)]
    return [RuleSet(BASE_GAME, base), *singles, *together]


def not_simulated(deck: Deck, simulator: Simulator) -> list[str]:
    powers = sum(1 for card in deck.cards if card.count and card.get("power"))
    written = f"the written {'power' if powers == 1 else 'powers'} of {plural(powers, 'card')}"
    return simulator.not_simulated(deck) + ([written] if powers else [])


USUAL_GAMES = 1000
SEATS_IN_A_COMPARISON = 72_000
FEWEST_TO_COMPARE = 30  # finished games; with fewer, the intervals are unreliable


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
    def has_enough_games(self) -> bool:
        return self.games - self.stalled >= FEWEST_TO_COMPARE


@dataclass(frozen=True)
class Playtest:
    seed: int
    games: int
    measures: tuple[Measure, ...]
    results: tuple[Result, ...]
    labels: tuple[str, ...]  # of the rule sets, in order
    undealt: Mapping[str, Sequence[int]]  # by label: table sizes that the deck cannot deal those rules to
    not_simulated: Sequence[str]
    titles: Mapping[str, str] = field(default_factory=dict)  # by label, with the deck's names for its cards

    def title(self, subject: str) -> str:
        return self.titles.get(subject, subject)

    @property
    def styles(self) -> list[str]:
        return list(dict.fromkeys(result.bots for result in self.results))

    def base_of(self, result: Result) -> Result | None:
        """The base game at the same table, if both have enough games to compare."""
        if result.rule_set.label == BASE_GAME or not result.has_enough_games:
            return None
        wanted = (BASE_GAME, result.players, result.bots)
        bases = (other for other in self.results if (other.rule_set.label, other.players, other.bots) == wanted)
        return next((base for base in bases if base.has_enough_games), None)

    def change(self, result: Result, measure: Measure) -> int:
        """1 or -1 when a figure is clearly above or below the base game's; else 0."""
        if not (base := self.base_of(result)):
            return 0
        before, after = base.figures[measure.key], result.figures[measure.key]
        return (1 if after.value > before.value else -1) if after.differs_from(before) else 0


def playtest(
    deck: Deck, games: int | None, seed: int, compare: bool = False, progress: Callable[[int, int], None] | None = None
) -> Playtest:
    """`games` is for each trial; None is the usual number. `progress` is told the games played, and the total."""
    simulator = _simulator_of(deck)
    if errors := _errors(deck):
        raise DeckError(errors)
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
        play, random = simulator.set_up(variant, bots), Random(name)
        outcomes = []
        for played in range(1, games + 1):
            outcomes.append(play(random))
            if progress and (played % 50 == 0 or played == games):
                progress(len(results) * games + played, len(tables) * games)
        results.append(summarise(outcomes, players, rule_set, style, simulator.measures))
    labels = tuple(rule_set.label for rule_set in sets)
    titles = {label: ", ".join(deck.own_names.get(name, name) for name in label.split(", ")) for label in labels}
    left_out = not_simulated(deck, simulator)
    return Playtest(seed, games, simulator.measures, tuple(results), labels, undealt, left_out, titles)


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


def _simulator_of(deck: Deck) -> Simulator:
    if deck.game and (simulator := GAMES[deck.game].as_in(deck).simulator):
        return simulator
    with_bots = [game for game in GAMES.values() if game.simulator]
    if deck.game:
        message = f"deckgen has no bots for {GAMES[deck.game].title}"
        hint = f"it has them for {listed(game.title for game in with_bots)}"
    else:
        message = "this deck has no game for bots to play"
        hint = "add " + " or ".join(f'"game: {game.name}"' for game in with_bots) + " if it is a deck for one of those"
    raise DeckError([Problem("error", "no-game", message, deck.place_of("game", "title"), hint)])


def _errors(deck: Deck) -> list[Problem]:
    return [problem for problem in GAMES[deck.game or ""].check(deck) if problem.severity == "error"]
