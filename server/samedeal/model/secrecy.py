"""The one rule of visibility: who gets a game's cards, seed, result and id.

A game's id is its link, and whoever has that gets its progress and result. So `is_listed` decides who is
told of a game, and `sight` how much more they get when they open it. core/visibility.py looks the facts up.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from samedeal.model.account import Account
from samedeal.model.calendar import Calendar
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.history import Attempt, Withheld
from samedeal.model.race import RaceState
from samedeal_protocol.answers import OffBoard


class Sight(NamedTuple):
    table: bool
    """The cards as the owner sees them. Without it, only progress."""
    seed: bool


PROGRESS = Sight(table=False, seed=False)
TABLE = Sight(table=True, seed=False)
EVERYTHING = Sight(table=True, seed=True)


class Circumstances(NamedTuple):
    """What decides, beside a game itself, who may see it."""

    race: RaceState | None = None
    """The game's race, unless that is over."""
    is_contested: bool = False
    """The deal is that of an open round or an undecided match, or is a twin of a ranked one."""
    confidants: Collection[str] = ()
    """On an open daily: those who share a club or the race with the owner, and have ended their attempt."""
    locks: Mapping[str, Header] = {}
    """For a viewer who is in the middle of a game that locks this deal, that game."""


def sight(game: Game, viewer: str, now: int, calendar: Calendar, circumstances: Circumstances) -> Sight:
    """What `viewer` may see of `game`."""
    header, race, lock = game.header, circumstances.race, circumstances.locks.get(viewer)
    is_owner = viewer == header.owner
    if lock and not is_owner:
        return PROGRESS
    if circumstances.is_contested:  # to those who have ended too, since a latecomer can still be dealt in
        return TABLE if is_owner else PROGRESS
    if header.deal.open_daily(now, calendar):
        return TABLE if is_owner or viewer in circumstances.confidants else PROGRESS
    if race and race.race.status != "finished":
        is_racer = viewer in race.race.seats
        allowed = is_owner or (race.has_ended(viewer) if is_racer else race.race.open_table)
        return TABLE if allowed else PROGRESS
    if header.deadline is None and not game.ended and not header.deal.chosen:
        return TABLE
    played_at = None if header.kind == "duel" else header.dealt_at  # two duels can begin in one instant
    return EVERYTHING if shows_seed(header.deal, now, calendar, lock, played_at) else TABLE


def owners_sight_in_play(game: Game) -> Sight:
    """`sight` for the owner of a game that is being played, which needs no look-up."""
    deal = game.header.deal
    return EVERYTHING if deal.chosen and not deal.daily and game.header.deadline is None else TABLE


def locks_deal(header: Header) -> bool:
    """Whether every other game on this deal is closed to its owner until this one ends.

    Secrecy belongs to the deal. A daily, or a race on a fresh deal, needs no lock: its deal is nowhere else.
    """
    return header.kind == "duel" or (header.kind == "race" and header.deal.chosen and not header.bot)


def shows_seed(
    deal: Deal, now: int, calendar: Calendar, lock: Header | None = None, played_at: int | None = None
) -> bool:
    """For a game that is over, a finished race or a board. `played_at` is when the viewer was dealt into it.

    Whoever played the deal before their lock has had its seed already.
    """
    is_locked = lock is not None and (played_at is None or played_at > lock.dealt_at)
    return not (is_locked or deal.open_daily(now, calendar))


def is_listed(
    owner: Account, withheld: Withheld | None, viewer: str | None, *, by_choice: bool = False
) -> bool:
    """Whether a list may give `viewer` the id or the result of one of `owner`'s games.

    `viewer` is None for a list that is the same for everyone.
    `by_choice` is for a list that the owner chose to be on: a board, a club's lobbies, a rival's duels.
    """
    if viewer == owner.id:
        return True
    return withheld is None and (not owner.banned if by_choice else owner.is_on_show)


def off_board(account: Account, attempt: Attempt | None) -> OffBoard | None:
    """Why an ended attempt is not on its board."""
    if attempt is None:
        return None
    if not is_listed(account, attempt.withheld, None, by_choice=True):
        return "banned" if account.banned else attempt.withheld
    return "bot" if account.bot else None if attempt.has_moved else "no_move"
