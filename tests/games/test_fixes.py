"""Each suggested fix is made to a deck, which is then checked again."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.games.danger_llamas import checks as danger_checks
from deckgen.games.danger_llamas.deal import inventory_of
from deckgen.games.game import rules_after
from deckgen.games.llama import checks as llama_checks
from deckgen.games.llama.rules import RANKS, rank_counts, token_counts
from tests.games.decks import any_counts, any_rules, danger_deck, llama_deck

ranges = st.tuples(st.integers(1, 13), st.integers(0, 4)).map(lambda pair: (pair[0], sum(pair)))


def names(problems):
    return {(problem.code, problem.subject) for problem in problems}


@settings(max_examples=250)
@given(any_rules(ranges), st.just({}) | any_counts)
def test_danger_llamas_fixes_work(chosen, counts):
    deck = danger_deck(chosen, counts)
    before = danger_checks.check(deck)
    for problem in before:
        assert problem.hint
        assert problem.fixes or problem.severity != "error"
        for fix in problem.fixes:
            held = inventory_of(deck).counts
            fixed = danger_deck(rules_after(fix, chosen), {kind: held[kind] + fix.cards.get(kind, 0) for kind in held})
            after = danger_checks.check(fixed)
            assert (problem.code, problem.subject) not in names(after), fix.text
            if problem.code.startswith("not-enough"):
                assert names(one for one in after if one.severity == "error") < names(before), fix.text


@given(
    ranges,
    st.dictionaries(st.sampled_from(RANKS), st.integers(0, 9))
    | st.integers(1, 9).map(lambda n: dict.fromkeys(RANKS, n)),
    st.dictionaries(st.sampled_from([1, 10, 20]), st.sampled_from([20, 50])),
)
def test_llama_fixes_work(players, counts, tokens):
    deck = llama_deck(players, counts, tokens)
    for problem in llama_checks.check(deck):
        assert problem.fixes or problem.severity == "note"
        for fix in problem.fixes:
            cards = {rank: count + fix.cards.get(str(rank), 0) for rank, count in rank_counts(deck).items()}
            fixed = replace(
                llama_deck(players, cards, fix.tokens or token_counts(deck)), rules=rules_after(fix, deck.rules)
            )
            assert (problem.code, problem.subject) not in names(llama_checks.check(fixed)), fix.text
