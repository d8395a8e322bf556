"""Dealing a game, and making moves in it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Unpack

from samedeal.games import GAMES
from samedeal.model import game as model
from samedeal.model.chosen_deals import chosen_deal, rules_for
from samedeal.model.header import Header
from samedeal.model.ids import new_seed
from samedeal.rules.position import Move
from samedeal_protocol.boards import read_text
from samedeal_protocol.errors import InvalidValue, Refusal
from samedeal_protocol.fields import lower_case
from samedeal_protocol.game_options import EveryOption
from samedeal_protocol.games import GameName
from samedeal_protocol.notation import read_move
from samedeal_protocol.options import game_of_layout
from samedeal_protocol.parsing import read_deal


@dataclass(frozen=True, repr=False)
class Game:
    """A deal and the moves made in it. It never changes: `move` returns another game.

    Get one from `deal`. Print it to see the table.
    """

    _state: model.Game
    moves: tuple[Move, ...] = ()
    """The moves made so far."""

    @property
    def rules(self) -> dict[str, str | int | bool | None]:
        """The game's name and its options, as the protocol has them."""
        return dict(self._state.header.rules.options)

    @property
    def seed(self) -> str | None:
        """None for a deal that was given by its number or its cards."""
        return self._state.header.deal.seed

    @property
    def piles(self) -> dict[str, tuple[str, ...]]:
        """What a player sees: each pile with its top card last, and `??` for a card that is face down."""
        return self._state.header.rules.visible(self._state.position)

    @property
    def legal(self) -> list[Move]:
        """Every move that can be made now, such as `w-t3`, or `t3-t5x2` for a run of two."""
        return [] if self.won else self._state.header.rules.legal(self._state.position)

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return self._state.position.home

    @property
    def score(self) -> int:
        """By the game's `scoring`."""
        return self._state.header.rules.score(self._state.position, 0)

    @property
    def won(self) -> bool:
        """Whether the game has reached its goal."""
        return self._state.status == "won"

    def move(self, *moves: str) -> Game:
        """The game after these moves. An illegal one raises a `Refusal` that names the rule."""
        state, made = self._state, []
        for typed in moves:
            try:
                move = read_move(typed)
            except InvalidValue as fault:
                raise Refusal.of(fault.reason, **fault.params) from None
            if refusal := state.refusal(state.seq, move):
                raise refusal
            state = state.after(move, 0)
            made.append(move)
        return Game(state, (*self.moves, *made))

    def __repr__(self) -> str:
        dealt = self._state.header.deal
        name = f"seed {dealt.seed!r}" if dealt.seed else dealt.numbered or "from its cards"
        return f"<Game: {self.rules['game']}, {name}, {len(self.moves)} moves, {self.home} cards home>"

    def __str__(self) -> str:
        return "\n".join(f"{name:>2}: {' '.join(cards)}".rstrip() for name, cards in self.piles.items())


def deal(
    game: GameName | None = None,
    *,
    seed: str | int | None = None,
    microsoft: int | str | None = None,
    pysol: int | str | None = None,
    text: str | None = None,
    **options: Unpack[EveryOption],
) -> Game:
    """Deals a game: by a `seed`, by its `microsoft` or `pysol` number, from board `text`, or else at random.

    Without `game` it is the one that the text or a Microsoft number implies, and otherwise the first.
    docs/notation.md has each game's `options`.
    """
    try:
        layout = None if text is None else read_text(text, lower_case(game))
    except InvalidValue as fault:
        raise Refusal.of(fault.reason, **fault.params) from None
    fitting = (name for name, one in GAMES.items() if microsoft is None or "microsoft" in one.numberings)
    implied = game_of_layout(layout) if layout else next(fitting)
    choice = {"seed": seed, "microsoft": microsoft, "pysol": pysol, "layout": layout}
    if all(given is None for given in choice.values()):
        choice["seed"] = new_seed()
    in_force, chosen = read_deal({"game": game or implied, **options}, choice)
    rules = rules_for(in_force, default_undo="free", field="")
    dealt = chosen_deal(rules, chosen)
    assert dealt is not None
    return Game(model.Game.dealt(Header("", "", rules, dealt, dealt_at=0)))
