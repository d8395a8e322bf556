"""One module for each thing that a player does."""
