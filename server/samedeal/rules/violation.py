"""Why a move is illegal."""

from samedeal.rules.cards import a_rank
from samedeal_protocol.catalogue import Param, sentence


class Violation(str):
    """The rule in English, which also knows its reason in the catalogue."""

    reason: str
    params: dict[str, Param]

    @classmethod
    def of(cls, reason: str, /, **params: Param) -> "Violation":
        violation = cls(sentence(reason, params))
        violation.reason, violation.params = reason, params
        return violation


def foundation_needs(rank: int) -> Violation:
    article, name = a_rank(rank).split()
    return Violation.of("foundation_needs", article=article, rank=name)
