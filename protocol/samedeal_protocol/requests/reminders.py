"""Requests about Web Push."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Request

_Endpoint = Annotated[str, Field(max_length=2000)]
_Key = Annotated[str, Field(max_length=200)]


class PushKeys(BaseModel):
    p256dh: _Key
    auth: _Key


class PushSubscription(BaseModel):
    """A browser's `PushSubscription.toJSON()`."""

    endpoint: _Endpoint
    keys: PushKeys


class PushKey(Request):
    type: Literal["push_key"]


class PushSubscribe(Request):
    type: Literal["push_subscribe"]
    subscription: PushSubscription
    time_zone: fields.TimeZone | None = None


class PushSettings(Request):
    type: Literal["push_settings"]
    hour: Annotated[int, Field(ge=fields.WAKING_HOURS[0], le=fields.WAKING_HOURS[-1])] | None = None
    kinds: Annotated[list[Annotated[fields.PushKind, fields.AnyCase]], Field(max_length=20)] | None = None


class PushTest(Request):
    type: Literal["push_test"]


class PushUnsubscribe(Request):
    type: Literal["push_unsubscribe"]
    endpoint: _Endpoint
