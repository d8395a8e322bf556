"""Requests about clubs and their team chats."""

from typing import Annotated, Literal

from pydantic import Field

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Creating, Paged, Request


class ClubCreate(Creating):
    type: Literal["club_create"]
    name: fields.Name


class ClubRequest(Request):
    club: fields.Code


class Club(ClubRequest):
    type: Literal["club"]


class ClubJoin(ClubRequest):
    type: Literal["club_join"]


class ClubLeave(ClubRequest):
    type: Literal["club_leave"]


class ClubRename(ClubRequest):
    type: Literal["club_rename"]
    name: fields.Name


class ClubLanguage(ClubRequest):
    type: Literal["club_language"]
    language: fields.LanguageTag


class ClubRemove(ClubRequest):
    type: Literal["club_remove"]
    player: fields.Id


class ClubRelink(ClubRequest):
    type: Literal["club_relink"]


class ClubShare(ClubRequest):
    type: Literal["club_share"]


class ClubScoring(ClubRequest):
    type: Literal["club_scoring"]
    time_counts: bool
    """Otherwise fewer moves decide between two wins. Finished weeks and months stay as they were."""


class ClubDay(ClubRequest):
    type: Literal["club_day"]
    date: fields.Date | None = None


class Season(Paged):
    type: Literal["season"]
    club: fields.Code | None = None
    """Without one, it is the whole site's table."""
    period: Annotated[fields.Period, fields.AnyCase]
    date: fields.Date | None = None


class React(Request):
    type: Literal["react"]
    game: fields.Id
    emoji: fields.Emoji | None
    """It replaces my earlier one on that result. Null takes it back."""


class Webhooks(Request):
    type: Literal["webhooks"]


class WebhookSet(ClubRequest):
    type: Literal["webhook_set"]
    url: Annotated[str, Field(max_length=500)] | None
    """Null takes it away."""


class WebhookTest(ClubRequest):
    type: Literal["webhook_test"]
