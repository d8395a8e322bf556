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

    audience: Collection[str] | None = None
    """While the deal's daily is open or the game's contest is undecided: who may see the cards, if anyone."""
    locks: Mapping[str, Header] = {}
    """For a viewer who is in the middle of a game that locks this deal, that game."""


def sight(game: Game, viewer: str, now: int, calendar: Calendar, circumstances: Circumstances) -> Sight:
    """What `viewer` may see of `game`."""
    header, lock = game.header, circumstances.locks.get(viewer)
    if lock and viewer != header.owner:
        return PROGRESS
    if circumstances.audience is not None:
        return TABLE if viewer == header.owner or viewer in circumstances.audience else PROGRESS
    if header.deadline is None and not game.ended and not header.deal.chosen:
        return TABLE
    played_at = None if header.is_later_try else header.dealt_at  # Two duels can begin in one instant.
    return EVERYTHING if shows_seed(header.deal, now, calendar, lock, played_at) else TABLE


def owners_sight_in_play(game: Game) -> Sight:
    """`sight` for the owner of a game that is being played, which needs no look-up."""
    deal = game.header.deal
    return EVERYTHING if deal.chosen and not deal.daily and game.header.deadline is None else TABLE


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
