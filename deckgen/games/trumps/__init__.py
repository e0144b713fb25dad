"""Trumps: checking that the cards' figures can be compared, starring the best, and making up others."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from random import Random
from statistics import mean

from deckgen.base.problems import BadInput, Fix, Problem, Problems, Value, listed, plural, shortened
from deckgen.games.game import Game, Setting
from deckgen.model.cast import COSTUME, EDITION, PERSON, SEAT
from deckgen.model.categories import (
    FEWEST_CATEGORIES,
    LOWER,
    MOST_CATEGORIES,
    Amount,
    Category,
    decimal_marks,
    is_same_unit,
    parse_amount,
)
from deckgen.model.deck import Card, Deck

_MODELS = 4  # the animals' figures follow only the first few people's, so that a newcomer changes no other card
_MOST_NAMED = 6
_HAND = 5  # with fewer cards, a player can be out before their first turn
_STAR_ROW = "star_row"
_MISSING, _MAKE_UP = "missing_figures", "make-up"
_MADE_UP_RANGE = ("1", "25")  # for a category with no figures to go by
_WHERE = "in the list or in `deckgen preview`"


def with_rules(game: Game) -> Game:
    codes = ("missing-figure", "few-categories", "too-many-categories")
    hints = dict.fromkeys(codes, "mend it under “Categories and figures”")
    hints["private-column"] = "to print it, add its name under “Categories and figures”"

    def completed(deck: Deck) -> Deck:
        if "players" not in deck.places and deck.rules.players == game.players:
            players = game.players[: max(1, deck.card_count // _HAND - 1)]
            deck = replace(deck, rules=replace(deck.rules, players=players))
        if deck.rules.options[_MISSING] == _MAKE_UP:
            deck = with_made_up_figures(deck, lambda card: bool(card.get(SEAT)) and not card.is_figure)
        return with_roles(with_stars(with_made_up_figures(deck, lambda card: card.is_figure)))

    settings = (Setting(_MISSING, "what to do when somebody lacks a figure.", "ask", ("ask", _MAKE_UP)),)
    return replace(
        game,
        check=check,
        after_reading=completed,
        settings=settings,
        derived_fields=(_STAR_ROW,),
        facts=facts,
        page_hints=hints,
    )


def _amounts(deck: Deck, category: Category, cards: Sequence[Card], problems: Problems) -> dict[Card, Amount]:
    """The figures that can be read."""
    typed = {card: card.values[category.field] for card in cards if card.get(category.field)}
    points, thousands = decimal_marks([value.text for value in typed.values()]), deck.words.number(10_000)[2]
    amounts = {}
    for card, value in typed.items():
        try:
            amounts[card] = parse_amount(value.text, points, thousands)
        except BadInput as bad:
            message = f"{_subject(category, card)} cannot be compared: {bad.message}"
            problems.warning(
                bad.code, message, value.place, bad.hint, card.identity, subject=category.field, misprint=value.text
            )
    return amounts


def _subject(category: Category, card: Card) -> str:
    return f"the figure of {card.label} for {_quoted(category)}"


def _quoted(category: Category) -> str:
    return f'"{shortened(category.heading.text)}"'


def _people(deck: Deck) -> list[Card]:
    return [card for card in deck.people if not card.is_figure]


def _with(card: Card, derived: Mapping[str, str]) -> Card:
    """It remembers how it was written, so that an edit saves none of these."""
    values = {name: Value(text, card.place) for name, text in derived.items() if text} | dict(card.values)
    return replace(card, values=values, made_from=card.made_from or card) if values != card.values else card


def with_roles(deck: Deck) -> Deck:
    """Whoever has no words of their own gets the joke that goes with their animal or costume."""

    def completed(card: Card) -> Card:
        if card.kind != PERSON or card.get("role") or card.get("text"):
            return card
        key = card.get("figure") or card.get(COSTUME)
        return _with(card, {"role": deck.words.get(f"roles.{key}", "")})

    return replace(deck, cards=tuple(map(completed, deck.cards)))


def with_stars(deck: Deck) -> Deck:
    """A person's own card stars their strongest category, and each of their awards the next that is strong."""
    amounts = {one: _amounts(deck, one, _people(deck), Problems()) for one in deck.categories}
    editions = [*dict.fromkeys(["", *(card.get(EDITION) for card in deck.cards)])]

    seated = {person.get(SEAT): person for person in deck.people}

    def lead(person: Card, category: Category) -> Decimal:
        """Over the average, as a share of the range. Later seats don't count, so a newcomer changes no other card."""
        if person not in (own := amounts[category]):
            return Decimal(-1)
        numbers = [amount.number for amount in own.values()][: max(_MODELS, [*own].index(person) + 1)]
        share = (own[person].number - mean(numbers)) / (max(numbers) - min(numbers) or 1)
        return -share if category.wins == LOWER else share

    def starred(card: Card) -> Card:
        person = seated.get(card.get(SEAT), card)
        if not any(person in own for own in amounts.values()):
            return card
        ranked = sorted(amounts, key=partial(lead, person), reverse=True)
        # A star on a poor figure would look like a dig.
        strong = [one for one in ranked if lead(person, one) >= 0] or ranked[:1]
        category = strong[editions.index(card.get(EDITION)) % len(strong)]
        return _with(card, {_STAR_ROW: f"{deck.categories.index(category) + 1} of {len(ranked)}"})

    return replace(deck, cards=tuple(map(starred, deck.cards)))


