"""What every game is made of: cards, piles, moves and advice. It is pure, with no I/O and no clock."""
