"""The solvers and the advice of TriPeaks, Pyramid and Spider."""

import json
import random
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from samedeal.games import rules_from
from samedeal.rules.advice import advice_of
from samedeal.rules.cards import BIT
from samedeal.rules.layouts import deck_of
from samedeal.rules.position import is_draw, parse
from samedeal.solver import blind, plain
from samedeal.solver.review import review
from samedeal.solver.solving import replay, shorten, solve
from samedeal_protocol.advice import CARD_PARAMS

TRIPEAKS, PYRAMID = (rules_from({"game": game}) for game in ("tripeaks", "pyramid"))
SPIDERS = [rules_from({"game": "spider", "suits": suits}) for suits in (1, 2, 4)]
RANKS = "A23456789TJQK"
pytestmark = pytest.mark.usefixtures("compiled_solver")


def each(*games):
    return pytest.mark.parametrize("rules", games, ids=lambda rules: str([*rules.play.values()]))


@each(TRIPEAKS, PYRAMID)
def test_the_verdicts_and_the_fewest_moves_are_the_published_ones(rules):
    lines = (Path(__file__).parents[1] / f"data/{rules.game}.jsonl").read_text().splitlines()
    for number, deal in enumerate(map(json.loads, lines)):
        start = rules.deal(deck_of(rules, deal["layout"]))
        verdict = solve(rules, start, 60)
        assert verdict.winnable == deal["winnable"]
        if deal.get("fewest_moves") and number < 12:
            assert len(shorten(rules, start, verdict.line, 60)) == deal["fewest_moves"]


def can_be_won(rules, start):
    seen, waiting = set(), [start]
    while waiting:
        if rules.is_won(at := waiting.pop()):
            return True
        table = (
            at.piles[0],
            at.piles[1] if rules is PYRAMID else at.piles[1][-1],
            at.piles[-28:],
            at.turnovers,
        )
        if table not in seen:
            seen.add(table)
            waiting += [rules.after(at, move) for move in rules.legal(at)]
    return False


@each(TRIPEAKS, PYRAMID)
def test_late_in_a_careless_game_the_verdict_is_that_of_trying_every_move(rules):
    chance, verdicts = random.Random(1), Counter()
    for number in range(150):
        at = rules.deal_seed(f"late {number}")
        while at.home < 15 and (legal := rules.legal(at)):
            at = rules.after(at, legal[-1] if chance.random() < 0.2 else legal[0])
        verdicts[winnable := solve(rules, at, 60).winnable] += 1
        assert winnable == can_be_won(rules, at)
    assert min(verdicts[True], verdicts[False]) > 10


def wins_spider(start, line):
    """By rules that share no code with the game's."""
    stock, finished = [card[:2] for card in start.piles[0]], 0
    columns, down = [[card[:2] for card in pile] for pile in start.piles[2:]], list(start.down[2:])

    def is_run(cards):
        return len({card[1] for card in cards}) == 1 and "".join(card[0] for card in cards) in RANKS[::-1]

    for move in line:
        if move == "s-t":
            assert all(columns) or sum(map(len, columns)) < 10
            columns = [[*column, stock.pop()] for column in columns]
        else:
            source, target, count = parse(move)
            source, target = int(source[1:]) - 1, int(target[1:]) - 1
            run = columns[source][down[source] :][-count:]
            assert (len(run), is_run(run)) == (count, True)
            assert not columns[target] or run[0][0] + columns[target][-1][0] in RANKS
            columns[source], columns[target] = columns[source][:-count], columns[target] + run
        for index, column in enumerate(columns):
            if len(column) - down[index] >= 13 and is_run(column[-13:]):
                finished, column[-13:] = finished + 1, []
            down[index] = max(0, min(down[index], len(column) - 1))
    return finished == 8