def with_made_up_figures(deck: Deck, is_chosen: Callable[[Card], bool]) -> Deck:
    """Each of these is strong in one category and weak in another, and holds no record that a person could."""
    models = {one: [*_amounts(deck, one, _people(deck), Problems()).values()][:_MODELS] for one in deck.categories}
    usual = [parse_amount(text, decimal_marks([]), ",") for text in _MADE_UP_RANGE]

    def completed(card: Card) -> Card:
        random, figures = Random(card.identity if card.is_figure else card.get(SEAT)), {}
        for rank, category in enumerate(random.sample(deck.categories, len(deck.categories))):
            strength = (rank + random.random()) / len(deck.categories)
            share = 1 - strength if category.wins == LOWER else strength
            typed = [person.get(category.field) for person in _people(deck) if person.get(category.field)]
            if models[category] or not (typed or card.is_figure):
                figures[category.field] = _between(models[category] or usual, share)
            elif typed:
                figures[category.field] = random.choice(typed[:_MODELS])  # such as times of day, if accepted
        return _with(card, figures)

    return replace(deck, cards=tuple(completed(card) if is_chosen(card) else card for card in deck.cards))


def _between(amounts: Sequence[Amount], share: float) -> str:
    """A figure this far from the lowest to the highest, typed as they are."""
    low, high = min(amounts), max(amounts)
    places, point = max((len(f"{amount.number:f}".partition(".")[2]), amount.point) for amount in amounts)
    number = Decimal(f"{low.number + (high.number - low.number) * Decimal(share):z.{places}f}")
    if same := next((amount for amount in amounts if amount.number == number), None):
        return same.with_number(same.number)
    # Only a person's own figure shows how its unit is spelled in the singular.
    after = "" if number == 1 and high.after.strip().isalpha() and len(high.unit) > 2 else high.after
    return high._replace(point=point, after=after).with_number(number)


def check(deck: Deck) -> list[Problem]:
    problems, cards = Problems(), [card for card in deck.people if card.count]
    _check_categories(deck, problems)
    _check_missing(deck, problems)
    for category in deck.categories:
        _check_units(category, _amounts(deck, category, _people(deck), problems), problems)
    if not any(problem.severity == "error" or problem.misprint for problem in problems):
        amounts = {category: _amounts(deck, category, cards, Problems()) for category in deck.categories}
        problems.extend(_foregone_cards(cards, amounts))
    if deck.card_count < 2 * deck.rules.players[-1]:
        message = f"{plural(deck.card_count, 'card')} are too few for {plural(deck.rules.players[-1], 'player')}"
        problems.error("too-few-cards", message, deck.place_of("players"), "add people, or play with fewer")
    return list(problems)


def _check_categories(deck: Deck, problems: Problems) -> None:
    count, place = len(deck.categories), deck.place_of("categories", "cards")
    has = f"the deck has {plural(count, 'category', 'categories')}"
    more = f"add a column of numbers {_WHERE}"
    if count > MOST_CATEGORIES:
        message = f"{has}, and a card has room for {MOST_CATEGORIES}: {listed(map(_quoted, deck.categories))}"
        hint = f'leave some out, with a line such as {_quoted(deck.categories[-1])}: no under "categories:"'
        problems.error("too-many-categories", message, place, hint)
    elif not count:
        problems.error("few-categories", f"{has}, so there is nothing to compare", place, more)
    elif count < FEWEST_CATEGORIES:
        message = f"{has}, and the game is best with {FEWEST_CATEGORIES} to {MOST_CATEGORIES}"
        problems.warning("few-categories", message, place, more)


