"""A club's posts to its team chat: reminders and results of events, and each day's and week's top."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Timer
from samedeal.features.chat.delivery import Delivery
from samedeal.features.chat.handlers import ChatHandlers
from samedeal.features.chat.posts import Posts
from samedeal.features.chat.store import ChatStore
from samedeal.features.chat.webhooks import Sender
from samedeal.features.clubs.service import Clubs
from samedeal.features.events import EventsFeature
from samedeal.features.leaderboards import LeaderboardsFeature


class ChatFeature(Feature):
    def __init__(
        self, core: Core, *, clubs: Clubs, events: EventsFeature, boards: LeaderboardsFeature
    ) -> None:
        store, sender = ChatStore(core.database), Sender(core.settings.webhook_hosts)
        posts = Posts(
            events=events.views,
            boards=boards.store,
            weeks=boards.weeks,
            games=core.game_store,
            players=core.players,
            clock=core.clock,
            settings=core.settings,
        )
        delivery = Delivery(
            store=store, posts=posts, sender=sender, clubs=clubs.store, timers=core.timers, clock=core.clock
        )
        events.lifecycle.before_write.append(delivery.follow_event)
        clubs.on_deleted.append(store.erase)
        super().__init__(
            handlers=ChatHandlers(
                store=store,
                posts=posts,
                sender=sender,
                clubs=clubs,
                quotas=core.quotas,
                timers=core.timers,
                clock=core.clock,
            ),
            timers={
                "digest": Timer(delivery.run_digest_timer, is_bulk=True),
                "post": Timer(delivery.run_post_timer, is_slow=True),
            },
            on_node_stopped=sender.close,
        )
