"""The two stores themselves: Redis for what is happening, and an SQL database for what has happened."""
