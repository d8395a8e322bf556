"""The name of every key. A thing's changes are published on a channel with its key's name.

The tag in braces is a fixed bucket, so that Redis Cluster keeps what one script touches in one slot.
"""

from functools import lru_cache
from zlib import crc32

from samedeal.model.daily import Daily

BUCKETS = 256
FORMAT = "{samedeal}:format"
DEALER = "{samedeal}:dealer"
SIGN_OUTS = "{samedeal}:sign-outs"
FLAGS = "{b0}:admin:flags"
REPORTS = "{b0}:admin:reports"
ACTIONS = "{b0}:admin:actions"
LIVE_GAMES = "{live}:games"
LIVE_RACES = "{live}:races"


def _tag(text: str) -> str:
    return f"{{b{crc32(text.encode()) % BUCKETS}}}"


def _tag_of(name: str) -> str:
    # Only the first two letters count, and a race's games share those with its code.
    return _tag(name[:2].lower())


def _one_part(name: str) -> str:
    """An id from a request must not reach the keys that lie under another's."""
    return name.replace(":", ";")


def bucket(key: str) -> str:
    return key[: key.index("}") + 1]


def game(game_id: str) -> str:
    return f"{_tag_of(game_id)}:game:{_one_part(game_id)}"


@lru_cache(maxsize=16384)
def log(game_id: str) -> str:
    return f"{game(game_id)}:log"


def plan(game_id: str) -> str:
    return f"{game(game_id)}:plan"


def review(game_id: str) -> str:
    return f"{game(game_id)}:review"


def ghosts(game_id: str) -> str:
    return f"{game(game_id)}:ghosts"


def racing(game_id: str) -> str:
    return f"{game(game_id)}:racing"


def takers(game_id: str) -> str:
    return f"{game(game_id)}:takers"


def archive(game_id: str) -> str:
    return f"{_tag_of(game_id)}:archive"


def race(code: str) -> str:
    return f"{_tag_of(code)}:race:{_one_part(code)}"


def due(name: str) -> str:
    return f"{_tag_of(name)}:due"


def every_due() -> list[str]:
    return [f"{{b{number}}}:due" for number in range(BUCKETS)]


def watchers(channel: str) -> str:
    return f"{channel}:watchers"


def player(player_id: str) -> str:
    return f"{_tag_of(player_id)}:player:{_one_part(player_id)}"


def open_games(player_id: str) -> str:
    return f"{player(player_id)}:games"


def open_races(player_id: str) -> str:
    return f"{player(player_id)}:races"


def attempt(player_id: str, daily: Daily) -> str:
    return f"{player(player_id)}:attempt:{daily.challenge}:{daily.date}"


def duel(player_id: str, ghost: str) -> str:
    return f"{player(player_id)}:duel:{ghost}"


def history(player_id: str) -> str:
    return f"{player(player_id)}:history"


def career(player_id: str) -> str:
    return f"{player(player_id)}:career"


def counted(player_id: str) -> str:
    return f"{player(player_id)}:counted"


def clubs(player_id: str) -> str:
    return f"{player(player_id)}:clubs"


def club(club_id: str) -> str:
    return f"{_tag_of(club_id)}:club:{club_id}"


def ladder(challenge: str) -> str:
    return f"{_tag(challenge)}:ladder:{challenge}"


def queue(challenge: str, for_bots: bool) -> str:
    return f"{_tag(challenge)}:queue:{challenge}:{'bots' if for_bots else 'people'}"


def spare_ghosts(challenge: str) -> str:
    return f"{_tag(challenge)}:ghosts:{challenge}"


def _daily(daily: Daily) -> str:
    name = f"{daily.challenge}:{daily.date}"
    return f"{_tag(name)}:daily:{name}"


def seed(daily: Daily) -> str:
    return f"{_daily(daily)}:seed"


def difficulty(daily: Daily) -> str:
    return f"{_daily(daily)}:difficulty"


def pool(challenge: str, grade: int) -> str:
    return f"{_tag(challenge)}:pool:{challenge}:{grade}"


def board(daily: Daily) -> str:
    return f"{_daily(daily)}:board"


def board_games(daily: Daily) -> str:
    return f"{_daily(daily)}:games"


def counter(kind: str, address: str, window: int) -> str:
    return f"{_tag(address)}:count:{kind}:{address}:{window}"
