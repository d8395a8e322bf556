"""Compares a win near the top of a daily's board with the lines that came before it."""

import asyncio
from dataclasses import dataclass

import structlog

from samedeal.core.games.rulings import Rulings
from samedeal.core.games.service import Games
from samedeal.core.players.store import PlayerStore
from samedeal.features.copies.index import LineIndex
from samedeal.features.copies.references import References
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.moderation.networks import Networks
from samedeal.model.copies import LEADERS, Copy, Earlier, Line, SourceKind, find_copy
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal_protocol.errors import Refusal

logger = structlog.get_logger()

_NEIGHBOURS, _GAMES_PER_NEIGHBOUR = 10, 5


@dataclass(kw_only=True)
class CopyCheck:
    index: LineIndex
    references: References
    boards: BoardStore
    networks: Networks
    games: Games
    players: PlayerStore
    rulings: Rulings
    places: int

    async def find_copy(self, game: Game) -> Copy | None:
        header, daily = game.header, game.header.daily
        if not (daily and game.status == "won" and self.places and await self._is_near_the_top(game, daily)):
            return None
        if not (await self.players.account(header.owner)).is_ranked or await self.games.store.past.existing(
            [header.id]
        ):
            return None
        try:
            references = await self.references.of(daily)
        except Refusal as refusal:
            if refusal.reason != "solver_failed":
                raise
            logger.error("A win was not checked for copying, because the solver failed", game=header.id)
            return None
        line, start = Line.of_game(game), header.deal.position(header.rules)
        earlier = await self._earlier_games(game, daily, line)
        earlier += [Earlier.of_site(header.rules, start, *reference) for reference in references]
        return find_copy(header.rules, line, earlier)

    async def _is_near_the_top(self, game: Game, daily: Daily) -> bool:
        for by_moves in (False, True):
            page = await self.boards.page(daily, game.header.owner, self.places - 1, 1, by_moves)
            if not page.rows:
                return True
            (last,) = page.rows
            if game.moves < last.moves if last.moves else game.result.score < last.result.score:
                return True
        return False

    async def _earlier_games(self, game: Game, daily: Daily, line: Line) -> list[Earlier]:
        header, games = game.header, list[Game]()
        # Open games are listed first, since one that is being settled leaves that list last.
        game_ids = {
            *await self.index.open_before(daily, header.dealt_at),
            *await self._neighbours_games(header.owner),
        }
        game_ids |= await self.index.ended_like(daily, line)
        game_ids |= {row.game for row in (await self.boards.page(daily, header.owner, 0, LEADERS)).rows}
        for game_id in sorted(game_ids - {header.id}):
            other = await self.games.store.get(game_id)
            if other and other.header.deal.daily == daily:
                games.append(other)
        accounts = await self.players.accounts(other.header.owner for other in games)
        rulings = await self.rulings.of([other.header.id for other in games])
        earlier = []
        for other in games:
            await asyncio.sleep(0)
            source, owner = other.header.id, other.header.owner
            is_attempt = other.header.kind == "daily"
            is_ranked = (
                is_attempt and accounts[owner].is_ranked and rulings.get(source, "approved") == "approved"
            )
            is_beaten = (
                other.status != "won" or game.result.score < other.result.score or game.moves < other.moves
            )
            kind: SourceKind = "attempt" if is_attempt else "retry"
            earlier.append(
                Earlier(Line.of_game(other), kind, is_ranked, is_beaten or not is_ranked, source, owner)
            )
        return earlier

    async def _neighbours_games(self, player: str) -> set[str]:
        """These are only looked at. What holds a win is its moves."""
        neighbours = await self.networks.latest_neighbours(player, _NEIGHBOURS)
        lists = await asyncio.gather(*map(self.games.open_games.entries, neighbours))
        return {game_id for game_ids in lists for game_id in game_ids[:_GAMES_PER_NEIGHBOUR]}
