"""Each kind of card's default name, art and text, and the names of kinds that the user renamed or invented."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from deckgen.base.languages import first_capital
from deckgen.base.units import normal_key
from deckgen.games.danger_llamas.rules import (
    ALPACA,
    AUDIENCES,
    BLOT_LORD,
    CAMEL,
    CHARACTER,
    COLOURS,
    COUNTS_AS,
    LLAMA,
    NOUNS,
    REPEAT,
    SPECIAL,
    STEVE,
    HouseRules,
    colour_name,
    counts_as,
    house_rules,
    kind_of,
    own_kind,
)
from deckgen.games.game import JoinedWords
from deckgen.model.catalogue import ENGLISH, noun_forms
from deckgen.model.deck import Card, Deck, Rules
from deckgen.model.theme import Theme, Words

AUDIENCE_WORDS = ("place", "people", "wait")
AUDIENCE_SENTENCES = ("welcome", "trouble", "habits", "resemblance", "rummy", "rummy_wait")
_FIELD_NAMES = {LLAMA: "llama", ALPACA: "alpaca", CAMEL: "camel", BLOT_LORD: "blot_lord", STEVE: "steve"}
_LONGEST_NAME = 8


class NameForms(NamedTuple):
    """The forms of a kind's name. We cannot inflect a user's own name, so it always goes with the word "card"."""

    one: str  # llama; Dave card
    many: str  # llamas; Dave cards
    any: str  # a llama; any Dave card
    opening: str  # A llama; Any Dave card
    title: str  # Llama; Dave
    titles: str  # Llamas; Dave
    brief: str  # Steve; Dave card
    is_own: bool
    others: Mapping[str, str]  # those that the deck's language needs, by the names that its catalogue gives them


def names_by_kind(cards: Iterable[Mapping[str, str]], words: Words) -> dict[str, list[str]]:
    """The different names on the printed cards of each kind but the characters."""
    names: dict[str, dict[str, None]] = {}
    own: dict[str, str] = {}
    for card in cards:
        kind, name = card.get("kind", ""), " ".join(card.get("name", "").split())
        if kind != CHARACTER and card.get("count", "1") != "0":
            if kind == SPECIAL:
                kind = own_kind(name)
                name = own.setdefault(kind, name)
            names.setdefault(kind, {})[name or words.get(f"names.{kind}", "")] = None
    return {kind: list(found) for kind, found in names.items()}


def own_names(cards: Iterable[Mapping[str, str]], words: Words) -> dict[str, str]:
    """The user's name for each renamed or invented kind. A kind with several names gets a general one."""
    own = {}
    for kind, names in names_by_kind(cards, words).items():
        usual = {words.get(f"{form}.{kind}", "").casefold() for form in ("names", "nouns")}
        if kind not in NOUNS or usual.isdisjoint(name.casefold() for name in names):
            own[kind] = words(f"renamed.several.{kind}") if len(names) > 1 else names[0]
    return own


def nouns(own: Mapping[str, str], words: Words) -> dict[str, NameForms]:
    def forms_of(noun: str, one: str, many: str) -> dict[str, str]:
        # Filled afterwards, since a name may hold the signs that part the forms.
        forms = noun_forms(words(f"forms.{noun}", noun="${noun}", plural="${plural}"))
        return {name: words.filled(form, {"noun": one, "plural": many}) for name, form in forms.items()}

    def usual(kind: str) -> NameForms:
        one, many, with_article = (words(f"{form}.{kind}") for form in ("nouns", "plurals", "with_article"))
        opening, title, titles = map(first_capital, (with_article, one, many))
        others = forms_of(_FIELD_NAMES[kind], one, many) if kind in _FIELD_NAMES else {}
        return NameForms(
            one, many, with_article, opening, title, titles, words.get(f"brief.{kind}", one), False, others
        )

    def renamed(name: str) -> NameForms:
        first, _, rest = name.partition(" ")
        bare = rest if rest and first.casefold() in words("renamed.articles").casefold().split() else name
        one, many, with_article = (words(f"renamed.{form}", name=bare) for form in ("noun", "plural", "with_article"))
        others = forms_of("renamed", one, many)
        return NameForms(one, many, with_article, first_capital(with_article), name, name, one, True, others)

    return {kind: usual(kind) for kind in NOUNS} | {kind: renamed(name) for kind, name in own.items()}


