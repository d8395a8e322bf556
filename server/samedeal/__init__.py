"""A solitaire server where everyone plays the same deal."""

from samedeal import compat

compat.install()
