"""FreeCell, by best-first search."""
