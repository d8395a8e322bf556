"""Starting a practice game, and playing any game."""

from collections.abc import Sequence
from contextlib import suppress

from samedeal.model import log
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.ids import new_id
from samedeal.model.options import rules_for
from samedeal.rules.position import Move
from samedeal.services.base import Service
from samedeal.services.dealing import Dealing
from samedeal.services.live import Live
from samedeal.services.settling import Settling
from samedeal.store.errors import Unavailable
from samedeal_protocol.errors import Refusal
from samedeal_protocol.options import DealChoice, Options


class Stale(Refusal):
    """A wrong `seq`. The client is sent the game after the error."""

    def __init__(self, refusal: Refusal, game: Game) -> None:
        super().__init__(refusal.code, refusal.message)
        self.game = game


class Play(Service):
    def __init__(self, dealing: Dealing, settling: Settling, live: Live) -> None:
        super().__init__(dealing)
        self._dealing = dealing
        self._settling = settling
        self._live = live
        self.store_is_nearly_full = False

    async def practice(self, player: str, options: Options, choice: DealChoice) -> Game:
        rules = rules_for(options, default_undo="free")
        deal = await self._dealing.deal_for(player, rules, choice)
        opening = await self._dealing.opening(rules, choice)
        header = Header(new_id(), player, rules, deal, dealt_at=self.clock.now())
        await self.make_room_for(header)
        return await self.begin(header, opening)

    async def begin(self, header: Header, opening: Sequence[Move] = ()) -> Game:
        game = await self.store.games.create(header, opening)
        self._live.stirred[header.id] = game
        return game

    async def resume(self, player: str, game_id: str) -> Game:
        game = await self.game(game_id)
        if game.header.owner != player:
            raise Refusal("not_allowed", "This is another player's game. You can watch it.")
        return game

    async def act(self, player: str, game_id: str, seq: int, event: str) -> Game:
        """Adds a move, an undo, a finish or a resignation, and returns once it is stored."""
        games = self.store.games
        game = games.guess(game_id)
        guess_allows = game and game.header.owner == player and self._refusal(game, seq, event) is None
        if game and guess_allows and (after := await self._append(game, event)):
            return after

        while True:  # the cache is only a guess, so nothing is refused without a look at Redis
            game = await self.resume(player, game_id)
            if game.already_has(seq, event):
                if await games.confirm(game):
                    return await self._settled(game)
            elif refusal := self._refusal(game, seq, event):
                raise Stale(refusal, game) if refusal.code == "stale" else refusal
            elif after := await self._append(game, event):
                return after

    async def resign(self, game_id: str) -> Game:
        """Ends a game wherever it stands."""
        while not (game := await self.game(game_id)).ended:
            if after := await self._append(game, log.RESIGN):
                return after
        return game

    def _refusal(self, game: Game, seq: int, event: str) -> Refusal | None:
        refusal = game.refusal(seq, event)
        if refusal is None and seq >= self.settings.events_per_game and event not in (log.RESIGN, log.FINISH):
            return Refusal("not_allowed", f"This game has reached the limit of {seq} moves. You can end it.")
        return refusal

    async def _append(self, game: Game, event: str) -> Game | None:
        now = self.clock.now()
        if game.is_overdue(now):
            return None
        after = game.after(event, now)
        if game.seq == 0 and event != log.RESIGN:
            await self.store.players.keep(game.header.owner)
        if not await self.store.games.append(game, after):
            return None
        self._live.stirred[game.header.id] = after
        return after if after.status == "playing" else await self._settled(after)

    async def _settled(self, game: Game) -> Game:
        # Settling here puts the result on the board before the player can ask. The sweep is the backstop.
        if game.ended:
            with suppress(Unavailable):
                await self._settling.settle(game)
        return game

    async def make_room_for(self, header: Header) -> None:
        """Lists a new practice game as open, or refuses it."""
        if self.store_is_nearly_full:
            raise Refusal("unavailable", "The server is nearly full, so it starts no practice games for now.")
        limit = self.settings.open_games_per_player
        if not await self.note_open(header.owner, "game", header.id, limit, self.store.games.existing):
            raise Refusal("not_allowed", f"You have {limit} unfinished practice games. End one first.")
