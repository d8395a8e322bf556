"""From an owner's request to an event, new or changed."""

import datetime
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from samedeal.features.events.event import Event, Plan
from samedeal.model.calendar import DAY_MS
from samedeal.model.chosen_deals import check_has_solver, rules_for
from samedeal.model.ids import new_id
from samedeal.model.race import COUNTDOWN_MS
from samedeal_protocol.errors import Refusal
from samedeal_protocol.requests import EventCreate, EventEdit, EventPlan

_FURTHEST_START_MS = 366 * DAY_MS
_JUST_PASSED_MS = 60_000  # someone who picks this very minute means now


def planned(request: EventCreate, code: str, owner: str, club: str | None, zone: str, now: int) -> Event:
    event = Event(
        code=code,
        secret=new_id(24),
        owner=owner,
        name=request.name,
        options=rules_for(request.rules, default_undo="safe").options,
        rounds=request.rounds,
        time_limit_s=request.time_limit_s,
        break_s=request.break_s,
        club=club,
        party=request.party,
        repeat=request.repeat,
        time_zone=request.time_zone or zone,
    )
    return _checked(_starting_at(event, request, now))


def edited(event: Event, request: EventEdit, now: int) -> Event:
    """A new time limit holds from the next round."""
    event.check_not_ended()
    only_this = request.only_this and event.repeat is not None
    given = request.model_fields_set - ({"repeat"} if only_this else set())  # One edition cannot repeat.
    changes: dict[str, Any] = {name: getattr(request, name) for name in given & {"break_s", "repeat"}}
    for name in ("name", "rounds", "time_limit_s", "time_zone"):
        changes[name] = getattr(request, name) or getattr(event, name)
    changed = replace(event, **changes)
    if request.rules and (options := rules_for(request.rules, default_undo="safe").options) != event.options:
        changed = replace(changed, options=options, spare_deals=())
    if "starts_at" in given and request.starts_at != event.starts_at:
        changed = _starting_at(changed, request, now)
    elif (changed.repeat, changed.time_zone) != (event.repeat, event.time_zone):
        changed = replace(changed, first_starts_at=event.starts_at)
    if event.has_begun and (changed.options, changed.starts_at) != (event.options, event.starts_at):
        raise Refusal.of("event_has_begun")
    if changed.rounds < event.round:
        raise Refusal.of("rounds_already_begun", rounds=event.round).about("rounds")
    is_counting_down = event.next_round_at is not None and event.next_round_at <= now + COUNTDOWN_MS
    if event.round and not event.open_round:
        if changed.rounds == event.round:
            changed = changed.finishing(now)
        elif changed.break_s != event.break_s and not is_counting_down:
            changed = changed.taking_a_break(now)
    return _checked(
        _for_this_edition(event, changed) if only_this else _for_every_edition(event, changed, request)
    )


def _for_this_edition(event: Event, changed: Event) -> Event:
    return replace(
        changed, first_starts_at=event.first_starts_at, time_zone=event.time_zone, usual=event.usual_plan
    )


def _for_every_edition(event: Event, changed: Event, request: EventEdit) -> Event:
    """What is given holds for the later editions too, even where this one had it already."""
    if event.usual is None:
        return changed
    given = {
        name for name in request.model_fields_set if name == "break_s" or getattr(request, name) is not None
    }
    given |= {"options"} if request.rules else set()
    if "starts_at" in given and changed.starts_at == event.starts_at != event.usual.starts_at:
        changed = replace(changed, first_starts_at=changed.starts_at)
    usual = event.usual._replace(
        **{name: getattr(changed, name) for name in given.intersection(Plan._fields)}
    )
    changed = replace(changed, usual=None)
    return changed if usual == changed.usual_plan else replace(changed, usual=usual)


def _starting_at(event: Event, request: EventPlan, now: int) -> Event:
    at = request.starts_at
    if at is not None and at < now - _JUST_PASSED_MS:
        raise Refusal.of("start_has_passed").about("starts_at")
    if at is not None and at > now + _FURTHEST_START_MS:
        raise Refusal.of("start_too_far").about("starts_at")
    first = at and _counted_from(at, request.wall_time, ZoneInfo(event.time_zone))
    return replace(event, starts_at=at, first_starts_at=first, next_round_at=at, after_outage=None)


def _counted_from(at: int, wall_time: str | None, zone: ZoneInfo) -> int:
    """If the clocks skip the time that was meant, repeats count from that time a week earlier."""
    local = datetime.datetime.fromtimestamp(at // 1000, zone)
    meant = (
        datetime.datetime.combine(local, datetime.time.fromisoformat(wall_time), zone) if wall_time else local
    )
    is_skipped = meant.time() != local.time() and meant.timestamp() == local.timestamp()
    return 1000 * int((meant - datetime.timedelta(weeks=1)).timestamp()) if is_skipped else at


def _checked(event: Event) -> Event:
    check_has_solver(event.rules)  # Every round is on a deal that is known to be winnable.
    if event.repeat and event.starts_at is None:
        raise Refusal.of("repeat_needs_start").about("repeat")
    return event
