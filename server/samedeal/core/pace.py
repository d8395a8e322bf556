"""The pace check of model/pace.py, as this server has set it."""

from samedeal.core.wiring import Service
from samedeal.model import pace
from samedeal.model.game import Game
from samedeal.settings import Settings


class PaceCheck(Service):
    settings: Settings

    def is_too_fast(self, game: Game) -> bool:
        least_move_ms = 0 if self.settings.no_rate_limits else self.settings.least_move_ms
        return least_move_ms > 0 and pace.is_too_fast(game, least_move_ms)
