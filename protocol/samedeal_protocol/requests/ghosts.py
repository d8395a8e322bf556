"""Requests about ghosts and duels."""

from typing import Literal

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Request


class Duel(Request):
    type: Literal["duel"]
    game: fields.Id


class DuelStart(Request):
    type: Literal["duel_start"]
    game: fields.Id


class DuelFind(Request):
    type: Literal["duel_find"]
    challenge: fields.Challenge


class Ghosts(Request):
    type: Literal["ghosts"]
    game: fields.Id
