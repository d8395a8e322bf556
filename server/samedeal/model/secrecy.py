"""Who sees what. Snapshots, replays and retries all ask here."""

from typing import NamedTuple

from samedeal.model.game import Game
from samedeal.model.race import RaceState


class Sight(NamedTuple):
    table: bool
    """The cards as the owner sees them. Without it, only progress."""
    seed: bool


PROGRESS = Sight(table=False, seed=False)
TABLE = Sight(table=True, seed=False)
EVERYTHING = Sight(table=True, seed=True)


def sight(game: Game, viewer: str, now: int, race: RaceState | None, attempt_ended: bool) -> Sight:
    """What `viewer` may see of `game`.

    `race` is the game's race; one that has expired counts as over.
    `attempt_ended` is about the viewer's own attempt at the daily that the deal belongs to.
    """
    header = game.header
    is_owner = viewer == header.owner
    if header.deal.open_daily(now):
        return TABLE if is_owner or attempt_ended else PROGRESS
    if race and race.race.status != "finished":
        is_racer = viewer in race.race.seats
        allowed = is_owner or (race.has_ended(viewer) if is_racer else race.race.open_table)
        return TABLE if allowed else PROGRESS
    if header.is_practice and not game.ended and not header.deal.chosen:
        return TABLE
    return EVERYTHING


def owners_sight_in_play(game: Game) -> Sight:
    """`sight` for the owner of a game that is being played, which needs no look-up."""
    deal = game.header.deal
    return EVERYTHING if game.header.is_practice and deal.chosen and not deal.daily else TABLE
