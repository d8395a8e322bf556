"""All the services of one node, wired together."""

from samedeal.services.accounts import Accounts
from samedeal.services.advice import Advice
from samedeal.services.boards import Boards
from samedeal.services.bots import Bots
from samedeal.services.clubs import Clubs
from samedeal.services.crediting import Crediting
from samedeal.services.daily import Dailies
from samedeal.services.dealer import Dealer
from samedeal.services.dealing import Dealing
from samedeal.services.doorman import Doorman
from samedeal.services.duels import Duels
from samedeal.services.feeds.feed import Broadcast
from samedeal.services.feeds.hub import Hub
from samedeal.services.ghosts import Ghosts
from samedeal.services.home import Home
from samedeal.services.ladders import Ladders
from samedeal.services.listing import Listing
from samedeal.services.live import Live
from samedeal.services.matching import Matching
from samedeal.services.moderation import Moderation
from samedeal.services.play import Play
from samedeal.services.privacy import Privacy
from samedeal.services.profiles import Profiles
from samedeal.services.quotas import Quotas
from samedeal.services.races import Races
from samedeal.services.referee import Referee
from samedeal.services.settling import Settling
from samedeal.services.solver_pool import SolverPool
from samedeal.services.standings import Standings
from samedeal.services.sweeping import Sweeping
from samedeal.services.upgrading import Upgrading
from samedeal.services.viewing import Viewing
from samedeal.settings import Settings
from samedeal.store.clock import Clock
from samedeal.store.store import Store


class Services:
    def __init__(self, store: Store, clock: Clock, settings: Settings, broadcast: Broadcast) -> None:
        self.store = store
        self.clock = clock
        self.settings = settings
        self.quotas = Quotas(self)
        self.viewing = Viewing(self)
        self.solver = SolverPool(settings.solver_workers, settings.solver_queue)
        self.dealer = Dealer(self, self.solver)
        dealing = Dealing(self.viewing, self.dealer)

        listing = Listing(self)
        crediting = Crediting(listing)
        self.clubs = Clubs(self)
        self.ghosts = Ghosts(listing, self.clubs)
        self.referee = Referee(crediting)
        self.settling = Settling(self.referee, listing, crediting, self.ghosts)
        self.upgrading = Upgrading(crediting)

        self.hub = Hub(self.viewing, self.referee, broadcast)
        self.live = Live(self.viewing)
        self.play = Play(dealing, self.settling, self.live)
        self.races = Races(self.referee, dealing, self.play)
        self.matching = Matching(self.races, self.dealer, self.hub)
        self.dailies = Dailies(self.play, self.races, self.dealer)
        self.duels = Duels(self.ghosts, self.play, self.dailies)
        self.advice = Advice(self.play, self.viewing, self.solver)

        self.boards = Boards(self.dealer, self.clubs)
        self.standings = Standings(self.boards, self.clubs)
        self.ladders = Ladders(self)
        self.profiles = Profiles(self)
        self.home = Home(self.viewing, self.races, self.clubs, self.profiles)

        self.doorman = Doorman(self)
        self.accounts = Accounts(self.doorman, listing)
        self.privacy = Privacy(
            self.accounts, self.profiles, self.clubs, self.races, self.viewing, self.doorman
        )
        self.moderation = Moderation(self.accounts, listing, crediting)
        self.sweeping = Sweeping(self.referee, self.settling, Bots(self.play, self.advice), self.privacy)
