"""All the services of one node, wired together."""

from samedeal.services.accounts import Accounts
from samedeal.services.advice import Advice
from samedeal.services.boards import Boards
from samedeal.services.bots import Bots
from samedeal.services.daily import Dailies
from samedeal.services.dealer import Dealer
from samedeal.services.dealing import Dealing
from samedeal.services.feeds.feed import Broadcast
from samedeal.services.feeds.hub import Hub
from samedeal.services.home import Home
from samedeal.services.live import Live
from samedeal.services.play import Play
from samedeal.services.quotas import Quotas
from samedeal.services.races import Races
from samedeal.services.referee import Referee
from samedeal.services.settling import Settling
from samedeal.services.solver_pool import SolverPool
from samedeal.services.sweeping import Sweeping
from samedeal.services.viewing import Viewing
from samedeal.settings import Settings
from samedeal.store.clock import Clock
from samedeal.store.store import Store


class Services:
    def __init__(self, store: Store, clock: Clock, settings: Settings, broadcast: Broadcast) -> None:
        self.store = store
        self.clock = clock
        self.settings = settings
        self.accounts = Accounts(self)
        self.solver = SolverPool(settings.solver_workers, settings.solver_queue)
        self.dealer = Dealer(self, self.solver)
        self.boards = Boards(self.dealer)
        self.quotas = Quotas(self)
        self.referee = Referee(self)
        self.viewing = Viewing(self)
        self.settling = Settling(self.referee)
        self.live = Live(self.viewing)
        dealing = Dealing(self.viewing, self.dealer)
        self.play = Play(dealing, self.settling, self.live)
        self.races = Races(self.referee, dealing, self.play)
        self.dailies = Dailies(self.play, self.races, self.dealer)
        self.advice = Advice(self.play, self.viewing, self.solver)
        self.sweeping = Sweeping(self.referee, self.settling, Bots(self.play, self.advice))
        self.home = Home(self.viewing, self.races)
        self.hub = Hub(self.viewing, self.referee, broadcast)
