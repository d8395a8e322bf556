"""Why a move is illegal, or why it is advised. The protocol has each reason's sentence."""

from typing import NamedTuple

from samedeal.rules.cards import RANK_NAMES


class Reason(NamedTuple):
    reason: str
    params: dict[str, str | int]

    @classmethod
    def of(cls, reason: str, /, **params: str | int) -> "Reason":
        return cls(reason, params)


def foundation_needs(rank: int) -> Reason:
    name = RANK_NAMES[rank - 1]
    return Reason.of("foundation_needs", article="an" if name[0] in "a8" else "a", rank=name)
