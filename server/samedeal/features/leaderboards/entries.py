"""Keeps each player's rows on the boards true to their history and their standing."""

from dataclasses import dataclass
from typing import Literal

from samedeal import metrics
from samedeal.core.games.store import GameStore
from samedeal.core.mirror import mirror
from samedeal.core.players.store import PlayerStore
from samedeal.features.dailies.history import HistoryStore
from samedeal.features.leaderboards.store import BoardStore
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.model.result import Result
from samedeal.model.secrecy import off_board

Wanted = Result | Literal["off the board", "erased"]


@dataclass(kw_only=True)
class BoardEntries:
    store: BoardStore
    history: HistoryStore
    players: PlayerStore
    games: GameStore

    async def enter(self, game: Game) -> None:
        header = game.header
        if header.kind == "daily" and header.deal.daily:
            await self.update(header.owner, header.deal.daily, header.id)

    async def update(self, player: str, daily: Daily, game_id: str) -> None:
        async def wanted() -> Wanted:
            attempt = await self.history.get(player, daily)
            account = await self.players.account(player)
            if not account.exists:
                return "erased"
            return attempt.result if attempt and not off_board(account, attempt) else "off the board"

        async def write(row: Wanted) -> None:
            result = row if isinstance(row, Result) else None
            if row == "erased":
                await self.store.erase(daily, player)
                return
            won = (
                result
                and result.won
                and (await self.games.archived(game_id) or await self.games.get(game_id))
            )
            if await self.store.record(daily, player, result, game_id, won.moves if won else None) and result:
                metrics.RESULTS.inc()

        await mirror(wanted, write)

    async def build_moves_boards(self) -> None:
        async for archived in self.games.every_archived():
            if archived.result.won:
                await self.update(archived.owner, archived.daily, archived.id)

    async def update_all(self, player: str) -> None:
        for daily, attempt in (await self.history.of(player)).items():
            await self.update(player, daily, attempt.game)