def noun_fields(kind: str, noun: NameForms) -> dict[str, str]:
    """As sentences name them: $llama, $llamas, $a_llama and so on."""
    name = _FIELD_NAMES[kind]
    forms = {"a": noun.any, "title": noun.title, "titles": noun.titles, "brief": noun.brief, **noun.others}
    return {name: noun.one, f"{name}s": noun.many} | {f"{form}_{name}": text for form, text in forms.items()}


def llama_reminder(steals: bool, is_blockable: bool, both_pay: bool) -> JoinedWords:
    ending, loss = "ending_unless_blocked" if is_blockable else "ending", "loss_to_both" if both_pay else "loss"
    parts = {"ending": f"reminders.llama.{ending}", "loss": f"reminders.llama.{loss}"}
    return "reminders.llama." + ("steal" if steals else "plain"), parts


def audience_sentence(name: str, audience: str) -> JoinedWords:
    return f"audience.{name}", {word: f"made_for.{audience}.{word}" for word in AUDIENCE_WORDS}


def joined_words() -> list[JoinedWords]:
    reminders = [llama_reminder(*choices) for choices in product((False, True), repeat=3)]
    return reminders + [audience_sentence(name, audience) for name in AUDIENCE_SENTENCES for audience in AUDIENCES]


def reminders(house: HouseRules, words: Words, nouns: Mapping[str, NameForms]) -> dict[str, str]:
    """The card text of each kind but the characters."""
    blocks = house.steve_blocks
    in_play = {
        ALPACA: "on",
        CAMEL: house.camel_reward,
        BLOT_LORD: "blockable" if BLOT_LORD in blocks else "on",
        STEVE: "both" if len(blocks) > 1 else blocks[0] if blocks else "idle",
    }
    keys = {kind: f"{kind}.{how if kind in house.specials else 'off'}" for kind, how in in_play.items()}
    keys |= {f"{SPECIAL}.{how}": f"{SPECIAL}.{how}" for how in COUNTS_AS}
    called: dict[str, str] = {}
    for kind in _FIELD_NAMES:
        # A long name would overflow a small card, so its icon stands for it.
        fields, is_long = noun_fields(kind, nouns[kind]), nouns[kind].is_own and len(nouns[kind].title) > _LONGEST_NAME
        called |= dict.fromkeys(fields, f"{{{kind}}}") if is_long else fields
    words, icon = replace(words, nouns=called), "" if called["llama"] == "{llama}" else " {llama}"
    texts = {kind: words(f"reminders.{key}", icon=icon) for kind, key in keys.items()}
    if keys[STEVE] == f"{STEVE}.{BLOT_LORD}":  # its $llamas opens a sentence, in users' words too
        texts[STEVE] = words(f"reminders.{keys[STEVE]}", llamas=first_capital(called["llamas"]))
    return {LLAMA: words.joined(*llama_reminder(house.steal, LLAMA in blocks, house.both_partners_pay))} | texts


def character_action(house: HouseRules, words: Words, colour: str) -> str:
    """What turning a character of this colour does; empty when it does nothing."""
    effect = words(f"actions.colour.{house.colour_actions[colour]}") if colour in house.colour_actions else ""
    if house.assigned and effect:
        effect = words("actions.both", colour=effect, player=words(f"actions.player_short.{house.assigned}"))
    elif house.assigned:
        effect = words(f"actions.player.{house.assigned}")
    return effect and words("actions.anyone" if house.own_pile_triggers else "actions.others", effect=effect)


