"""Events: rounds on fresh deals for up to 1,000, with standings, at one link that can repeat."""

from samedeal.core.downloads import Download
from samedeal.core.feature import Feature, Job, Timer
from samedeal.core.pages import Page
from samedeal.core.sheets import sheet_downloads
from samedeal.features.events.contest import RoundContest
from samedeal.features.events.deals import EventDeals
from samedeal.features.events.entries import Entries
from samedeal.features.events.handlers import EventHandlers
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.links import EventLinks
from samedeal.features.events.listings import Listings
from samedeal.features.events.rounds import RoundStore
from samedeal.features.events.service import Events
from samedeal.features.events.sockets import EntrantSockets
from samedeal.features.events.store import EventStore

_TITLE = "A solitaire event"


def feature(
    handlers: EventHandlers,
    service: Events,
    store: EventStore,
    rounds: RoundStore,
    lifecycle: EventLifecycle,
    entries: Entries,
    deals: EventDeals,
    links: EventLinks,
    listings: Listings,
    sockets: EntrantSockets,
    contest: RoundContest,
) -> Feature:
    return Feature(
        handlers=[handlers, listings],
        contests=[contest],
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
            "event": Timer(lifecycle.advance, is_slow=True, find_due=store.due),
            "event_deal": Timer(deals.run_timer, is_slow=True, find_due=store.wanting_deals),
            "former_entrant": Timer(lambda name: rounds.forget(*name.split())),
        },
        on_socket_greeted=sockets.follow_entries,
        jobs=[Job(store.expire, every_s=600)],
        on_player_changed=store.note_change_of,
        on_player_exported=listings.export,
        on_player_erased=service.erase,
        on_restored=lifecycle.restore,
        link_holders=entries.link_holders,
    )
