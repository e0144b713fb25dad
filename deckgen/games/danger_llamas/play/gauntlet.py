"""Turning the cards."""

from dataclasses import dataclass, field

from deckgen.games.danger_llamas.house_rules import HouseRules
from deckgen.games.danger_llamas.kinds import BLOT_LORD, CAMEL, CHARACTER, LLAMA, STEVE
from deckgen.games.danger_llamas.play.match import Match
from deckgen.games.danger_llamas.play.view import Spot
from deckgen.games.danger_llamas.supply import Piece
from deckgen.games.simulation import IllegalMove


@dataclass(slots=True)
class Progress:
    """The count, the Steves not yet spent, and the Blot Lords to be paid for."""

    count: int = 0
    steves: int = 0
    blot_lords: int = 0

    def survives(self, kind: str, house: HouseRules) -> bool:
        """Turn a card of this kind."""
        if kind == CHARACTER:
            self.count += 1
        elif kind in house.deadly:
            return self._blocks(LLAMA, house)
        elif kind not in house.neutral:
            self.count += 1
            if kind == STEVE and house.steve_blocks:
                self.steves += 1
            elif kind == BLOT_LORD and kind in house.specials and not self._blocks(BLOT_LORD, house):
                self.blot_lords += 1
        return True

    def _blocks(self, threat: str, house: HouseRules) -> bool:
        if not self.steves or threat not in house.steve_blocks:
            return False
        self.steves -= 1
        return True


@dataclass(slots=True)
class Run:
    runner: int
    progress: Progress = field(default_factory=Progress)
    succeeded: bool = False
    llama_owner: int | None = None
    self_llama: bool = False
    camel_owners: list[int] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)  # from colours, for the runner


def run_gauntlet(match: Match, runner: int) -> Run:
    table, house = match.table, match.table.house
    run = Run(runner)
    partner = table.partner(runner)
    compulsory = _pile(match, runner) if partner is None else _pile(match, partner) + _pile(match, runner)
    picker = runner
    while run.progress.count < table.bid or (compulsory and house.whole_own_pile):
        if compulsory:
            spot = compulsory.pop()
        elif table.face_down:
            spot = match.bots[picker].pick(match.seats[picker])
            if spot not in table.face_down:
                raise IllegalMove(f"seat {picker} picked {spot}, where no card lies face down")
            partner = table.partner(picker)
            picker = picker if partner is None else partner
        else:
            return run
        table.face_down.remove(spot)
        owner, position = spot
        card = match.seats[owner].pile[position]
        if not run.progress.survives(card.kind, house):
            run.llama_owner, run.self_llama = owner, not table.are_rivals(owner, run.runner)
            return run
        if card.kind == CAMEL:
            run.camel_owners.append(owner)
        elif card.kind == CHARACTER and (house.own_pile_triggers or owner != run.runner):
            successor = _personality_acts(match, run, card)
            if successor is not None and successor != run.runner:
                run.runner = picker = successor
                compulsory = []
    run.succeeded = True
    return run


def _pile(match: Match, seat: int) -> list[Spot]:
    return [(seat, position) for position in range(len(match.seats[seat].pile))]


def _personality_acts(match: Match, run: Run, card: Piece) -> int | None:
    """Returns the player who must take over the run, if there is one."""
    house = match.table.house
    if card.colour in house.colour_actions:
        run.actions.append(house.colour_actions[card.colour])
    if card.name in match.plays_as and (player := match.plays_as.index(card.name)) in match.table.playing:
        if house.assigned == "finish-run":
            return player
        if house.assigned == "sit-out":
            match.sitting_out.add(player)
    return None
