"""Starts practice games, and keeps each player's list of the unfinished ones. Duels are on that list too."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from samedeal.core import allowances
from samedeal.core.caller import Caller
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.games.contests import Contests
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.games.store import GameStore
from samedeal.core.players.lists import OpenGames
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.deals.choices import DealChoices
from samedeal.model.calendar import HOUR_MS
from samedeal.model.chosen_deals import rules_for
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.ids import new_id
from samedeal.settings import Settings
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal
from samedeal_protocol.options import DealChoice

_MOVE_BYTES = 3


class UnfinishedGames(OpenGames):
    """Those that count against the player's limit."""

    name = "games"


class Practice(Service):
    open_games: UnfinishedGames
    feeds: GameFeeds
    choices: DealChoices
    games: Games
    contests: Contests
    capacity: Capacity
    clock: Clock
    settings: Settings
    game_store: GameStore
    settlement: Settlement

    @handles(cost=2)
    async def play(self, caller: Caller, request: requests.Play) -> answers.Game:
        game = await self._start(caller.player, request, caller.key_of(request))
        return await self.feeds.owners_snapshot(caller.outbox, game)

    async def _start(self, player: str, request: requests.Play, key: str | None) -> Game:
        rules, game_id = rules_for(request.rules, default_undo="free"), new_id(key=key)
        choice = request.deal or DealChoice()
        if key and (dealt := await self.games.find(game_id)):
            return dealt
        async with self.room_for(player, game_id):
            deal = await self.choices.deal_for(player, rules, choice)
            opening = await self.choices.opening(player, rules, choice)
            allowances.store(_MOVE_BYTES * len(opening.moves))
            header = Header(
                game_id,
                player,
                rules,
                deal,
                dealt_at=self.clock.now() - opening.elapsed_ms,
                hinted=opening.hinted,
                lesson=request.lesson,
                opening=len(opening.moves),
                opening_ms=opening.elapsed_ms,
                from_deal=opening.elapsed_ms > 0,
                retries=opening.retries,
                shows_score="scoring" in request.rules.model_fields_set,
            )
            return await self.games.begin(header, opening.moves)

    @asynccontextmanager
    async def room_for(self, player: str, game_id: str) -> AsyncIterator[None]:
        """Lists a game that is about to be dealt, or refuses it."""
        self.capacity.take()
        limit, now = self.settings.open_games_per_player, self.clock.now()
        if not await self.open_games.add_within(
            player, game_id, now, limit, lambda ids: self._prune(player, ids)
        ):
            raise Refusal.of("open_game_limit", limit=limit)
        async with self.open_games.removing_if_refused(player, game_id):
            yield

    async def in_progress(self, player: str, limit: int) -> list[Game]:
        """The newest games that were moved in, but no lessons; and any duel, since that locks its deal."""
        found: list[Game] = []
        for game_id, has_events in (
            await self.game_store.have_events(await self.open_games.entries(player))
        ).items():
            header = None if has_events else await self.game_store.header(game_id)
            is_locking = header is not None and self.contests.of(header).locks_deal(header)
            game = await self.games.find(game_id) if has_events or is_locking else None
            if game and (is_locking or self.contests.is_listed(game)) and not game.ended:
                found.append(game)
            if len(found) == limit:
                break
        return found

    async def _prune(self, player: str, game_ids: list[str]) -> list[str]:
        """The games that still count. One that no list shows cannot be ended, so after an hour it goes."""
        recent = set(await self.open_games.entries(player, since=self.clock.now() - HOUR_MS))
        kept = []
        for game_id, has_events in (await self.game_store.have_events(game_ids)).items():
            header = None if game_id in recent else await self.game_store.header(game_id)
            if header and self.contests.of(header).terms.is_casual and (header.lesson or not has_events):
                await self.settlement.close(Game.dealt(header), is_erased=True)
            else:
                kept.append(game_id)
        return kept
