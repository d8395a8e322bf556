"""What an event gives over HTTP: its JSON, its results as CSV, a calendar entry, and its link's preview."""

import asyncio

from samedeal.core.clock import Clock
from samedeal.core.downloads import Asked, File, json_file
from samedeal.core.pages import Preview
from samedeal.core.sheets import Sheet, told_apart
from samedeal.core.wiring import Service
from samedeal.features.events.calendar import calendar_of
from samedeal.features.events.event import Event
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.standings import Standing, points_for
from samedeal.features.events.store import EVENTS, EventStore
from samedeal.features.events.tables import Table
from samedeal.features.events.views import EventViews
from samedeal.language import Language, message
from samedeal.language.names import game_title
from samedeal.settings import Settings
from samedeal_protocol import requests
from samedeal_protocol.errors import Refusal

_PER_ROUND = (
    message("round {round} place"),
    message("round {round} points"),
    message("round {round} cards"),
    message("round {round} seconds"),
)


class EventLinks(Service):
    store: EventStore
    lifecycle: EventLifecycle
    views: EventViews
    clock: Clock
    settings: Settings

    async def preview(self, code: str, language: Language) -> Preview:
        event = (await self.lifecycle.get(code.upper())).event
        return Preview(event.name, _description(event, language))

    async def json(self, asked: Asked) -> File:
        request = _request(asked)
        snapshot = await self.views.snapshot(request.event, request.edition)
        return json_file(snapshot.page(request.offset, request.limit, request.limit))

    async def results(self, asked: Asked) -> Sheet:
        """Between two editions, those of the last."""
        request = _request(asked)
        snapshot = await self.views.snapshot(request.event, request.edition)
        if request.edition is None and snapshot.past and not snapshot.live.event.has_begun:
            snapshot = await self.views.snapshot(request.event, snapshot.past[0]["edition"])
        table = snapshot.table
        rounds = [
            asked.language.t(what, round=n + 1) for n in range(table.results.rounds) for what in _PER_ROUND
        ]
        names = told_apart({row.player: table.player(row.player)["name"] for row in table.rows})
        rows = [_row(table, standing, names[standing.player]) for standing in table.rows]
        return Sheet(snapshot.live.event.name, [["rank", "name", "points", *rounds], *rows])

    async def calendar(self, asked: Asked) -> File:
        return await self._calendar(_request(asked).event, asked)

    async def calendar_by_key(self, asked: Asked) -> File:
        found = await self.store.find(EVENTS.c.calendar == asked.parts[0])
        return await self._calendar(found[0].code if found else "", asked)

    async def _calendar(self, code: str, asked: Asked) -> File:
        event, revision = await self.lifecycle.get(code)
        if event.starts_at is None:
            raise Refusal.of("event_has_no_start")
        uid = event.calendar_key if self.settings.invite_only else event.code
        link = asked.site_url + ("/" if self.settings.invite_only else f"/event/{event.code}")
        name = None if asked.may_see_names else asked.language.t("Event")
        description, now = _description(event, asked.language), self.clock.now()
        # Working a zone's rules out takes tens of milliseconds.
        text = await asyncio.to_thread(calendar_of, event, uid, revision, name, description, link, now)
        return File("text/calendar; charset=utf-8", text, f"{name or event.name}.ics")


def _request(asked: Asked) -> requests.Event:
    request = asked.as_request(type="event", event=asked.parts[0])
    assert isinstance(request, requests.Event)
    return request


def _description(event: Event, language: Language) -> str:
    return language.t(
        "{rounds, plural, one {One round} other {# rounds}} of {game}. "
        "Everyone gets the same deal at the same moment.",
        rounds=event.rounds,
        game=game_title(language, event.rules),
    )


def _row(table: Table, standing: Standing, name: str) -> list[str | int | float | None]:
    scores = {score.round: score for score in table.results.scores.get(standing.player, ())}
    row: list[str | int | float | None] = [table.rank_of(standing), name, standing.points]
    for number, place in enumerate(standing.places, 1):
        if place:
            row += (place, points_for(place), scores[number].home, scores[number].elapsed_ms / 1000)
        else:
            row += (None, 0, None, None)
    return row