@each(*SPIDERS)
def test_spider_is_won(rules):
    for number in range(5):
        start = rules.deal_seed(f"spider {number}")
        line = solve(rules, start, 60).line
        short = shorten(rules, start, line, 60, widest=256)
        assert wins_spider(start, line)
        assert wins_spider(start, short)
        assert len(short) <= len(line)


def test_a_review_of_spider_names_the_last_position_with_a_win_and_claims_no_proof():
    rules = SPIDERS[0]
    start = rules.deal_seed("spider 0")
    moves = ["s-t"] * 5
    along = replay(rules, start, moves)
    found = review(rules, start, moves, [at.unshown for at in along])
    assert (found.winnable, found.certain) == (True, False)
    assert rules.is_won(replay(rules, along[found.lost_at - 1], found.line)[-1])


@each(TRIPEAKS, PYRAMID, *SPIDERS[:2])
def test_hints_ignore_where_unseen_cards_lie_and_beat_a_plain_player(rules):
    chance, by_hints, plainly = random.Random(0), 0, 0
    for number in range(12):
        at = rules.deal_seed(f"blind {number}")
        plainly += plain.play(rules, at, number).won
        while not rules.is_won(at) and (line := blind.plan(rules, at, at.unshown, "hard", 0, True)):
            if number < 2:
                unseen = [card for card in rules.deck if BIT[card] & at.unshown]
                swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
                twin = at._replace(
                    piles=tuple(tuple(swap.get(card, card) for card in pile) for pile in at.piles)
                )
                assert blind.plan(rules, twin, at.unshown, "hard", 0, True) == line
            *before, at = replay(rules, at, line)
            assert not any(map(rules.is_won, before))
        by_hints += rules.is_won(at)
    assert by_hints > plainly


def acts(rules, position, line):
    """Each move that is no draw, as a watcher would see it."""
    found, drawn, along = [], 0, replay(rules, position, line)
    for move, before, after in zip(line, along, along[1:], strict=False):
        (source, target, count), was, now = parse(move), rules.named(before), rules.named(after)
        if not is_draw(move):
            onto = None if target == "f1" else (was[target] or [None])[-1]
            seen = SimpleNamespace(rules=rules, before=before, after=after, was=was, now=now, drawn=drawn)
            vars(seen).update(source=source, target=target, card=was[source][-count], onto=onto)
            found.append(seen)
        drawn = drawn + 1 if is_draw(move) else 0
    return found


def turns(act, pile):
    index = act.rules.piles.index(pile)
    return act.after.down[index] == act.before.down[index] - 1


def is_uncovered(act, piles, card):
    (place,) = [name for name, pile in piles.items() if pile == (card,)]
    return not any(piles[other] for other in act.rules.covers.get(place, ()))


