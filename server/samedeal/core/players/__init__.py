"""Players: their accounts, careers, lists and claims, and erasing all of it."""
