"""A client for a samedeal server. It imports nothing of the server."""

from samedeal.client.connection import Client

__all__ = ["Client"]
