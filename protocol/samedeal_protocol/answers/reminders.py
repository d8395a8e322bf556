"""Answers about Web Push."""

from typing import Literal

from samedeal_protocol.answers.base import Message
from samedeal_protocol.fields import PushKind


class PushKey(Message):
    type: Literal["push_key"]
    key: str
    """The site's VAPID public key, in base64url without padding."""


class PushSettings(Message):
    type: Literal["push_settings"]
    hour: int
    time_zone: str
    kinds: list[PushKind]
    devices: int
    """How many subscriptions I have."""
