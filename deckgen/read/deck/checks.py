"""`checks`: a deck's own rules for what it must hold."""

from deckgen.model import Check
from deckgen.problems import BadInput, Problems
from deckgen.read.keys import CHECK_KEYS
from deckgen.read.yaml.forms import read_keys
from deckgen.read.yaml.nodes import Node, as_section

_AMOUNTS = ("exactly", "at_least", "at_most", "per_player")


def read_checks(nodes: list[Node], has_players: bool, problems: Problems) -> tuple[Check, ...]:
    checks = []
    for node in nodes:
        own = Problems()
        try:
            values = read_keys(
                as_section(node, "this check", "- {each: suit, exactly: 13}"), CHECK_KEYS, "a check", own
            )
            if not own.fail():
                checks.append(_validated(Check(node.place, **values), has_players))
        except BadInput as bad:
            own.extend([bad.at(node.place)])
        problems.extend(own)
    return tuple(checks)


def _validated(check: Check, has_players: bool) -> Check:
    """Raises BadInput for a check that could never fail, or never pass."""
    amounts = [name for name in _AMOUNTS if getattr(check, name) is not None]
    if not amounts and (check.each or not check.unique):
        hint = f"add one of {', '.join(_AMOUNTS)}, as in {{each: suit, exactly: 13}}"
        raise BadInput("bad-check", "this check does not say how many cards are wanted", hint)
    if check.exactly is not None and len(amounts) > 1:
        raise BadInput("bad-check", f"this check has both exactly and {amounts[1]}", "keep one, or make two checks")
    if check.at_most is not None and (check.at_least or 0) > check.at_most:
        raise BadInput("bad-check", "this check's at_least is more than its at_most", "swap them")
    if check.plus and check.per_player is None:
        raise BadInput("bad-check", '"plus" is for the cards beside those dealt', "add per_player, or use at_least")
    if check.per_player is not None and not has_players:
        hint = 'add a line such as "players: 2-6" to the deck'
        raise BadInput("bad-check", '"per_player" needs to know how many players there are', hint)
    return check
