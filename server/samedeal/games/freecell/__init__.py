"""FreeCell: eight columns, all face up, and four cells that hold a card each."""
