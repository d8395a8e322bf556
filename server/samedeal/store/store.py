"""All the parts of the store, on one Redis."""

from samedeal.store.appender import Appender
from samedeal.store.boards import Boards
from samedeal.store.careers import Careers
from samedeal.store.channels import Channels
from samedeal.store.clubs import Clubs
from samedeal.store.counters import Counters
from samedeal.store.credentials import Credentials
from samedeal.store.dailies import Dailies
from samedeal.store.database import Database
from samedeal.store.desk import Desk
from samedeal.store.due import Due
from samedeal.store.duels import Duels
from samedeal.store.games import Games
from samedeal.store.histories import Histories
from samedeal.store.ladders import Ladders
from samedeal.store.live import LiveSets
from samedeal.store.notes import Notes
from samedeal.store.players import Players
from samedeal.store.pool import DealPool
from samedeal.store.queues import Queues
from samedeal.store.races import Races
from samedeal.store.retention import Retention


class Store:
    def __init__(self, url: str, node: str, retention: Retention, cached_games: int, replicas: int) -> None:
        self.database = database = Database(url)
        self.channels = Channels(database, node)
        self._appender = Appender(database, self.channels.own_notice, replicas)
        self.games = Games(database, self._appender, self.channels, retention, cached_games)
        self.races = Races(database, retention, node)
        self.players = Players(database, retention)
        self.credentials = Credentials(database, retention)
        self.careers = Careers(database, retention)
        self.histories = Histories(database)
        self.ladders = Ladders(database)
        self.queues = Queues(database)
        self.clubs = Clubs(database)
        self.duels = Duels(database, retention)
        self.desk = Desk(database)
        self.dailies = Dailies(database)
        self.boards = Boards(database)
        self.live = LiveSets(database)
        self.pool = DealPool(database, node)
        self.notes = Notes(database)
        self.due = Due(database)
        self.counters = Counters(database)

    async def close(self) -> None:
        await self._appender.close()
        await self.database.close()
