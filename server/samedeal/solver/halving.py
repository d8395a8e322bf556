"""Picks the best of several choices by trials, and spends most of them on the close contenders."""

from collections.abc import Callable
from math import ceil, log2


def best_choice(count: int, trials: int, score: Callable[[int, int, int], float]) -> int:
    """`score(choice, first, n)` is the sum over trials `first` to `first + n`. Every choice meets the same
    trials, and a tie goes to the earlier choice."""
    contenders, totals, first = list(range(count)), [0.0] * count, 0
    rounds = ceil(log2(count))
    while len(contenders) > 1:
        each = max(1, trials // rounds // len(contenders))
        for choice in contenders:
            totals[choice] += score(choice, first, each)
        first += each
        contenders = sorted(contenders, key=lambda choice: (-totals[choice], choice))[
            : (len(contenders) + 1) // 2
        ]
    return contenders[0]
