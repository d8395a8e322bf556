"""Puts results that came too fast before the operator."""

from collections.abc import Mapping
from dataclasses import dataclass

from samedeal.core.games.store import GameStore
from samedeal.core.players.store import PlayerStore
from samedeal.features.dailies.history import HistoryStore
from samedeal.features.moderation.store import Flag, ModerationStore
from samedeal.model.game import Game
from samedeal.model.race import Race
from samedeal.model.rating import Change
from samedeal_protocol.fields import ChallengeName


@dataclass(kw_only=True)
class Flags:
    store: ModerationStore
    history: HistoryStore
    games: GameStore
    players: PlayerStore

    async def flag_daily(self, game: Game) -> None:
        header = game.header
        if header.kind == "daily" and (daily := header.deal.daily):
            attempt = await self.history.get(header.owner, daily)
            if attempt and attempt.withheld == "too_fast":
                await self.flag(game, f"{daily.challenge} of {daily.date}")

    async def flag_race(self, race: Race) -> None:
        for player, changes in race.too_fast.items():
            if game := await self.games.get(race.seats[player]):
                await self.flag(game, f"rated race {race.code}", race.ladder, changes)

    async def flag(
        self,
        game: Game,
        event: str,
        ladder: ChallengeName | None = None,
        changes: Mapping[str, Change] | None = None,
    ) -> None:
        header = game.header
        if await self.store.rulings([header.id]):  # settling again must not reopen what was decided
            return
        await self.store.raise_flag(
            Flag(header.id, header.owner, game.last_at, event, game.result, game.moves, ladder, changes)
        )
        if not await self.players.exists(header.owner):  # deleted meanwhile
            await self.store.lower_flag(header.id)
