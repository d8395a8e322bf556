"""Simulated players of several styles, who never see each other, and a cheat who disguises a copy."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from samedeal.rules.cards import Card
from samedeal.rules.position import CELLS, FOUNDATIONS, PARTS, STOCK, T1, WASTE, Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind

_LONGEST_GAME = 400


class Style(NamedTuple):
    strength: str | None
    """The blind player's. None takes any move that gains something at once, and plans nothing."""
    is_natural: bool = False
    whims: float = 0
    """How often it plays a gaining move of its own in place of the plan's."""


STYLES = (
    *[Style(None)] * 8,
    *[Style("easy"), Style("easy", whims=0.1), Style("easy", True), Style("easy", True, 0.1)] * 4,
    *[Style("medium"), Style("medium", whims=0.1), Style("medium", True), Style("medium", True, 0.1)] * 4,
    Style("hard"),
    Style("hard", True, 0.03),
)


def play(rules: Solitaire, position: Position, style: Style, seed: int) -> list[Move]:
    chance, line, idle = random.Random(seed), list[Move](), 0
    while not (rules.is_won(position) or len(line) > _LONGEST_GAME or idle > 30):
        legal = rules.legal(position)
        gains = [move for move in legal if _gains(rules, position, move)]
        if rules.game == "freecell":
            plan = _few_moves_ahead(rules, position, style, chance)
        elif gains and (not style.strength or chance.random() < style.whims):
            plan = [gains[0] if chance.random() < 0.6 else chance.choice(gains)]
        elif style.strength:
            plan = blind.plan(rules, position, position.unshown, style.strength, seed, style.is_natural)
        else:
            plan = legal[:1] if rules.sequences else [move for move in legal if STOCK in PARTS[move][:2]]
        if not plan:
            break
        for move in plan:
            position, idle = rules.after(position, move), idle + 1 if STOCK in PARTS[move][:2] else 0
        line += plan
    return line


def _few_moves_ahead(rules: Solitaire, position: Position, style: Style, chance: random.Random) -> list[Move]:
    """FreeCell's blind player finds a whole win at once. A person plans a little, or just tries a move."""
    if position.home < 20 and chance.random() < 0.3 + 2 * style.whims:
        return chance.sample(legal := rules.legal(position), min(1, len(legal)))
    for strength in (style.strength or "easy", "medium"):
        if line := blind.plan(rules, position, 0, strength, chance.randrange(10_000)):
            return line if position.home > 32 else line[: chance.randint(2, 10 if style.is_natural else 5)]
    return []


def _gains(rules: Solitaire, position: Position, move: Move) -> bool:
    source, target, count = PARTS[move]
    if rules.sequences or target in FOUNDATIONS:
        return target in FOUNDATIONS
    uncovers = 0 < position.down[source] == len(position.piles[source]) - count
    return uncovers or (source == WASTE and target >= T1)


_Step = tuple[Card, str]
"""A card and where it goes, so that a step outlasts a change before it."""


def disguised(rules: Solitaire, start: Position, line: Sequence[Move], chance: random.Random) -> list[Move]:
    """The same win with a change for every ten moves: a card played later, elsewhere or by a detour."""
    steps, position = [], start
    for move in line:
        steps.append(_step(rules, position, move))
        position = rules.after(position, move)
    best, changes = _played(rules, start, steps, chance.choice), 0
    assert best
    for _ in range(3000):
        if changes >= len(line) // 10:
            break
        at = chance.randrange(len(steps) - 1)
        other = _step(rules, best[at][0], chance.choice(rules.legal(best[at][0])))
        tried, kind = steps.copy(), chance.randrange(3)
        if kind == 0:
            tried.insert(at + chance.randint(1, 3), tried.pop(at))
        elif other[0] == steps[at][0]:
            tried[at : at + kind - 1] = [other]
        if tried != steps and (found := _played(rules, start, tried, chance.choice)):
            steps, best, changes = tried, found, changes + 1
    return [move for _, move in best]


def _played(
    rules: Solitaire, position: Position, steps: list[_Step], pick: Callable[[list[Move]], Move]
) -> list[tuple[Position, Move]] | None:
    """None unless the steps win. Any free cell or empty column serves."""
    played = []
    for step in steps:
        fitting = [move for move in rules.legal(position) if _step(rules, position, move) == step]
        if not fitting:
            return None
        played.append((position, pick(fitting)))
        position = rules.after(*played[-1])
    return played if rules.is_won(position) else None


def _step(rules: Solitaire, position: Position, move: Move) -> _Step:
    source, target, count = PARTS[move]
    if STOCK in (source, target):
        return "", move
    onto = "cell" if target in CELLS else "".join(position.piles[target][-1:])
    return position.piles[source][-count], str(target) if rules.sequences or target < T1 else onto
