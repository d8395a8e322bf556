"""Events: rounds on fresh deals for up to 1,000, with standings, at one link that can repeat."""

from samedeal.core.core import Core
from samedeal.core.downloads import Download
from samedeal.core.feature import Feature, Timer
from samedeal.core.pages import Page
from samedeal.core.players.lists import PlayerList
from samedeal.features.clubs.service import Clubs
from samedeal.features.deals.supply import DealSupply
from samedeal.features.events.deals import EventDeals
from samedeal.features.events.entries import Entries
from samedeal.features.events.feed import EventFeeds
from samedeal.features.events.handlers import EventHandlers
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.links import EventLinks
from samedeal.features.events.listings import Listings
from samedeal.features.events.service import Events
from samedeal.features.events.sockets import EntrantSockets
from samedeal.features.events.store import EventStore, scoreboard_of
from samedeal.features.events.tables import Tables
from samedeal.features.events.views import EventViews
from samedeal.features.moderation.flags import Flags
from samedeal.model.calendar import DAY_MS
from samedeal.store.buckets import EVERY_BUCKET

_TITLE = "A solitaire event"


class EventsFeature(Feature):
    def __init__(self, core: Core, *, supply: DealSupply, clubs: Clubs, flags: Flags) -> None:
        clock, settings, games, players = core.clock, core.settings, core.games, core.players
        keep_ms = max(1, int(settings.keep_event_days * DAY_MS))
        owned = PlayerList(core.database, "own_events", keep_ms=None)
        self.store = store = EventStore(core.database, clock, core.uptime, keep_ms)
        tables = Tables(store, core.visibility)
        self.lifecycle = lifecycle = EventLifecycle(
            store=store,
            tables=tables,
            flags=flags,
            games=games,
            pace=core.pace,
            timers=core.timers,
            health=core.health,
            uptime=core.uptime,
            clock=clock,
        )
        entries = Entries(
            store=store,
            lifecycle=lifecycle,
            entered=PlayerList(core.database, "events", keep_ms=None),
            history=PlayerList(core.database, "editions", keep_ms=None),
            clubs=clubs.store,
            games=games,
            players=players,
            capacity=core.capacity,
            clock=clock,
            settings=settings,
            keep_ms=keep_ms,
        )
        self.listings = listings = Listings(
            database=core.database, store=store, tables=tables, entries=entries, owned=owned, clock=clock
        )
        service = Events(
            store=store,
            lifecycle=lifecycle,
            entries=entries,
            tables=tables,
            listings=listings,
            owned=owned,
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
        links = EventLinks(lifecycle=lifecycle, views=views, clock=clock)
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
        clubs.on_deleted.append(listings.erase_club)
        super().__init__(
            handlers=handlers,
            watchable={"event": handlers},
            pages=[
                Page("event", "/event/{id}", _TITLE, has_qr=True, preview=links.preview),
                Page("bigScreen", "/event/{id}/screen", _TITLE, preview=links.preview),
            ],
            downloads=[
                Download("/api/event/{id}", links.json),
                Download("/event/{id}/results.csv", links.results),
                Download("/event/{id}/calendar.ics", links.calendar),
            ],
            timers={
                "event": Timer(lifecycle.run_timer, is_slow=True),
                "event_deal": Timer(deals.run_timer, is_slow=True),
            },
            scoreboard=scoreboard_of,
            on_socket_greeted=sockets.follow_entries,
            on_unwatched=sockets.follow_again,
            on_player_renamed=entries.copy_account_to_all,
            on_standing_changed=entries.copy_account_to_all,
            games_of_player=entries.games_of,
            on_player_exported=listings.export,
            before_player_erased=service.erase_owner,
            on_player_erased=entries.erase,
            backup_first=[f"{EVERY_BUCKET}:event:????????"],
            backup_skips=[f"{EVERY_BUCKET}:event:*:present"],
            on_restored={"event": lifecycle.restore},
            is_round_open=store.is_round_open,
        )
