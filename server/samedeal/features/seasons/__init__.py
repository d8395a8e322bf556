"""One table over all the dailies, for the site and for each club; a club's day, and its reactions."""

from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.core.sheets import sheet_downloads
from samedeal.features.seasons.days import DailyPoints
from samedeal.features.seasons.reactions import Reactions
from samedeal.features.seasons.service import Seasons
from samedeal.features.seasons.tables import Tables


def feature(seasons: Seasons, reactions: Reactions, points: DailyPoints, tables: Tables) -> Feature:
    return Feature(
        handlers=[seasons, reactions],
        pages=[
            Page("week", "/week/{challenge?}/{date?}", "This week at solitaire"),
            Page("month", "/month/{date?}", "This month at solitaire"),
        ],
        downloads=sheet_downloads("/club/{id}/season/{id}/{date?}/table", seasons.spreadsheet),
        on_node_stopped=tables.close,
        on_game_closed=points.note_late_result,
        on_player_exported=reactions.export,
        on_player_erased=points.forget,
    )
