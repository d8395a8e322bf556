"""A club's one table over all the dailies, its day at a glance, and its members' reactions."""

from samedeal.core.feature import Feature
from samedeal.core.sheets import sheet_downloads
from samedeal.features.seasons.reactions import Reactions
from samedeal.features.seasons.service import Seasons


def feature(seasons: Seasons, reactions: Reactions) -> Feature:
    return Feature(
        handlers=[seasons, reactions],
        downloads=sheet_downloads("/club/{id}/season/{id}/{date?}/table", seasons.spreadsheet),
        on_player_exported=reactions.export,
    )
