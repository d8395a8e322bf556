"""Answers that also subscribe: a socket follows the games and races that it asks about."""

from samedeal.model import secrecy, view
from samedeal.model.game import Game
from samedeal.model.race import RaceState
from samedeal.net.outbox import Outbox
from samedeal.services.feeds.game import version_of
from samedeal.services.services import Services
from samedeal.store import keys
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

SIGNED_OUT = "This device has been signed out."


class Caller:
    """One socket's player, as the handlers see them."""

    __slots__ = ("address", "cookie", "is_signed_out", "outbox", "player", "release", "services", "token")

    def __init__(
        self, services: Services, outbox: Outbox, address: str, release: str, cookie: str | None
    ) -> None:
        self.services = services
        self.outbox = outbox
        self.address = address
        self.release = release
        self.player = ""
        self.cookie = cookie
        self.token = ""
        self.is_signed_out = False

    async def greet(self, token: str, name: str | None, is_bot: bool) -> answers.Player:
        player = await self.services.accounts.identify(token, name, is_bot)
        self.services.doorman.admit(token, self._sign_out)
        self.player = self.outbox.player = player["id"]
        self.token = token
        return player

    async def depart(self) -> None:
        self.services.doorman.release(self.token, self._sign_out)
        self.services.hub.unfollow_all(self.outbox)
        await self.services.matching.stop(self.outbox)

    def _sign_out(self) -> None:
        if not self.is_signed_out:
            self.is_signed_out = True
            self.services.hub.unfollow_all(self.outbox)
            self.services.hub.spawn(self.services.matching.stop(self.outbox))
            self.outbox.push(answers.Error(type="error", code="bad_token", message=SIGNED_OUT))

    async def act(self, game_id: str, seq: int, event: str) -> answers.Game:
        self.outbox.acting_on = game_id
        try:
            return await self.own_game(await self.services.play.act(self.player, game_id, seq, event))
        except Refusal:
            if feed := self.outbox.feeds.get(keys.log(game_id)):
                feed.stir()  # there is no answer to bring what it kept quiet about, such as a timeout
            raise
        finally:
            self.outbox.acting_on = None

    async def own_game(self, game: Game) -> answers.Game:
        """The owner's snapshot. While the game lasts, the socket is also pushed what happens elsewhere."""
        services, outbox, channel = self.services, self.outbox, keys.log(game.header.id)
        if game.status == "playing":
            sight = secrecy.owners_sight_in_play(game)
            if channel not in outbox.feeds:
                feed = services.hub.follow_game(outbox, game.header.id, watching=False)
                if len(feed.followers) > 1:  # a new feed looks by itself, once it is subscribed
                    feed.stir()
            outbox.sent[channel] = version_of(game.seq, sight)
        else:
            sight = await services.viewing.sight(game, self.player)
            services.hub.unfollow(outbox, channel)
        return view.game_view(game, sight, services.clock.now())

    async def watched_game(self, game_id: str) -> answers.Game:
        services, outbox = self.services, self.outbox
        services.hub.check_may_watch(outbox, keys.log(game_id))
        game = await services.viewing.find_game(game_id)
        if game is None:
            return await services.viewing.archived_view(game_id)
        sight = await services.viewing.sight(game, self.player)
        feed = services.hub.follow_game(outbox, game_id, watching=game.header.owner != self.player)
        outbox.sent[feed.channel] = version_of(game.seq, sight)
        feed.stir()
        return view.game_view(game, sight, services.clock.now())

    async def race(self, state: RaceState, *, as_watcher: bool = False) -> answers.Race:
        """The race's snapshot. The socket follows the race from here on."""
        services, code = self.services, state.race.code
        watching = as_watcher or self.player not in state.race.seats
        if watching:
            services.hub.check_may_watch(self.outbox, keys.race(code))
        # Someone who opens an old race's link wants that race, not the rematch.
        feed = services.hub.follow_race(self.outbox, code, watching, rematch=not state.rematch_started)
        # In a rated lobby the seat goes with the last socket, so each must be known before it is answered.
        if not watching and (state.race.is_matching or not state.is_connected(self.player)):
            await feed.renew()
            state = await services.referee.race(code)
        snapshot = await services.viewing.race_view(state)
        self.outbox.sent[feed.channel] = state.version
        feed.stir()
        return snapshot

    async def check_code(self, code: str) -> None:
        if keys.race(code) not in self.outbox.feeds:
            await self.services.quotas.check_race_code(self.address, self.player, code)
