"""A club's posts to its team chat: reminders and results of events, and each day's and week's top."""

from samedeal.core.feature import Feature, Timer
from samedeal.features.chat.delivery import Delivery
from samedeal.features.chat.handlers import ChatHandlers
from samedeal.features.chat.store import ChatStore
from samedeal.features.clubs.handover import Handover
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.moderation.verdicts import Verdicts


def feature(
    handlers: ChatHandlers,
    store: ChatStore,
    delivery: Delivery,
    events: EventLifecycle,
    handover: Handover,
    verdicts: Verdicts,
) -> Feature:
    events.on_written.append(delivery.follow_event)
    handover.before_each.append(store.erase)  # The chat is the banned owner's.
    verdicts.on_ruled.append(delivery.follow_ruling)
    return Feature(
        handlers=[handlers],
        timers={
            "digest": Timer(delivery.run_digest_timer, is_bulk=True, find_due=store.due_digests),
            "post": Timer(delivery.send, is_slow=True, find_due=store.due_posts),
        },
    )
