"""The deck's own keys and optional rules, their options, and what each means."""

from deckgen.games.game import Option, Setting, WrinkleSpec

SPECIAL_CARDS = "special-cards"

SETTINGS = (
    Setting("points_to_win", "the points that win the game.", 2, range(1, 101), "Points to win"),
    Setting("hand.llamas", "llamas dealt to each player.", 1, range(1, 101), "Llamas in a hand"),
    Setting("hand.others", "other cards dealt to each player.", 3, range(101), "Other cards in a hand"),
    Setting("own_pile", "how much of their own pile a runner turns.", "all", ("all", "to-bid")),
)
ADVICE = """\
For a longer game, raise "points_to_win". From 4 points, add "hand: {llamas: 2, others: 4}".
"own_pile: to-bid" lets a runner stop inside their own pile once the bid is reached.

In a deck file:

  wrinkles:
    - steal
    - safety-steve: {protects_from: [llama, blot-lord]}

To try some without editing it:

  deckgen check DECK --players 9 --wrinkle camel --wrinkle safety-steve --wrinkle special-cards:deal=random
  deckgen playtest DECK --compare"""


def _choice(name: str, about: str, choices: dict[str, str]) -> Option:
    """An option whose first choice is its default."""
    return Option(name, about, "choice", next(iter(choices)), choices)


_STEAL = WrinkleSpec(
    "steal",
    "Stealing",
    "A failed runner hands the lost card to whoever laid the llama. Big groups enjoy this one.",
    (
        _choice(
            "self_llama",
            "Who gets the card when the llama was the runner's own",
            {
                "discard": "nobody",
                "fewest-cards": "the rival with the fewest cards",
                "fewest-points": "the rival with the fewest points",
            },
        ),
    ),
)

_TEAMS = WrinkleSpec(
    "teams",
    "Teams",
    "Play in pairs, across the table, with one score. A run starts with both of the pair's piles.",
    (
        _choice(
            "penalty",
            "Who loses a card when a run fails",
            {"runner": "only the runner", "both": "the runner and their partner"},
        ),
        _choice(
            "confer",
            "Whether partners may talk tactics",
            {"no": "poker faces all round", "yes": "they may, out loud"},
        ),
    ),
)

_DEALING = WrinkleSpec(
    SPECIAL_CARDS,
    "Dealing the special cards",
    "Says how alpacas, Safety Steves, Blot Lords and camels are dealt. Its defaults hold even when it is not listed.",
    (
        _choice(
            "slots",
            "Whether special cards make hands bigger",
            {"add": "they come as extras", "replace": "each takes the place of a plain card"},
        ),
        _choice(
            "deal",
            "Who gets which special cards",
            {
                "same": "everybody has one of each kind in play",
                "random": "they are dealt blind at the start",
                "each-round": "they are dealt blind, and again before every round",
            },
        ),
        Option("per_player", "How many special cards each player gets when they are dealt blind", "number", 1, {}),
        _choice(
            "shuffle_llamas",
            "Whether the llamas are dealt blind too",
            {"no": "everybody starts with the same number", "yes": "you may get several, or none"},
        ),
    ),
)

_ALPACA = WrinkleSpec(
    "alpaca",
    "Alpacas",
    "An alpaca does no harm and adds nothing to the count. Alpacas stop serving as spare llamas.",
)

_STEVE = WrinkleSpec(
    "safety-steve",
    "Safety Steve",
    "Each Steve that a runner turns blocks one threat that comes later in that run.",
    (
        Option(
            "protects_from",
            "What a Steve can block",
            "list",
            ("llama",),
            {"llama": "a llama", "blot-lord": "a Blot Lord"},
        ),
    ),
)

_BLOT_LORD = WrinkleSpec(
    "blot-lord",
    "The Blot Lord",
    "A Blot Lord counts toward the bid, but the runner pays a card for it, win or lose.",
    (
        _choice(
            "limit",
            "How many Blot Lords may go into a blind deal",
            {"players": "one for each player at most", "none": "every one in the deck"},
        ),
    ),
)

_CAMEL = WrinkleSpec(
    "camel",
    "Camels",
    "Make your bid, and the camels you found in other piles are yours. A camel of your own earns a reward.",
    (
        _choice(
            "reward",
            "What the runner's own camel earns",
            {"bonus": "a card from the unused pile", "steal": "a card from a rival"},
        ),
    ),
)

_PERSONALITIES = WrinkleSpec(
    "personalities",
    "Personalities",
    "Character cards do something when they are turned. Keep the strong effects scarce.",
    (
        _choice(
            "assigned",
            "Everybody plays as one character, and does this when that card is turned",
            {
                "none": "nobody plays as a character",
                "finish-run": "takes over the run",
                "sit-out": "sits out the next round",
                "buy-drinks": "buys the drinks",
            },
        ),
        Option(
            "colours",
            "What the runner does on turning a character of each colour, such as {green: miss-turn}",
            "colours",
            {},
            {
                "miss-turn": "misses the next round",
                "draw-discard": "takes a card from the discards",
                "draw-unused": "takes a card from the unused pile",
            },
        ),
        _choice(
            "triggers",
            "Whose character cards act",
            {"others": "only those outside the runner's own pile", "anyone": "all of them"},
        ),
    ),
)

WRINKLES = {spec.name: spec for spec in (_STEAL, _TEAMS, _DEALING, _ALPACA, _STEVE, _BLOT_LORD, _CAMEL, _PERSONALITIES)}
