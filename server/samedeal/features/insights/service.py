"""Answers with what is known of a player's recent games, and finds out the rest afterwards."""

import asyncio

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.games.past import PastGames
from samedeal.core.games.store import GameStore
from samedeal.core.routes import handles
from samedeal.core.solver_pool import SPARE, SolverPool
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.coaching.reviews import Reviews
from samedeal.features.coaching.store import CoachingStore
from samedeal.features.deals.supply import DealSupply
from samedeal.features.insights import summary
from samedeal.features.insights.store import Finding, InsightStore
from samedeal.features.insights.summary import Played
from samedeal.language.sentences import worded
from samedeal.model.daily import CHALLENGES, challenge_like
from samedeal.model.header import Header
from samedeal.rules.advice import say
from samedeal_protocol import answers, requests
from samedeal_protocol.fields import ChallengeName

LOSSES, _MOST_GAMES = 50, 400
_POSITIONS = 5
_GAMES_A_TURN = 5


class Insights(Service):
    store: InsightStore
    past: PastGames
    games: GameStore
    reviews: Reviews
    coaching: CoachingStore
    deals: DealSupply
    visibility: Visibility
    solver: SolverPool
    clock: Clock

    @handles(cost=20)
    async def insights(self, caller: Caller, request: requests.Insights) -> answers.Insights:
        games, mistake = await self._recent(caller.player, request.challenge), None
        if is_working := any(game.waits_for_review for game in games):
            await self.store.wish(caller.player, request.challenge, self.clock.now())
        if commonest := summary.commonest_mistake(games):
            sentence = worded(say(commonest[0]), caller.language, CHALLENGES[request.challenge])
            mistake = answers.Mistake(
                **sentence, count=len(commonest[1]), positions=commonest[1][:_POSITIONS]
            )
        return {
            "type": "insights",
            "challenge": request.challenge,
            "games": len(games),
            "won": sum(game.won for game in games),
            "losses": summary.losses(games),
            "ranked": sum(game.is_ranked and not game.won for game in games),
            "is_working": is_working,
            "mistake": mistake,
            "computer": summary.comparison(games),
        }

    async def work(self) -> None:
        """Those who wait take turns, and their losses go first."""
        while (wish := await self.store.oldest_wish()) and await self.deals.has_spare_time():
            await self.store.put_last(*wish, self.clock.now())
            waiting = [game for game in await self._recent(*wish) if game.waits_for_review]
            for game in sorted(waiting, key=lambda game: game.won)[:_GAMES_A_TURN]:
                await self._look_into(game.header)
            if not waiting:
                await self.store.drop_wish(*wish)

    async def _recent(self, player: str, challenge: ChallengeName) -> list[Played]:
        """Newest first. A deal counts once, and not if it went on from another game's position."""
        results: list[tuple[Header, bool]] = []
        losses = 0
        games = await self.past.headers_of(player, CHALLENGES[challenge].game, _MOST_GAMES)
        games = [one for one in games if not one[0].opening and challenge_like(one[0].rules) == challenge]
        firsts = {(header.deal.seed, header.deal.deck): header.id for header, _ in games}
        for header, result in games:
            if losses < LOSSES and firsts[header.deal.seed, header.deal.deck] == header.id:
                results.append((header, result.won))
                losses += not result.won
        findings = await self.store.findings([header.id for header, _ in results])

        async def played(header: Header, won: bool) -> Played:
            finding = findings.get(header.id)
            # A deal can come to be ranked again. Of a win there is then nothing to give away.
            is_ranked = not (won and finding) and await self.visibility.withholds_help(header)
            return Played(header, won, None if is_ranked else finding, is_ranked)

        return await asyncio.gather(*(played(*one) for one in results))

    async def _look_into(self, header: Header) -> None:
        if not (game := await self.games.get_past(header.id)):
            return
        computer_won = await self.solver.run(
            SPARE, "hints_win", header.rules, header.deal.position(header.rules)
        )
        finding = Finding(computer_won)
        if game.status == "lost":
            review = await self.coaching.review(header.id) or await self.reviews.search(game, SPARE)
            finding = summary.finding_of(game, review, computer_won)
        await self.store.keep(header.owner, header.id, finding)
