"""Requests about the connection, the account and its devices."""

from typing import Annotated, Any, Literal

from pydantic import Field

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Creating, Request


class Hello(Request):
    type: Literal["hello"]
    protocol: int
    token: Annotated[str, Field(max_length=256)] | None = None
    replaces: Annotated[str, Field(max_length=256)] | None = None
    """The token that this device had before it signed in. It is signed out."""
    invite: Annotated[str, Field(max_length=512)] | None = None
    """A code or its link, for a new player on a private site."""
    name: fields.Name | None = None
    bot: bool = False
    cookie: bool = False
    unordered: bool = False
    """Later answers may overtake that of a hint, a review or a par."""
    notices: bool = False
    """Push a `notice` when my account or my seats change, and when an outage begins or ends."""
    language: fields.LanguageTag | None = None
    """For the `message` of errors and advice, and for a new player's name. By default, English."""


class Ping(Request):
    type: Literal["ping"]


class Rename(Request):
    type: Literal["rename"]
    name: fields.Name


class Account(Request):
    type: Literal["account"]
    unlisted: bool | None = None


class NewCode(Creating):
    type: Literal["device_link", "recovery_code"]


class SignIn(Creating):
    type: Literal["sign_in"]
    code: fields.Code
    preview: bool = False


class PasskeyBegin(Request):
    type: Literal["passkey_begin"]
    purpose: Literal["add", "sign_in"]


class PasskeyAdd(Request):
    type: Literal["passkey_add"]
    credential: dict[str, Any]
    """In WebAuthn's JSON form."""


class PasskeySignIn(Request):
    type: Literal["passkey_sign_in"]
    credential: dict[str, Any]


class SignOutOthers(Request):
    type: Literal["sign_out_others"]


class MyData(Request):
    type: Literal["my_data"]
    after: fields.Id | None = None


class DeleteAccount(Request):
    type: Literal["delete_account"]
    player: fields.Id
