"""Games of every kind: their storage, moves, settlement and pushes."""
