"""Random names for things. Ids and codes leave out the letters that people misread."""

import secrets
from hashlib import sha256

PLAYER_ID_LENGTH = 12
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def new_id(length: int = 12, key: str | None = None) -> str:
    """The same secret `key` gives the same id, so that a request can be sent twice."""
    if key is None:
        return "".join(secrets.choice(_ALPHABET) for _ in range(length))
    number = int.from_bytes(sha256(f"{length}:{key}".encode()).digest())
    return "".join(_ALPHABET[number // len(_ALPHABET) ** place % len(_ALPHABET)] for place in range(length))


def new_race_code(key: str | None = None) -> str:
    return new_id(8, key).upper()


def new_game_id(race_code: str) -> str:
    return race_code[:2].lower() + new_id(10)  # which puts the game in its race's bucket


def new_bot_id(strength: str, key: str | None = None) -> str:
    """A bot has no account. Its id says what it is, and no person's can look like it."""
    return f"bot-{strength}-{new_id(6, key)}"


def bot_name(player: str) -> str | None:
    return f"{player.split('-')[1].title()} bot" if player.startswith("bot-") else None


def new_seed() -> str:
    return secrets.token_hex(16)


def hash_of(text: str) -> str:
    """What is stored in place of a secret or an id that must be recognised, but not read."""
    return sha256(text.encode()).hexdigest()
