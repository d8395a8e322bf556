"""What must hold along any game at all."""

import random
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from samedeal.model import log
from samedeal.model.game import Game
from samedeal.model.header import Deal
from samedeal.model.result import Result
from samedeal.model.secrecy import PROGRESS, TABLE
from samedeal.model.summary import Summary, summarise
from samedeal.model.view import frame_view, game_view
from samedeal.rules.cards import DECK
from tests.support.deals import new_game

undo = st.sampled_from(["free", "safe", "off"])
options = st.fixed_dictionaries(
    {
        "game": st.just("klondike"),
        "draw": st.sampled_from([1, 3]),
        "passes": st.sampled_from([None, 1, 3]),
        "scoring": st.sampled_from(["standard", "vegas", "cards"]),
        "undo": undo,
    }
) | st.fixed_dictionaries({"game": st.just("calculation"), "must_play": st.booleans(), "undo": undo})
seeds = st.integers(0, 2**32)


def wander(options, seed, steps=150):
    """Each step of a random game with undos in it, as (event, game)."""
    chance = random.Random(seed)
    game = new_game(seed=str(seed), **options)
    yield None, game
    for _ in range(steps):
        events = game.header.rules.legal(game.position) * 3 + ["undo"] * (game.undoable > 0)
        if game.ended or not events:
            return
        event = chance.choice(events)
        game = game.after(event, game.last_at + chance.randrange(5000))
        yield event, game


@given(options, seeds)
def test_there_are_always_52_distinct_cards(options, seed):
    for _, game in wander(options, seed):
        assert sorted(card for pile in game.position.piles for card in pile) == sorted(DECK)
        assert game.position.home == sum(map(len, game.position.piles[2:6]))


@given(options, seeds)
def test_a_move_is_accepted_exactly_when_it_is_listed(options, seed):
    for _, game in list(wander(options, seed))[::-12]:
        rules = game.header.rules
        accepted = [move for move in rules.notation if rules.refusal(game.position, move) is None]
        assert sorted(accepted) == sorted(rules.legal(game.position))


@given(options, seeds)
def test_undo_restores_exactly(options, seed):
    line = []
    for event, game in wander(options | {"undo": "free"}, seed):
        if event == "undo":
            line.pop()
            assert (game.position, game.moves) == line[-1]
        else:
            line.append((game.position, game.moves))
    while line.pop() and line:
        game = game.after("undo", 0)
        assert (game.position, game.moves) == line[-1]
    assert game.refusal(game.seq, "undo").reason == "nothing_to_undo"


def shown_by(game):
    return {card for pile in game.header.rules.visible(game.position).values() for card in pile} - {"??"}


@given(options, seeds)
def test_safe_undo_takes_back_any_move_but_one_that_showed_a_card(options, seed):
    seen = set()
    for event, game in wander(options | {"undo": "safe"}, seed):
        if event not in (None, "undo"):
            assert (game.refusal(game.seq, "undo") is None) == (shown_by(game) <= seen)
        seen |= shown_by(game)


@given(options, seeds, st.integers(0, 120))
def test_rearranging_the_unseen_cards_changes_no_view(options, seed, steps):
    history = list(wander(options, seed, steps))
    game = history[-1][1]
    seen = set().union(*(shown_by(step) for _, step in history))
    unseen = [card for card in DECK if card not in seen]
    swap = dict(zip(unseen, random.Random(seed).sample(unseen, len(unseen)), strict=True))
    piles = history[0][1].position.piles
    laid_out = piles[6:] if options["game"] == "klondike" else piles[2:6]
    deck = tuple(swap.get(card, card) for pile in (*laid_out, piles[0][::-1]) for card in pile)

    twin = Game.dealt(replace(game.header, deal=Deal(deck=deck)))
    for (event, one), (_, other) in zip(history, [(None, twin), *twin.continued(game.log)], strict=True):
        for sight in (TABLE, PROGRESS):
            assert game_view(one, sight, 0) == game_view(other, sight, 0)
            assert frame_view(one, event, None, sight) == frame_view(other, event, None, sight)


@given(options, seeds)
def test_a_game_is_its_header_and_its_log(options, seed):
    history = list(wander(options, seed))
    game = history[-1][1]
    assert list(Game.dealt(game.header).continued(game.log)) == history[1:]


@given(options, seeds)
def test_stuck_is_never_wrong(options, seed):
    game = list(wander(options | {"undo": "off"}, seed, 300))[-1][1]
    rules = game.header.rules
    if not rules.stuck(game.position, rules.legal(game.position), game.unseen, game.result.home):
        assert rules.legal(game.position)
        return
    reached, waiting = set(), [game.position]
    while waiting:
        at = waiting.pop()
        assert at.unshown == game.unseen
        assert at.home <= game.result.home
        key = (at.piles, min(at.turnovers, 3))
        if key not in reached:
            reached.add(key)
            waiting += [rules.after(at, move) for move in rules.legal(at)]


@given(st.lists(st.tuples(st.sampled_from(log._LISTED), st.integers(0, 2**40))))
def test_a_log_reads_back(events):
    assert list(log.entries(b"".join(log.entry(*event) for event in events))) == events


def two_results(goal):
    result = st.builds(Result, st.integers(0, goal), st.integers(0, 2**40 - 1), st.just(goal))
    return st.tuples(result, result)


@given(st.sampled_from([28, 52, 104]).flatmap(two_results))
def test_a_packed_result_keeps_its_order_in_a_double(results):
    one, other = results
    assert Result.from_score(float(one.score), one.goal) == one
    assert (one.score < other.score) == ((-one.home, one.elapsed_ms) < (-other.home, other.elapsed_ms))


@given(options, seeds)
def test_the_summary_that_a_conversion_makes_is_that_of_the_replayed_game(options, seed):
    *_, (_, game) = wander(options, seed)
    ended = game if game.ended else game.after("resign", game.last_at + 7)
    assert summarise([(ended.header, ended.log, None)]) == [Summary.of(ended)]
    assert game.ended or summarise([(game.header, game.log, None)]) == [None]
