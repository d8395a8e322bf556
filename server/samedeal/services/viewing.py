"""Gathers what the rule on who sees what needs to know, and serves views by it."""

from collections.abc import Collection

from samedeal.model import secrecy, view
from samedeal.model.game import Game
from samedeal.model.proof import record_of
from samedeal.model.race import RaceState
from samedeal.model.secrecy import Sight
from samedeal.services.base import Service
from samedeal.store.games import replayed
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

FRAMES_PER_PAGE = 500


class Viewing(Service):
    async def sights(self, game: Game, viewers: Collection[str]) -> dict[str, Sight]:
        sights = await self._sights_by_deal(game, viewers)
        others = [viewer for viewer in viewers if viewer != game.header.owner] if game.ended else []
        return sights | dict.fromkeys(await self.store.duels.racing(game.header.id, others), secrecy.PROGRESS)

    async def _sights_by_deal(self, game: Game, viewers: Collection[str]) -> dict[str, Sight]:
        header, now = game.header, self.clock.now()
        if not game.ended and all(viewer == header.owner for viewer in viewers):
            return dict.fromkeys(viewers, secrecy.owners_sight_in_play(game))
        daily, race, ended = header.deal.open_daily(now), None, set()
        if daily:
            ended = await self.store.boards.ended(daily, list(viewers))
        elif header.race:
            race = await self.store.races.get(header.race)
        elif header.is_practice:
            return dict.fromkeys(viewers, secrecy.sight(game, header.owner, now, None, attempt_ended=False))
        return {viewer: secrecy.sight(game, viewer, now, race, viewer in ended) for viewer in viewers}

    async def sight(self, game: Game, viewer: str) -> Sight:
        return (await self.sights(game, [viewer]))[viewer]

    async def game_view(self, game: Game, viewer: str) -> answers.Game:
        return view.game_view(game, await self.sight(game, viewer), self.clock.now())

    async def race_view(self, state: RaceState) -> answers.Race:
        return view.race_view(state, await self.store.players.accounts(state.race.seats), self.clock.now())

    async def archived_view(self, game_id: str) -> answers.Game:
        archived = await self.store.games.archived(game_id)
        if archived is None:
            raise Refusal("not_found", "There is no such game, or it has expired.")
        return view.archived_view(archived)

    async def named(self, snapshot: answers.Game) -> answers.Game:
        snapshot["name"] = (await self.store.players.account(snapshot["owner"])).name
        return snapshot

    async def export(self, viewer: str, game_id: str) -> answers.Export:
        game = await self.game(game_id)
        if not game.ended:
            raise Refusal("not_allowed", "A game can be exported once it has ended.")
        if not (await self.sight(game, viewer)).seed:
            raise Refusal(
                "not_allowed", "This deal is secret until its daily closes, or the race on it is over."
            )
        return {"type": "export", "record": record_of(game)}

    async def replay(self, viewer: str, game_id: str, offset: int) -> answers.Replay:
        game = await self.game(game_id)
        if not game.ended:
            raise Refusal("not_allowed", "This game is still being played. Watch it instead.")
        sight = await self.sight(game, viewer)
        before = Game.dealt(game.header)
        frames = [view.frame_view(before, None, None, sight)] if offset == 0 else []
        async for event, step in replayed(before, game.log):
            if step.seq >= offset:
                frames.append(view.frame_view(step, event, before if frames else None, sight))
            if len(frames) == FRAMES_PER_PAGE:
                break
            before = step
        return {"type": "replay", "game": game_id, "total": game.seq + 1, "frames": frames}
