"""Keeps the boards and ladders true to each player's history, career and standing."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

from samedeal import metrics
from samedeal.model import pace
from samedeal.model.account import Account
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.game import Game
from samedeal.model.history import Attempt
from samedeal.model.rating import Change, Rating
from samedeal.model.result import Result
from samedeal.services.base import Service
from samedeal.store.desk import Flag
from samedeal_protocol.answers import OffBoard
from samedeal_protocol.fields import ChallengeName

Value = TypeVar("Value")


def off_board(account: Account, attempt: Attempt | None) -> OffBoard | None:
    if attempt is None:
        return None
    return "banned" if account.banned else attempt.withheld or ("bot" if account.bot else None)


class Listing(Service):
    def is_too_fast(self, game: Game) -> bool:
        return not self.settings.no_rate_limits and pace.is_too_fast(game, self.settings.least_move_ms)

    async def flag(
        self,
        game: Game,
        event: str,
        ladder: ChallengeName | None = None,
        changes: Mapping[str, Change] | None = None,
    ) -> None:
        header = game.header
        await self.store.desk.raise_flag(
            Flag(header.id, header.owner, game.last_at, event, game.result, game.moves, ladder, changes)
        )

    async def enter(self, game: Game, daily: Daily) -> None:
        """Puts an ended attempt into its player's history, and from there on the board."""
        player, histories = game.header.owner, self.store.histories
        account = await self.store.players.account(player)
        is_suspect = not account.bot and self.is_too_fast(game)
        await histories.add(
            player, daily, Attempt(game.header.id, game.result, "too_fast" if is_suspect else None)
        )
        if is_suspect and (stored := await histories.get(player, daily)) and stored.withheld == "too_fast":
            await self.flag(game, f"{daily.challenge} of {daily.date}")
        if account.exists:
            await self.post(player, daily, game.header.id)

    async def post(self, player: str, daily: Daily, game_id: str) -> None:
        async def wanted() -> Result | None:
            attempt = await self.store.histories.get(player, daily)
            account = await self.store.players.account(player)
            return attempt.result if attempt and account.exists and not off_board(account, attempt) else None

        async def show(result: Result | None) -> None:
            if await self.store.boards.record(daily, player, result, game_id) and result:
                metrics.RESULTS.inc()

        await _mirror(wanted, show)

    async def post_rating(self, player: str, challenge: ChallengeName) -> None:
        async def wanted() -> Rating | None:
            if not (await self.store.players.account(player)).is_ranked:
                return None
            return (await self.store.careers.get(player)).ratings.get(challenge)

        await _mirror(wanted, lambda rating: self.store.ladders.place(challenge, player, rating))

    async def post_all(self, player: str) -> None:
        for challenge in CHALLENGES:
            await self.post_rating(player, challenge)
        for daily, attempt in (await self.store.histories.of(player)).items():
            await self.post(player, daily, attempt.game)


async def _mirror(read: Callable[[], Awaitable[Value]], write: Callable[[Value], Awaitable[None]]) -> None:
    """Source and copy lie in different buckets. Looking again keeps a slow writer from undoing a ban."""
    value = await read()
    while True:
        await write(value)
        written, value = value, await read()
        if value == written:
            return
