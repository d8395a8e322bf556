"""Answers about a game in play."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import GameStatus, Message, Result, RulesInForce
from samedeal_protocol.fields import ChallengeName, GameKind

Piles = dict[str, tuple[str, ...]]


class Gone(Message):
    """A game that the socket was following has been deleted."""

    type: Literal["gone"]
    game: str


class Task(TypedDict):
    """Turn up, send home or clear `count` cards within `moves` moves, without the stock."""

    aim: Literal["turn", "home", "clear"]
    count: int
    moves: int


class Game(Message):
    """A table, or with `piles` null only its progress."""

    type: Literal["game"]
    game: str
    kind: GameKind
    seq: int
    status: GameStatus
    rules: RulesInForce
    piles: Piles | None
    legal: list[str]
    home: int
    goal: int
    """The `home` of a win."""
    progress: int
    """From 0 to 100, which is a win. It is worked out from seen cards only, and decides no place."""
    moves: int
    elapsed_ms: int
    refunded_ms: int
    """What a slow line has been given back. `elapsed_ms` leaves that out."""
    score: NotRequired[int]
    stuck: NotRequired[bool]
    can_undo: NotRequired[bool]
    undoable: NotRequired[int]
    """How many moves in a row can be undone."""
    seen_stock: NotRequired[tuple[str, ...]]
    """The stock as `piles` has it, but with the cards that have been seen before."""
    effects: NotRequired[dict[str, list[str]]]
    """For each legal move that does more than it says: what it does, as moves from pile to pile."""
    follow_ups: NotRequired[dict[str, list[str]]]
    """For a move of a card in sight: those that are sure to be legal next, if their card is still there."""
    safe_run: NotRequired[list[str]]
    """Safe moves in a row, up to the first new card. It is left out just after a card is taken back."""
    can_finish: NotRequired[bool]
    task: NotRequired[Task]
    """A puzzle's. It has the next two as well."""
    to_go: NotRequired[int]
    """How many of the task's cards are left."""
    out_of_play: NotRequired[dict[str, int]]
    """How many cards of each pile, from its bottom, were out of sight as the puzzle began."""
    solution: NotRequired[list[str]]
    """Once a puzzle has ended."""
    safe: NotRequired[list[str]]
    stock_pass: NotRequired[int]
    paused: NotRequired[bool]
    outage_ms: NotRequired[int]
    """How long the server could take no move. `elapsed_ms` leaves that out."""
    from_deal: NotRequired[bool]
    """It is practice or a duel, but its clock does not wait for the first move."""
    opening: NotRequired[int]
    result: NotRequired[Result]
    seed: NotRequired[str]
    sequences: NotRequired[dict[str, str]]
    owner: str
    name: NotRequired[str]
    race: NotRequired[str]
    numbered: NotRequired[str]
    """Such as `microsoft 617`, wherever a seed would be shown."""
    event: NotRequired[str]
    round: NotRequired[int]
    ghost: NotRequired[str]
    challenge: NotRequired[ChallengeName]
    date: NotRequired[str]
    ranked: NotRequired[bool]
    closes_at: NotRequired[int]
    """When a daily's attempt ends by itself."""
    timed_out: NotRequired[bool]
    makes_up: NotRequired[str]
    """The date of the daily that this game makes up."""
    retries: NotRequired[str]
    """The date of the daily whose attempt this game has gone back into."""
    shows_score: NotRequired[bool]
    """Its player chose a scoring."""
    archived: NotRequired[bool]
    hinted: NotRequired[bool]
    winnable: NotRequired[bool]
    difficulty: NotRequired[int]
