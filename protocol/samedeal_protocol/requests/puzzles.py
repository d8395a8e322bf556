"""Requests about puzzles, and about what a player's losses have in common."""

from typing import Literal

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Creating, Request


class Puzzle(Creating):
    type: Literal["puzzle"]
    challenge: fields.Challenge | None = None


class PuzzleAgain(Request):
    type: Literal["puzzle_again"]
    game: fields.Id


class PuzzleRating(Request):
    type: Literal["puzzle_rating"]


class Insights(Request):
    type: Literal["insights"]
    challenge: fields.Challenge
