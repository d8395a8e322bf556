"""Pushes. A feed is one node's interest in one game, race or board, shared by its sockets."""
