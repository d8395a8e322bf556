"""What a message says, from how things stand as it is sent. It says only what the page would show."""

import datetime
from typing import cast

from samedeal.core.clock import Clock
from samedeal.core.games.past import PastGames
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.features.clubs.store import ClubStore
from samedeal.features.dailies.claims import AttemptClaims
from samedeal.features.events.lifecycle import AWAY_MS
from samedeal.features.events.rounds import RoundStore
from samedeal.features.events.store import EventStore
from samedeal.features.matches.store import MatchStore
from samedeal.features.races.store import RaceStore
from samedeal.features.reminders.occasions import EVENT_NOTICE_MS
from samedeal.features.reminders.sender import Note
from samedeal.features.seasons.service import Seasons
from samedeal.language import Language
from samedeal.language.names import game_title
from samedeal.model.daily import CHALLENGES
from samedeal_protocol.fields import ChallengeName


class Notes(Service):
    past: PastGames
    claims: AttemptClaims
    clubs: ClubStore
    seasons: Seasons
    matches: MatchStore
    races: RaceStore
    events: EventStore
    rounds: RoundStore
    players: PlayerStore
    clock: Clock

    async def note(self, player: str, name: str, language: Language) -> Note | None:
        """None if there is no longer anything to tell."""
        match name.split():
            case ["daily", date]:
                return await self._daily(player, datetime.date.fromisoformat(date), language)
            case ["beaten", challenge, date]:
                return await self._beaten(
                    player, cast(ChallengeName, challenge), datetime.date.fromisoformat(date), language
                )
            case ["match", game]:
                return await self._match(game, language)
            case ["start", "race", code]:
                return await self._race(player, code, language)
            case ["start", "event", code, _]:
                return await self._event(player, code, language)
        return None

    async def _daily(self, player: str, date: datetime.date, language: Language) -> Note | None:
        if await self.claims.has_any(player, date) or await self.past.attempts(player, date, date):
            return None
        return Note(language.t("Today’s deals are waiting for you."), "/")

    async def _beaten(
        self, player: str, challenge: ChallengeName, date: datetime.date, language: Language
    ) -> Note | None:
        for club in await self.clubs.of(player):
            rows = [row for row in await self.seasons.results_in(club, date) if row.challenge == challenge]
            mine = next((row for row in rows if row.owner == player), None)
            better = (row for row in rows if mine and (row.points, row.home) > (mine.points, mine.home))
            if mine and (theirs := next((row for row in better if row.ended_at >= mine.ended_at), None)):
                name = (await self.players.account(theirs.owner)).name
                game = game_title(language, CHALLENGES[challenge])
                text = language.t("{name} has beaten your result in {game}.", name=name, game=game)
                return Note(text, f"/club/{club.code}")
        return None

    async def _match(self, game: str, language: Language) -> Note | None:
        if not (side := await self.matches.side(game)):
            return None
        title = game_title(language, CHALLENGES[side.challenge])
        if side.status == "won":
            return Note(language.t("You won your match of {game}.", game=title), f"/game/{game}?result")
        return Note(language.t("Your match of {game} is decided.", game=title), f"/game/{game}?result")

    async def _race(self, player: str, code: str, language: Language) -> Note | None:
        state = await self.races.get_open(code)
        if not state or state.race.status == "finished" or state.is_connected(player):
            return None
        is_in = player in state.race.seats or player in state.race.missed_deal
        return Note(language.t("Your race is starting."), f"/race/{code}") if is_in else None

    async def _event(self, player: str, code: str, language: Language) -> Note | None:
        stored, now = await self.events.get(code), self.clock.now()
        entry = stored and await self.events.entry(stored.event, player)
        if not (stored and entry and entry.is_playing) or stored.event.ended_at:
            return None
        event, name = stored.event, stored.event.name
        starts_at = now if event.round else event.next_round_at
        is_there = now - await self.rounds.seen_at(code, player) < AWAY_MS
        if is_there or not starts_at or starts_at > now + EVENT_NOTICE_MS:
            return None
        minutes = round((starts_at - now) / 60_000)
        text = language.t(
            "{event} starts in {count, plural, one {# minute} other {# minutes}}.", event=name, count=minutes
        )
        return Note(text if minutes > 0 else language.t("{event} is starting.", event=name), f"/event/{code}")
