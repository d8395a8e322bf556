"""A club's posts to its team chat: reminders and results of events, and each day's and week's top."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Timer
from samedeal.features.chat.delivery import Delivery
from samedeal.features.chat.handlers import ChatHandlers
from samedeal.features.chat.posts import Posts
from samedeal.features.chat.store import ChatStore
from samedeal.features.chat.webhooks import Sender
from samedeal.features.clubs.handover import Handover
from samedeal.features.clubs.service import Clubs
from samedeal.features.events import EventsFeature
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.moderation.verdicts import Verdicts
from samedeal.features.seasons.service import Seasons


class ChatFeature(Feature):
    def __init__(
        self,
        core: Core,
        *,
        clubs: Clubs,
        handover: Handover,
        events: EventsFeature,
        boards: BoardStore,
        seasons: Seasons,
        verdicts: Verdicts,
    ) -> None:
        store, sender = (
            ChatStore(core.database),
            Sender(core.settings.webhook_hosts, core.settings.public_url),
        )
        posts = Posts(
            events=events.views,
            boards=boards,
            seasons=seasons,
            clubs=clubs,
            players=core.players,
            clock=core.clock,
            settings=core.settings,
        )
        delivery = Delivery(
            store=store, posts=posts, sender=sender, clubs=clubs.store, timers=core.timers, clock=core.clock
        )
        events.lifecycle.on_written.append(delivery.follow_event)
        handover.before_each.append(store.erase)  # The chat is the banned owner's.
        verdicts.on_ruled.append(delivery.follow_ruling)
        super().__init__(
            handlers=ChatHandlers(
                store=store,
                posts=posts,
                sender=sender,
                clubs=clubs,
                quotas=core.quotas,
                clock=core.clock,
            ),
            timers={
                "digest": Timer(delivery.run_digest_timer, is_bulk=True, find_due=store.due_digests),
                "post": Timer(delivery.run_post_timer, is_slow=True, find_due=store.due_posts),
            },
            on_node_stopped=sender.close,
        )