def card_defaults(rules: Rules, words: Words, theme: Theme, cards: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    house = house_rules(rules)
    texts = reminders(house, words, nouns(own_names(cards, words), words))
    palette = tuple(dict.fromkeys(rules.groups.values())) or COLOURS
    symbols = _symbols(palette, theme)
    # Cards of the user's own take symbols from the other end, so that adding a group changes none.
    spare = [symbol for symbol in reversed(theme.card("symbols").values()) if symbol not in symbols.values()]
    used: Counter[str] = Counter()
    for card in cards:
        if card.get("kind") == CHARACTER:
            used[colour_name(card.get("colour", ""))] += _copies(card)

    room = {} if words.catalogue.language == ENGLISH else {"deck_translated": "yes"}
    defaults, own_kinds = [], dict[str, int]()
    for card in cards:
        kind = card.get("kind", "")
        if kind == CHARACTER:
            colour = colour_name(card.get("colour", ""))
            if not colour:
                colour = min(palette, key=used.__getitem__)
                used[colour] += _copies(card)
            fields = theme.card(kind) | (theme.card(colour) if colour in COLOURS else {})
            fields["colour"] = colour
            if colour in symbols:
                fields["icon"] = symbols[colour]
            if action := character_action(house, words, colour):
                fields["action"] = action
            defaults.append(fields)
        elif kind == SPECIAL:
            number = own_kinds.setdefault(own_kind(card.get("name", "")), len(own_kinds))
            text = texts[f"{kind}.{counts_as(card.get('counts_as', ''))}"]
            icon = {"icon": spare[number]} if number < len(spare) else {}
            defaults.append(theme.card(kind) | {"text": text} | icon | room)
        elif kind in texts:
            defaults.append({"name": words(f"names.{kind}"), **theme.card(kind), "text": texts[kind], **room})
        else:
            defaults.append({})
    return defaults


def _symbols(palette: Sequence[str], theme: Theme) -> dict[str, str]:
    """A distinct symbol for each non-standard colour: the theme's for that colour, or else an unused one."""
    offered, others = theme.card("symbols"), [colour for colour in palette if colour not in COLOURS]
    left = (symbol for name, symbol in offered.items() if name not in others)
    unused = (theme.card(colour)["icon"] for colour in COLOURS if colour not in palette)
    spare = iter([*left, *unused])
    return {colour: offered.get(colour) or next(spare, theme.card(CHARACTER)["icon"]) for colour in others}


def _copies(card: Mapping[str, str]) -> int:
    count = card.get("count", "1")
    return int(count) if count.isdecimal() else 1


def is_repeated(card: Card, rules: Rules) -> bool:
    """Whether the deck chooses its number of copies. One that is written stands."""
    has_count = "count" in card.written and card.written["count"].text
    return bool(rules.options[REPEAT]) and card.kind == CHARACTER and not has_count


def with_repeats(deck: Deck) -> Deck:
    """Nobody has two copies more than anybody else, and the odd copies go to the colours with the fewest cards."""
    counts = {card: card.count for card in deck.cards if is_repeated(card, deck.rules)}
    if not counts:
        return deck
    colours: Counter[str] = Counter()
    for card in deck.cards:
        if card.kind == CHARACTER:
            colours[card.get("colour")] += card.count
    for _ in range(int(deck.rules.options[REPEAT]) - colours.total()):
        card = min(counts, key=lambda card: (counts[card], colours[card.get("colour")]))
        counts[card] += 1
        colours[card.get("colour")] += 1
    return replace(deck, cards=tuple(replace(card, count=counts.get(card, card.count)) for card in deck.cards))


def with_own_cards(deck: Deck) -> Deck:
    """Adds the rules, icons and names of the user's invented and renamed cards."""
    first = {kind_of(card): card for card in reversed(deck.cards) if card.kind == SPECIAL and card.count}
    specials = {kind: first[kind] for kind in map(kind_of, deck.cards) if kind in first}  # in the deck's order
    names = own_names((card.fields | {"count": str(card.count)} for card in deck.cards), deck.words)
    # The built-in asides do not suit a renamed card. The alpaca's aside also mentions llamas.
    unsuited = [*names, ALPACA] if LLAMA in names else names
    dropped = {normal_key(f"asides.{kind}") for kind in unsuited}
    called = nouns(names, deck.words)
    fields = {name: text for kind in _FIELD_NAMES for name, text in noun_fields(kind, called[kind]).items()}
    texts = {key: text for key, text in deck.words.texts.items() if key not in dropped}
    words = replace(deck.words, texts=texts, nouns=fields)
    rules = replace(deck.rules, own_cards={kind: counts_as(card.get("counts_as")) for kind, card in specials.items()})
    icons = {icon_name(index): card.values["icon"] for index, card in enumerate(specials.values())}
    return replace(deck, rules=rules, icons=icons | dict(deck.icons), words=words, own_names=names)


def icon_name(index: int) -> str:
    """What the rulebook calls a special card's icon."""
    return f"special_{index + 1}"
