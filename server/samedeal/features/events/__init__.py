"""Events: rounds on fresh deals for up to 1,000, with standings, at one link that can repeat."""

from samedeal.core.core import Core
from samedeal.core.downloads import Download
from samedeal.core.feature import Feature, Job, Timer
from samedeal.core.pages import Page
from samedeal.core.sheets import sheet_downloads
from samedeal.features.clubs.service import Clubs
from samedeal.features.deals.supply import DealSupply
from samedeal.features.events.deals import EventDeals
from samedeal.features.events.entries import Entries
from samedeal.features.events.feed import EventFeeds
from samedeal.features.events.handlers import EventHandlers
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.links import EventLinks
from samedeal.features.events.listings import Listings
from samedeal.features.events.rounds import RoundStore, scoreboard_of
from samedeal.features.events.service import Events
from samedeal.features.events.sockets import EntrantSockets
from samedeal.features.events.store import EventStore
from samedeal.features.events.tables import Tables
from samedeal.features.events.views import EventViews

_TITLE = "A solitaire event"


class EventsFeature(Feature):
    def __init__(self, core: Core, *, supply: DealSupply, clubs: Clubs) -> None:
        clock, settings, games, players = core.clock, core.settings, core.games, core.players
        self.store = store = EventStore(core.database, RoundStore(core.redis, clock), clock, core.uptime)
        tables = Tables(store)
        self.lifecycle = lifecycle = EventLifecycle(
            database=core.database,
            store=store,
            tables=tables,
            rulings=core.rulings,
            games=games,
            pace=core.pace,
            timers=core.timers,
            health=core.health,
            uptime=core.uptime,
            clock=clock,
        )
        entries = Entries(
            database=core.database,
            store=store,
            lifecycle=lifecycle,
            clubs=clubs.store,
            games=games,
            players=players,
            capacity=core.capacity,
            clock=clock,
            settings=settings,
        )
        self.listings = listings = Listings(store=store, tables=tables, clock=clock)
        service = Events(
            database=core.database,
            store=store,
            lifecycle=lifecycle,
            entries=entries,
            tables=tables,
            clubs=clubs,
            players=players,
            capacity=core.capacity,
            quotas=core.quotas,
            clock=clock,
            settings=settings,
        )
        self.views = views = EventViews(store=store, tables=tables, clubs=clubs.store, players=players)
        feeds = EventFeeds(
            hub=core.hub,
            store=store,
            lifecycle=lifecycle,
            entries=entries,
            views=views,
            games=games,
            game_feeds=core.game_feeds,
        )
        deals = EventDeals(store=store, lifecycle=lifecycle, supply=supply, timers=core.timers, clock=clock)
        links = EventLinks(
            store=store, lifecycle=lifecycle, views=views, clock=clock, is_private=settings.invite_only
        )
        sockets = EntrantSockets(hub=core.hub, feeds=feeds, sockets=core.sockets)
        handlers = EventHandlers(
            service=service,
            entries=entries,
            listings=listings,
            views=views,
            feeds=feeds,
            sockets=sockets,
            clubs=clubs,
        )

        async def expire() -> None:
            if kept_ms := core.retention.event_ms:
                await store.expire(clock.now() - kept_ms)

        async def link_holders(code: str) -> list[str] | None:
            stored = await store.get(code.upper())
            if stored is None or stored.event.is_over:
                return None
            event = stored.event
            holders = [event.owner, *event.removed, *await store.banned_who_know(event.code)]
            if event.club:
                holders += await clubs.store.members_since(event.club, await store.created_at(event.code))
            return holders

        super().__init__(
            handlers=handlers,
            watchable={"event": handlers},
            pages=[
                Page("event", "/event/{id}", _TITLE, has_qr=True, preview=links.preview),
                Page("bigScreen", "/event/{id}/screen", _TITLE, preview=links.preview),
            ],
            downloads=[
                Download("/api/event/{id}", links.json),
                *sheet_downloads("/event/{id}/results", links.results),
                Download("/event/{id}/calendar.ics", links.calendar, is_for_strangers=True),
                Download("/calendar/{id}/event.ics", links.calendar_by_key, is_for_strangers=True),
            ],
            timers={
                "event": Timer(lifecycle.run_timer, is_slow=True, find_due=store.due),
                "event_deal": Timer(deals.run_timer, is_slow=True, find_due=store.wanting_deals),
                "former_entrant": Timer(service.forget_in_round),
            },
            scoreboard=scoreboard_of,
            on_socket_greeted=sockets.follow_entries,
            on_unwatched=sockets.follow_again,
            jobs=[Job(expire, every_s=600)],
            on_player_changed=store.note_change_of,
            on_player_exported=listings.export,
            on_player_erased=service.erase,
            on_restored=lifecycle.restore,
            link_holders=link_holders,
            is_round_open=store.is_round_open,
        )
