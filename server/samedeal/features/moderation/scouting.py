"""Reports a daily's best wins if someone may first have looked at the deal in a private window.

The scout would be a player on the winner's network who was made that day, and is nobody: no name and no club.
A guest of the family looks the same, so a report holds nothing, and only a moderator hears of it.
"""

import asyncio

from sqlalchemy import exists, select

from samedeal.core.clock import Clock
from samedeal.core.games.past import GAMES, PastGames
from samedeal.core.players.store import PLAYERS
from samedeal.core.timers import Task, TimerStore
from samedeal.core.wiring import Service
from samedeal.features.clubs.store import HAS_NOT_LEFT, MEMBERSHIPS
from samedeal.features.dailies.claims import AttemptClaims
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.moderation.networks import WRITTEN_EVERY_S, Networks, neighbours_of
from samedeal.features.moderation.store import ModerationStore
from samedeal.language.names import is_generated
from samedeal.model.calendar import ONE_DAY
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.store.database import Database

_PLACES = 3
_MOST_NEWCOMERS = 200  # the latest, on a network as large as a school's


class Scouting(Service):
    database: Database
    store: ModerationStore
    networks: Networks
    boards: BoardStore
    claims: AttemptClaims
    timers: TimerStore
    clock: Clock
    past_games: PastGames

    async def check_soon(self, game: Game) -> None:
        """It waits until every node has written down its visitors' networks."""
        if game.header.daily and game.status == "won":
            due_at = self.clock.now() + 1000 * (WRITTEN_EVERY_S + 1)
            await self.timers.offer(Task("scouting", game.header.id), due_at)

    async def run_timer(self, game_id: str) -> None:
        header, _ = await self.past_games.record(game_id) or (None, b"")
        if header and header.daily:
            await self.networks.flush()
            leaders = {row.game for row in await self.boards.top(header.daily, _PLACES)}
            if game_id in leaders and (scout := await self._scout_of(header, header.daily)):
                await self.store.add_site_report(game_id, scout)

    async def attempt_of(self, player: str, daily: Daily) -> Header | None:
        """Open or ended. Redis is asked first, since it forgets one only after the database has it."""
        if claim := await self.claims.get(player, daily):
            return claim
        ended = await self.past_games.attempt(player, daily)
        record = await self.past_games.record(ended.game) if ended else None
        return record[0] if record else None

    async def _scout_of(self, win: Header, daily: Daily) -> str | None:
        day_began = self.clock.calendar.end_of(daily.date - ONE_DAY)
        query = select(PLAYERS.c.id, PLAYERS.c.name).where(
            exists().where(GAMES.c.owner == win.owner, GAMES.c.has_moved, GAMES.c.dealt_at < day_began),
            PLAYERS.c.id.in_(neighbours_of(win.owner)),
            PLAYERS.c.created_at.between(day_began, win.dealt_at),
            ~exists().where(MEMBERSHIPS.c.player == PLAYERS.c.id, HAS_NOT_LEFT),
        )
        newcomers = await self.database.rows(
            query.order_by(PLAYERS.c.created_at.desc()).limit(_MOST_NEWCOMERS)
        )
        attempts = await asyncio.gather(
            *(self.attempt_of(one.id, daily) for one in newcomers if is_generated(one.name))
        )
        return next((one.owner for one in attempts if one and one.dealt_at < win.dealt_at), None)