# `a` is the move that is explained, `rest` those after it.
HINTS = {
    "play_on_waste": lambda a, rest, card: (a.card, a.target) == (card, "w"),
    "starts_run": lambda a, rest, cards: [b.drawn for b in rest[: cards - 1]] == [0] * (cards - 1),
    "next_follows": lambda a, rest, next: (rest[0].card, rest[0].onto) == (next, a.card),
    "turns_place": lambda a, rest: sum(a.after.down) < sum(a.before.down),
    "places_cleared": lambda a, rest, home: a.before.home < home == a.after.home,
    "take_king": lambda a, rest, card: (a.card, card[0], a.drawn) == (card, "K", 0),
    "take_pair": lambda a, rest, card, target: (a.card, a.onto, a.drawn) == (card, target, 0),
    "draw_to_take_king": lambda a, rest, card: a.drawn and (a.card, a.source) == (card, "s"),
    "draw_to_take_pair": lambda a, rest, card, target: a.drawn and (a.card, a.onto) == (card, target),
    "uncovers_card": lambda a, rest, next: is_uncovered(a, a.now, next) and not is_uncovered(a, a.was, next),
    "kings_go_alone": lambda a, rest: a.card[0] == "K",
    "thins_stock": lambda a, rest: len(a.now["s"] + a.now["w"]) == len(a.was["s"] + a.was["w"]) - 2,
    "put_on_column": lambda a, rest, card, target, pile: (
        (a.card, a.onto, a.target) == (card, target, f"t{pile}")
    ),
    "put_in_empty": lambda a, rest, card: (a.card, a.onto) == (card, None),
    "finishes_run": lambda a, rest: len(a.now["f1"]) == len(a.was["f1"]) + 13,
    "joins_suit": lambda a, rest: a.card[1] == a.onto[1] and a.after.home >= a.before.home,
    "turns_card": lambda a, rest, pile: turns(a, f"t{pile}"),
    "towards_turning": lambda a, rest, pile: any(turns(b, f"t{pile}") for b in rest),
    "empties_column": lambda a, rest, pile: a.was[f"t{pile}"] and not a.now[f"t{pile}"],
    "fills_for_row": lambda a, rest: a.was["s"] and not a.was[a.target] and a.now[a.source],
    "takes_next": lambda a, rest, next: any((b.card, b.onto) == (next, a.card) for b in rest),
    "frees_next": lambda a, rest, next: a.now[a.source][-1] == next,
}
# `a` is the move that lost, or None for a draw; `line` wins.
CAUSES = {
    "drew_past": lambda a, line, card: a is None and (line[0].card, line[0].drawn) == (card, 0),
    "draws_instead": lambda a, line, card: a.card == card and line[0].drawn,
    "wrong_order": lambda a, line, next: line[0].card == next != a.card or line[0].onto != a.onto,
    "wrong_partner": lambda a, line, card, next: (
        card in (a.card, a.onto) and any({b.card, b.onto} == {card, next} != {a.card, a.onto} for b in line)
    ),
    "last_win_found": lambda a, line, next, pile: (
        (line[0].card, line[0].source, line[0].drawn) == (next, f"t{pile}", 0)
    ),
    "last_win_deals": lambda a, line: line[0].drawn,
}
WITHOUT_A_PLAY = {"draw", "draw_new_card", "deal_row", "no_way_found"}


def test_every_claim_of_a_hint_is_true_and_names_only_cards_that_were_seen():
    said = Counter()
    for rules, number in (
        (rules, number) for rules in (TRIPEAKS, PYRAMID, *SPIDERS[:2]) for number in range(8)
    ):
        at = rules.deal_seed(f"advice {number}")
        while not rules.is_won(at) and (plan := blind.plan(rules, at, at.unshown, "hard", is_natural=True)):
            while plan:
                (moves, sentences), made = advice_of(rules).explain(at, plan), acts(rules, at, plan)
                assert moves == plan[: len(moves)]
                for reason, params in sentences:
                    if reason in WITHOUT_A_PLAY:
                        assert all(map(is_draw, moves))
                    else:
                        assert HINTS[reason](made[0], made[1:], **params), sentences
                    assert not any(BIT[params[name]] & at.unshown for name in CARD_PARAMS if name in params)
                    said[reason] += 1
                at, plan = replay(rules, at, moves)[-1], plan[len(moves) :]
    assert HINTS.keys() - said.keys() <= {"draw_to_take_king"}


def test_every_claim_of_a_review_is_true():
    said = Counter()
    for rules, number in (
        (rules, number) for rules in (TRIPEAKS, PYRAMID, SPIDERS[0]) for number in range(4)
    ):
        start = rules.deal_seed(f"advice {number}")
        line = solve(rules, start, 60).line or []
        for index, at in enumerate(replay(rules, start, line)[: min(40, len(line))]):
            winning = acts(rules, at, line[index:])
            for move in set(rules.legal(at)) - {line[index]}:
                reason, params = advice_of(rules).cause(at, move, line[index:])
                assert CAUSES[reason](next(iter(acts(rules, at, [move])), None), winning, **params), (
                    move,
                    reason,
                )
                said[reason] += 1
    assert said.keys() == CAUSES.keys()
