"""The pace check of model/pace.py, as this server has set it."""

from samedeal.model import pace
from samedeal.model.game import Game
from samedeal.settings import Settings


class PaceCheck:
    def __init__(self, settings: Settings) -> None:
        self._least_move_ms = 0 if settings.no_rate_limits else settings.least_move_ms

    def is_too_fast(self, game: Game) -> bool:
        return self._least_move_ms > 0 and pace.is_too_fast(game, self._least_move_ms)
