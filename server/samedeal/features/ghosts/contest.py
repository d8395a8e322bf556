"""A duel is played alone like practice, but it is one try, with no help and no pause."""

from dataclasses import replace

from samedeal.features.practice.contest import PracticeContest
from samedeal.model.header import Header
from samedeal_protocol.errors import Refusal


class DuelContest(PracticeContest):
    terms = replace(PracticeContest.terms, kind="duel", is_casual=False)

    def locks_deal(self, header: Header) -> bool:
        return True

    def check_may_hint(self, header: Header) -> None:
        raise Refusal.of("no_hints_in_duel")
