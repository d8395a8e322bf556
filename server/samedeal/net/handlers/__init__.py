"""What each request does: call a service, start or stop following, and return the answer."""

from samedeal.net.handlers import account, clubs, games, looking, races
from samedeal.net.handlers.registry import HANDLERS

__all__ = ["HANDLERS", "account", "clubs", "games", "looking", "races"]
