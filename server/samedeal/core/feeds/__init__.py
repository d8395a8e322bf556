"""Pushes. A feed is one node's subscription to one game, race or board, shared by its sockets."""
