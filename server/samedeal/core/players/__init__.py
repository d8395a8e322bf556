"""Players: their accounts, sessions, careers and lists, and erasing all of it."""
