"""Each sentence of a hint or a review is held to the position, by checks that share no code with it."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest

from samedeal.features.coaching.frames import steps_of
from samedeal.games import rules_from
from samedeal.language.catalogues import ENGLISH
from samedeal.rules.advice import advice_of
from samedeal.solver import blind
from samedeal.solver.solving import replay, solve
from samedeal_protocol.advice import CARD_PARAMS, SENTENCES
from tests.solver import test_places_and_spider as others
from tests.support.deals import new_game

RANKS = "A23456789TJQK"
DRAWS = ("s-w", "w-s")
ALL_RULES = [
    rules_from(options)
    for options in (
        {"game": "klondike", "draw": 1},
        {"game": "klondike", "draw": 3},
        {"game": "klondike", "draw": 3, "passes": 3},
        {"game": "calculation", "must_play": True},
        {"game": "calculation", "must_play": False},
        {"game": "freecell"},
    )
]


def acts(rules, position, line):
    """Each move that is no draw, as a watcher would see it."""
    found, drawn, along = [], 0, replay(rules, position, line)
    for move, before, after in zip(line, along, along[1:], strict=False):
        if move not in DRAWS:
            source, target = move.partition("x")[0].split("-")
            was, now = rules.visible(before), rules.visible(after)
            card, onto = now[target][len(was[target])], (was[target] or [None])[-1]
            found.append(
                SimpleNamespace(
                    source=source, target=target, card=card, onto=onto, was=was, now=now, drawn=drawn
                )
            )
        drawn = drawn + 1 if move in DRAWS else 0
    return found


def home(act):
    return act.target[0] == "f"


def to_come(act, series):
    return [RANKS[(series * place - 1) % 13] for place in range(len(act.was[f"f{series}"]) + 1, 14)]


def gap(act, series, target):
    ranks = to_come(act, series)
    return ranks.index(target[0]) - ranks.index(act.card[0])


def is_spare(act):
    rank, others = RANKS.index(act.card[0]) + 1, ("f1", "f4") if act.card[1] in "DH" else ("f2", "f3")
    return rank <= 2 or all(len(act.was[pile]) >= rank - 1 for pile in others)


def face_down(piles, name):
    return piles[name].count("??")


# `a` is the move that is explained, `rest` those after it.
HINTS = {
    "draw_to_put_on_card": lambda a, rest, card, target: (
        a.drawn and (a.source, a.card, a.onto) == ("w", card, target)
    ),
    "draw_to_put_in_empty": lambda a, rest, card: (
        a.drawn and (a.card, a.onto, home(a)) == (card, None, False)
    ),
    "draw_to_send_home": lambda a, rest, card: a.drawn and a.card == card and home(a),
    "put_on_card": lambda a, rest, card, target: (a.card, a.onto, home(a)) == (card, target, False),
    "put_in_empty": lambda a, rest, card: (a.card, a.onto, a.target[0]) == (card, None, "t"),
    "take_down": lambda a, rest, card, target: (a.source[0], a.card, a.onto) == ("f", card, target),
    "send_home": lambda a, rest, card: a.card == card and home(a),
    "play_on_series": lambda a, rest, card, series: (a.card, a.target) == (card, f"f{series}"),
    "put_on_pile": lambda a, rest, card, target, pile: (
        (a.card, a.onto, a.target) == (card, target, f"t{pile}")
    ),
    "start_pile": lambda a, rest, card, pile: (a.card, a.onto, a.target) == (card, None, f"t{pile}"),
    "put_in_cell": lambda a, rest, card: (a.card, a.target[0]) == (card, "c"),
    "frees_cell": lambda a, rest: a.source[0] == "c",
    "digs_towards": lambda a, rest, next: next in a.now[a.source] and any(b.card == next for b in rest),
    "turns_card": lambda a, rest, pile: face_down(a.now, f"t{pile}") == face_down(a.was, f"t{pile}") - 1,
    "empties_column": lambda a, rest, pile: a.was[f"t{pile}"] and not a.now[f"t{pile}"],
    "takes_next": lambda a, rest, next: any((b.card, b.onto, home(b)) == (next, a.card, False) for b in rest),
    "next_follows": lambda a, rest, next: any(
        (b.card, b.onto, home(b)) == (next, a.card, True) for b in rest
    ),
    "frees_next": lambda a, rest, next: a.now[a.source][-1] == next != a.was[a.source][-1],
    "not_needed": lambda a, rest: is_spare(a),
    "shortens_stock": lambda a, rest: len(a.now["s"] + a.now["w"]) == len(a.was["s"] + a.was["w"]) - 1,
    "home_count": lambda a, rest, home: sum(len(a.now[f"f{n}"]) for n in range(1, 5)) == home,
    "needed_just_before": lambda a, rest, series, target: a.onto == target and gap(a, series, target) == 1,
    "needed_before": lambda a, rest, series, target: a.onto == target and gap(a, series, target) > 0,
    "kings_go_last": lambda a, rest: {card[0] for card in a.now[a.target]} == {"K"},
    "covers_nothing": lambda a, rest: a.now[a.target] == (a.card,),
    "not_needed_soon": lambda a, rest, cards, target: (
        a.onto == target and all(target[0] not in to_come(a, series)[:cards] for series in range(1, 5))
    ),
}


def first(line, where):
    return next(filter(where, line))


def goes_home_at(line, card):
    return line.index(first(line, lambda b: b.card == card and home(b)))


# `a` is the move that lost, or None for a draw; `line` wins.
CAUSES = {
    "covered_parent": lambda a, line, target, next: (
        a.onto == target and first(line, lambda b: b.onto == target).card == next != a.card
    ),
    "buried_card": lambda a, line, target, card: (
        (a.card, a.onto) == (card, target) and goes_home_at(line, target) < goes_home_at(line, card)
    ),
    "filled_empty": lambda a, line, next: (
        a.onto is None and first(line, lambda b: b.onto is None and b.target[0] == "t").card == next != a.card
    ),
    "took_last_cell": lambda a, line, next: (
        all(a.now[f"c{n}"] for n in range(1, 5))
        and first(line, lambda b: b.target[0] == "c").card == next != a.card
    ),
    "home_too_soon": lambda a, line, card, next: (
        home(a) and a.card == card and any((b.card, b.onto) == (next, card) and not home(b) for b in line)
    ),
    "wrong_foundation": lambda a, line, card, series: (
        a.card == card and line[goes_home_at(line, card)].target == f"f{series}" != a.target
    ),
    "shifted_stock": lambda a, line, card, next: (
        (a.source, a.card) == ("w", card) and first(line, lambda b: b.source == "w").card == next != card
    ),
    "drew_past": lambda a, line, card: (
        a is None and line[0].was["w"][-1] == card and any(b.card == card for b in line)
    ),
    "out_of_reach": lambda a, line, next: any((b.card, b.source) == (next, "w") for b in line),
    "blocks_building": lambda a, line, next, target: any((b.card, b.onto) == (next, target) for b in line),
    "blocks_card": lambda a, line, next: any(b.card == next for b in line),
    "wrong_order": lambda a, line, next: line[0].card == next and (a is None or a.card != next),
    "wrong_place": lambda a, line, card: a.card == card == line[0].card and line[0].target != a.target,
}
CHECKED_ELSEWHERE = {"draw", "draw_new_card", "game_lost", "lost_before", "won", "undecided", "unwinnable"}


def test_every_sentence_has_a_check():
    of_other_games = {*others.HINTS, *others.CAUSES, *others.WITHOUT_A_PLAY}
    habits = {f"often_{reason}" for reason in SENTENCES}
    assert SENTENCES.keys() - habits == HINTS.keys() | CAUSES.keys() | CHECKED_ELSEWHERE | of_other_games | {
        "deal_lost",
        "still_winnable",
        "cause_is_secret",
    }


def test_every_claim_of_a_hint_is_true_and_names_only_cards_that_were_seen():
    said = Counter()
    for rules, number in ((rules, number) for rules in ALL_RULES for number in range(8)):
        at, seen = rules.deal_seed(f"advice {number}"), set()
        while at.home < 52 and (plan := blind.plan(rules, at, at.unshown, "easy", is_natural=True)):
            while plan:
                seen.update(*rules.visible(at).values())
                moves, sentences = advice_of(rules).explain(at, plan)
                made, after = acts(rules, at, plan), replay(rules, at, moves)[-1]
                assert moves == plan[: len(moves)]
                assert set(moves[:-1]) <= set(DRAWS)
                for reason, params in sentences:
                    if reason == "draw_new_card":
                        assert set(moves) <= set(DRAWS)
                        assert after.unshown != at.unshown
                    else:
                        assert HINTS[reason](made[0], made[1:], **params), sentences
                    assert {params[name] for name in CARD_PARAMS if name in params} <= seen
                    said[reason] += 1
                at, plan = after, plan[len(moves) :]
    assert len(HINTS.keys() - said.keys()) <= 1


def test_every_claim_of_a_review_is_true():
    """Any move that leaves a winning line will do for the one that lost."""
    said, chance = Counter(), random.Random(1)
    for rules, number in ((rules, number) for rules in ALL_RULES for number in range(5)):
        start = rules.deal_seed(f"advice {number}")
        line = solve(rules, start, 0.2).line or []
        along = replay(rules, start, line)
        for index in chance.sample(range(len(line)), min(25, len(line))):
            at, rest = along[index], line[index:]
            winning = acts(rules, at, rest)
            assert advice_of(rules).cause(at, None, rest).params == {"card": winning[0].card}
            for move in set(rules.legal(at)) - {rest[0]}:
                sentence = advice_of(rules).cause(at, move, rest)
                mine = next(iter(acts(rules, at, [move])), None)
                assert CAUSES[sentence.reason](mine, winning, **sentence.params), (move, sentence)
                said[sentence.reason] += 1
        folded = steps_of(new_game(seed=f"advice {number}", **rules.options), line, ENGLISH)
        assert sum(step["moves"] for step in folded) == len(line)
        for step, act in zip(folded, acts(rules, start, line), strict=True):
            assert HINTS[step["reason"]](act, [], **step["params"])
    assert said.keys() >= CAUSES.keys() - {"out_of_reach"}


@pytest.mark.parametrize("rules", ALL_RULES[:3], ids=lambda rules: str(rules.play))
def test_there_is_no_hint_only_when_the_game_is_lost(rules):
    ended = 0
    for number in range(25):
        at = rules.deal_seed(f"lost {number}")
        while at.home < 52 and (plan := blind.plan(rules, at, at.unshown, "easy", is_natural=True)):
            at = replay(rules, at, plan)[-1]
        if at.home < 52:
            ended += 1
            assert solve(rules, at, 60).winnable is False
    assert ended
