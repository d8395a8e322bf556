"""An event as an iCalendar file, which a calendar can import or subscribe to."""

import datetime
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import icalendar

from samedeal.features.events.event import Event, Plan

_YEARS = 12
"""Enough for a rule such as "the last Sunday" to show itself."""
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_DAY_S = 86_400


class _Change(NamedTuple):
    at: datetime.datetime
    """On the wall clock before it."""
    before: datetime.timedelta
    after: datetime.timedelta


def calendar_of(
    event: Event, uid: str, revision: int, name: str | None, description: str, link: str, now: int
) -> bytes:
    """`name` replaces the event's own."""
    zone, usual = ZoneInfo(event.time_zone) if event.repeat else datetime.UTC, event.usual_plan

    def local(moment: int | None) -> datetime.datetime:
        return datetime.datetime.fromtimestamp((moment or 0) // 1000, zone)

    def entry(plan: Event | Plan, start: datetime.datetime, **more: object) -> icalendar.Event:
        seconds = plan.rounds * plan.time_limit_s + (plan.rounds - 1) * (plan.break_s or 0)
        fields = {
            "uid": f"{uid}@samedeal",
            "sequence": revision,
            "dtstamp": datetime.datetime.fromtimestamp(now // 60_000 * 60, datetime.UTC),
            "dtstart": start,
            "dtend": start + datetime.timedelta(seconds=seconds),
            "summary": name or plan.name,
            "description": f"{description}\n{link}",
            "url": link,
            "status": "CANCELLED" if event.cancelled else "CONFIRMED",
        }
        component = icalendar.Event()
        for field, value in (fields | more).items():
            component.add(field.replace("_", "-"), value)
        return component

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//samedeal//events//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name or usual.name)
    calendar.add("refresh-interval", icalendar.vDuration(datetime.timedelta(hours=1)), {"VALUE": "DURATION"})
    if not event.repeat:
        calendar.add_component(entry(event, local(event.starts_at)))
        return bytes(calendar.to_ical())
    # The series has the usual time, even if this one start falls in an hour that the clocks skip.
    start = datetime.datetime.combine(local(usual.starts_at), local(event.first_starts_at).timetz())
    if event.time_zone != "UTC":
        calendar.add_component(_zone_rules(event.time_zone, start.year - 1))
    calendar.add_component(entry(usual, start, rrule={"freq": event.repeat}))
    if event.usual:
        calendar.add_component(entry(event, local(event.starts_at), recurrence_id=start))
    return bytes(calendar.to_ical())


@lru_cache(maxsize=64)
def _zone_rules(name: str, first_year: int) -> icalendar.Timezone:
    """As yearly rules where the zone has them, since some calendars read only the first of many dates."""
    began = datetime.datetime(first_year, 1, 1, tzinfo=ZoneInfo(name))
    offset = began.utcoffset() or datetime.timedelta()
    alike: dict[object, list[_Change]] = defaultdict(list)
    for change in _changes(began):
        alike[change.before, change.after].append(change)
    zone = icalendar.Timezone()
    zone.add("tzid", name)
    zone.add_component(_observance(_Change(began.replace(tzinfo=None), offset, offset)))
    for changes in alike.values():
        rule = _yearly_rule([change.at for change in changes])
        for change in changes[:1] if rule else changes:
            zone.add_component(_observance(change, rule))
    return zone


def _changes(began: datetime.datetime) -> Iterator[_Change]:
    def offset(second: int) -> datetime.timedelta:
        return datetime.datetime.fromtimestamp(second, began.tzinfo).utcoffset() or datetime.timedelta()

    ends = began.replace(year=began.year + _YEARS)
    for day in range(int(began.timestamp()), int(ends.timestamp()), _DAY_S):
        if (before := offset(day)) != (after := offset(day + _DAY_S)):
            second = next(one for one in range(day, day + _DAY_S + 1, 900) if offset(one) == after)
            yield _Change(
                datetime.datetime.fromtimestamp(second, datetime.UTC).replace(tzinfo=None) + before,
                before,
                after,
            )


def _yearly_rule(moments: list[datetime.datetime]) -> dict[str, Any] | None:
    first, days = moments[0], [moment.day for moment in moments]
    if len(moments) < _YEARS or len({(one.month, one.weekday(), one.time()) for one in moments}) > 1:
        return None
    rule, weekday = {"freq": "yearly", "bymonth": first.month}, _WEEKDAYS[first.weekday()]
    if min(days) > monthrange(first.year, first.month)[1] - 7:
        return rule | {"byday": f"-1{weekday}"}
    if len(weeks := {(day + 6) // 7 for day in days}) == 1:
        return rule | {"byday": f"{weeks.pop()}{weekday}"}
    is_one_week = max(days) - min(days) == 6
    return (
        rule | {"byday": weekday, "bymonthday": list(range(min(days), max(days) + 1))}
        if is_one_week
        else None
    )


def _observance(change: _Change, rule: dict[str, Any] | None = None) -> icalendar.Component:
    observance = (
        icalendar.TimezoneDaylight() if change.after > change.before else icalendar.TimezoneStandard()
    )
    observance.add("dtstart", change.at)
    observance.add("tzoffsetfrom", change.before)
    observance.add("tzoffsetto", change.after)
    if rule:
        observance.add("rrule", rule)
    return observance
