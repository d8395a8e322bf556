"""Looks up the facts for the rule in model/secrecy.py. Whatever shows a game to a player asks here."""

from collections.abc import Collection
from typing import NamedTuple

from samedeal.core.clock import Clock
from samedeal.core.games.contests import Contests
from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.past import PastGames
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.store import GameStore
from samedeal.core.hooks import Hooks
from samedeal.core.players.lists import OpenGames
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.model import secrecy
from samedeal.model.daily import Daily
from samedeal.model.fingerprint import fingerprint_of
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.race import Race
from samedeal.model.secrecy import Sight
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.errors import Refusal


class Mention(NamedTuple):
    """A game that a list would lead to."""

    owner: str
    game: str
    by_choice: bool = False
    """As in `secrecy.is_listed`."""


class Visibility(Service):
    games: GameStore
    open_games: OpenGames
    players: PlayerStore
    rulings: Rulings
    locks: DealLocks
    contests: Contests
    hooks: Hooks
    clock: Clock
    past_games: PastGames

    async def sight(self, game: Game, viewer: str) -> Sight:
        return (await self.sights(game, [viewer]))[viewer]

    async def sights(self, game: Game, viewers: Collection[str]) -> dict[str, Sight]:
        header, now, calendar = game.header, self.clock.now(), self.clock.calendar
        if not game.ended and all(viewer == header.owner for viewer in viewers):
            return dict.fromkeys(viewers, secrecy.owners_sight_in_play(game))
        found = await self._circumstances(game, viewers)
        return {viewer: secrecy.sight(game, viewer, now, calendar, found) for viewer in viewers}

    async def is_ranked_now(self, rules: Solitaire, deal: Deal) -> bool:
        """Whether these are the cards of an open daily, an undecided match, or a race or round under way."""
        if deal.open_daily(self.clock.now(), self.clock.calendar):
            return True
        fingerprint = fingerprint_of(rules, deal)
        for contest in self.contests:
            if await contest.is_ranking_on(fingerprint):
                return True
        return False

    async def withholds_help(self, header: Header) -> bool:
        """Whether a hint, a winning line or a losing move would help someone on a ranked deal."""
        is_elsewhere = header.deal.chosen or header.deal.daily or self.contests.of(header).terms.has_rivals
        return bool(is_elsewhere) and await self.is_ranked_now(header.rules, header.deal)

    async def may_have_seed(self, deal: Deal, viewers: Collection[str], race: Race | None = None) -> set[str]:
        """From a board, or from a finished race."""
        now, played_at = self.clock.now(), dict.fromkeys(race.seats, race.starts_at) if race else {}
        calendar = self.clock.calendar
        locks = {} if deal.open_daily(now, calendar) else await self.locked_by(deal, viewers)
        return {
            one
            for one in viewers
            if secrecy.shows_seed(deal, now, calendar, locks.get(one), played_at.get(one))
        }

    async def locked_by(self, deal: Deal, viewers: Collection[str]) -> dict[str, Header]:
        """Those of `viewers` whom the deal is locked for, each with the earliest game that locks it."""
        held = [await self.games.get_open(game_id) for game_id in await self.locks.held(deal, list(viewers))]
        in_play = (game.header for game in held if game and not game.ended)
        return {header.owner: header for header in sorted(in_play, key=lambda one: -one.dealt_at)}

    async def check_is_over(self, game: Game) -> None:
        """Nothing can be made of a game or its deal until it has ended, and its race or round too."""
        if not game.ended:
            raise Refusal.of("game_not_ended")
        await self.contests.of(game.header).check_is_over(game.header)

    async def check_may_be_raced(self, game: Game) -> None:
        if game.header.head_start:
            raise Refusal.of("had_head_start")
        await self._check_is_decided(game)
        if await self._is_ranked_twin(game.header):
            raise Refusal.of("deal_still_ranked")

    async def check_may_deal_again(self, game: Game, player: str) -> None:
        await self._check_is_decided(game)
        if not (await self.sight(game, player)).table:
            raise Refusal.of("deal_is_secret")
        await self.check_may_be_dealt(game.header.deal, player)

    async def check_may_be_dealt(self, deal: Deal, player: str) -> None:
        """Nobody is handed a second copy of cards that they are in the middle of being ranked on."""
        daily = deal.open_daily(self.clock.now(), self.clock.calendar)
        games = (
            [await self.games.get_open(one) for one in await self.open_games.entries(player)] if daily else []
        )
        is_in_attempt = any(game and game.header.daily == daily and not game.ended for game in games)
        if is_in_attempt or await self.locked_by(deal, [player]):
            raise Refusal.of("deal_is_secret")

    async def listed(self, viewer: str | None, mentions: Collection[Mention]) -> set[Mention]:
        """Those that a list may show to `viewer`."""
        accounts = await self.players.accounts(mention.owner for mention in mentions)
        rulings = await self.rulings.of({mention.game for mention in mentions})
        withheld = {game: ruling for game, ruling in rulings.items() if ruling != "approved"}
        return {
            one
            for one in mentions
            if secrecy.is_listed(accounts[one.owner], withheld.get(one.game), viewer, by_choice=one.by_choice)
        }

    async def _circumstances(self, game: Game, viewers: Collection[str]) -> secrecy.Circumstances:
        header, contest, locks = game.header, self.contests.of(game.header), {}
        if await self._is_ranked_twin(header):
            return secrecy.Circumstances(audience=())
        if daily := header.deal.open_daily(self.clock.now(), self.clock.calendar):
            return secrecy.Circumstances(await self._confidants(header, daily, viewers))
        audience = await contest.audience(header, viewers)
        if game.ended or header.is_known:  # Until then a fresh deal is in no other game.
            # Nobody is dealt a locked deal for practice unless they type it in themselves.
            exempt = header.owner if contest.terms.is_casual else None
            locks = await self.locked_by(header.deal, [one for one in viewers if one != exempt])
        return secrecy.Circumstances(audience, locks)

    async def _confidants(self, header: Header, daily: Daily, viewers: Collection[str]) -> set[str]:
        """Those who share a club or the race with the owner, and have ended their attempt."""
        others = [viewer for viewer in viewers if viewer != header.owner]
        ended = await self.past_games.who_has_ended(daily, others) if others else set()
        finders = self.hooks.all(lambda feature: feature.companions) if ended else []
        return ended & {player for find in finders for player in await find(header)}

    async def _check_is_decided(self, game: Game) -> None:
        await self.check_is_over(game)
        if await self.contests.of(game.header).audience(game.header, ()) is not None:
            raise Refusal.of("deal_still_ranked")

    async def _is_ranked_twin(self, header: Header) -> bool:
        return header.deal.is_twin and await self.is_ranked_now(header.rules, header.deal)
