"""Requests about a player's day and past."""

from typing import Literal

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Paged, Request


class Home(Request):
    type: Literal["home"]


class Profile(Request):
    type: Literal["profile"]
    player: fields.Id | None = None
    date: fields.Date | None = None


class MyGames(Paged):
    type: Literal["my_games"]


class Bests(Request):
    type: Literal["bests"]
    game: fields.Id
