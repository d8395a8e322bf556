"""Times in which no node could take a move. They are left out of game clocks and time limits."""

from __future__ import annotations

from typing import NamedTuple

TIME_TO_RETURN_MS = 120_000
"""After an outage nobody is taken for absent, and no missed round starts, for this long."""
_SEEN_WITHIN_MS = 8_000
"""A node notes who is connected every two seconds, and may be late."""
_PLAYED_WITHIN_MS = 60_000


class Outage(NamedTuple):
    began_at: int
    ended_at: int

    def cut_off(self, seen_at: int, played_at: int = 0) -> bool:
        """Whether someone was there as it began, and has not been back since.

        A program can play without being noted as connected, and is then known by its last move.
        """
        is_noted = played_at <= seen_at + _SEEN_WITHIN_MS
        since = self.began_at - (_SEEN_WITHIN_MS if is_noted else _PLAYED_WITHIN_MS)
        return since <= max(seen_at, played_at) < self.ended_at


Outages = tuple[Outage, ...]
"""Oldest first. They do not overlap."""


def outage_between(outages: Outages, since: int, until: int) -> int:
    """How many of the milliseconds between two moments lie in an outage."""
    return sum(max(0, min(until, ended_at) - max(since, began_at)) for began_at, ended_at in outages)


def postponed(outages: Outages, since: int, deadline: int) -> int:
    """When a time limit that has run from `since` ends, if it stands still in each outage."""
    for began_at, ended_at in outages:
        if max(since, began_at) < deadline:
            deadline += max(0, ended_at - max(since, began_at))
    return deadline


def latest_before(outages: Outages, moment: int) -> Outage:
    """The last one that began before `moment`. There must be one."""
    return max(outage for outage in outages if outage.began_at < moment)
