"""Solitaire where everyone plays the same deal.

`deal` gives a `Game` to make moves in, to `solve`, to `play_blind` or to `grade`. `verify` checks a game that
a server has exported, and a `Client` plays on a server. Whatever is refused raises a `Refusal`.
"""

from importlib.metadata import version

from samedeal.client import Client
from samedeal.library.games import Game, deal
from samedeal.library.records import Verified, verify
from samedeal.library.solving import Solution, grade, hint, play_blind, solve
from samedeal_protocol.errors import Refusal

__version__ = version("samedeal")
__all__ = [
    "Client",
    "Game",
    "Refusal",
    "Solution",
    "Verified",
    "deal",
    "grade",
    "hint",
    "play_blind",
    "solve",
    "verify",
]


def __dir__() -> list[str]:
    """Completion offers the library, and not the server's own modules."""
    return [*__all__, "__version__"]