def _check_missing(deck: Deck, problems: Problems) -> None:
    people = _people(deck)
    empty = [one for one in deck.categories if not any(card.get(one.field) for card in people)]
    if not people:
        hint = "add some people, with their figures"
        problems.error("missing-figure", "there is nobody in this deck yet", deck.place_of("cards"), hint)
    elif empty:
        others = [plural(len(people) - _MOST_NAMED, "other")] if len(people) > _MOST_NAMED else []
        names = listed([*(card.label for card in people[:_MOST_NAMED]), *others])
        message = f"there are no figures yet for {listed(map(_quoted, empty))}: they are missing for {names}"
        hint, text = f"type them {_WHERE}", f'add "{_MISSING}: {_MAKE_UP}" to the deck, to have them made up'
        fix = Fix(text, "make them up", options={_MISSING: _MAKE_UP}, is_last_resort=True)
        problems.error("missing-figure", message, empty[0].heading.place, hint, fixes=[fix])
    # Beside other people's real figures, a made-up one could be taken for real.
    real = [one for one in deck.categories if any((card.made_from or card).get(one.field) for card in people)]
    for card in people:
        if drawn := [one for one in real if card.get(one.field) and not (card.made_from or card).get(one.field)]:
            message = f"{card.label} has no figure for {listed(map(_quoted, drawn), 'or')}, so it was made up"
            problems.warning("missing-figure", message, card.place, f"ask them, and type it {_WHERE}", card.identity)
        if missing := [one for one in deck.categories if one not in empty and not card.get(one.field)]:
            message = f"{card.label} has no figure for {listed(map(_quoted, missing), 'or')}"
            problems.error("missing-figure", message, card.place, f"ask them, and type it {_WHERE}", card.identity)


def _check_units(category: Category, amounts: Mapping[Card, Amount], problems: Problems) -> None:
    """Players compare the numbers, so 2 m would lose to 150 cm. A bare number is in the unit that the heading names."""
    units = Counter(amount.unit for amount in amounts.values() if amount.unit)
    if not units:
        return
    usual = units.most_common(1)[0][0]
    is_headed = any(is_same_unit(usual, word.strip("()[],.?:")) for word in category.heading.text.casefold().split())
    model = next(card for card, amount in amounts.items() if amount.unit == usual)
    bare = [card for card, amount in amounts.items() if not (amount.unit or is_headed) and amount.number]
    others = [card for card, amount in amounts.items() if amount.unit and not is_same_unit(amount.unit, usual)]
    for card in others or bare[:1]:
        typed, place = card.values[category.field]
        message = f'{_subject(category, card)} is "{typed}", but that of {model.label} is "{model.get(category.field)}"'
        hint, misprint = "give everybody's in the same unit", None if card in bare else typed
        problems.warning("mixed-units", message, place, hint, card.identity, subject=category.field, misprint=misprint)


def _foregone_cards(cards: Sequence[Card], amounts: Mapping[Category, Mapping[Card, Amount]]) -> Iterator[Problem]:
    """The cards that no other beats in any category, and those that beat no other."""
    unbeaten, beaten = set(cards), set(cards)
    for category, own in amounts.items():
        best, worst = (end(amount.number for amount in own.values()) for end in (max, min))
        if category.wins == LOWER:
            best, worst = worst, best
        unbeaten &= {card for card, amount in own.items() if amount.number == best}
        beaten &= {card for card, amount in own.items() if amount.number == worst}
    hint = "let the other end win in one category, or add a category"
    for card in (card for card in cards if not card.is_figure):
        if card in unbeaten:
            message = f"{card.label} cannot lose: no card is better in any category"
            yield Problem("warning", "cannot-lose", message, card.place, hint, card.identity)
        elif card in beaten:
            message = f"{card.label} cannot win: no card is worse in any category"
            yield Problem("warning", "cannot-win", message, card.place, hint, card.identity)


def facts(deck: Deck) -> dict[str, object]:
    """Each category with its record, and a trick between the first two people who differ."""
    categories, trick = [], None
    for category in deck.categories:
        amounts = _amounts(deck, category, _people(deck), Problems())
        ranked = sorted(amounts, key=amounts.__getitem__, reverse=category.wins != LOWER)
        holders = [card.name for card in ranked if amounts[card].number == amounts[ranked[0]].number]
        about = {"heading": category.heading.text, "wins": category.wins}
        categories.append(about | {"record": ranked[0].get(category.field) if ranked else "", "holders": holders})
        if len(holders) < len(ranked) and not trick:
            pair = ranked[0], ranked[len(holders)]
            cards = [{"id": card.identity, "name": card.name, "figure": card.get(category.field)} for card in pair]
            trick = about | {"winner": cards[0], "loser": cards[1]}
    return {"categories": categories, "trick": trick, "has_animals": any(card.is_figure for card in deck.cards)}
