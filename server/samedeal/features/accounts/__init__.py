"""Guests and their devices: the hello, names, recovery, and a player's say over their data."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Job
from samedeal.core.pages import Page
from samedeal.features.accounts.credentials import CredentialStore
from samedeal.features.accounts.export import DataExport
from samedeal.features.accounts.handlers import AccountHandlers
from samedeal.features.accounts.invites import Invites
from samedeal.features.accounts.passkeys import Passkeys
from samedeal.features.accounts.revocations import Revocations
from samedeal.features.accounts.service import Accounts

_TITLE = "Your solitaire player"


class AccountsFeature(Feature):
    def __init__(self, core: Core) -> None:
        self.credentials = credentials = CredentialStore(core.database, core.players)
        self.revocations = revocations = Revocations(
            credentials=credentials, channels=core.channels, is_private=core.settings.invite_only
        )
        self.service = accounts = Accounts(
            credentials=credentials,
            revocations=revocations,
            players=core.players,
            sockets=core.sockets,
            changes=core.player_changes,
            clock=core.clock,
            backup_days=core.settings.keep_backup_days,
        )
        self.export = DataExport(games=core.games, visibility=core.visibility, hooks=core.hooks)
        self.invites = Invites(
            database=core.database,
            players=core.players,
            quotas=core.quotas,
            hooks=core.hooks,
            clock=core.clock,
            settings=core.settings,
        )
        handlers = AccountHandlers(
            accounts=accounts,
            invites=self.invites,
            passkeys=Passkeys(
                credentials=credentials,
                players=core.players,
                database=core.database,
                redis=core.redis,
                clock=core.clock,
                settings=core.settings,
            ),
            revocations=revocations,
            export=self.export,
            erasure=core.erasure,
            quotas=core.quotas,
            hub=core.hub,
            hooks=core.hooks,
            clock=core.clock,
            settings=core.settings,
        )
        super().__init__(
            handlers=handlers,
            pages=[
                Page("account", "/account", _TITLE),
                Page("invited", "/invite/{id}", "{site}: daily solitaire and races"),
                Page("recover", "/recover", _TITLE),
                Page("deviceLink", "/link/{id}", _TITLE, has_qr=True),
            ],
            jobs=[Job(revocations.check, every_s=0.25)],
            link_holders=self.invites.holders,
            is_token=accounts.is_token,
            on_socket_closed=revocations.unwatch,
            # Each node then decides, since `samedeal admin` may not know that the site is private.
            on_player_banned=revocations.announce,
            on_player_changed=accounts.announce_change,
            on_player_exported=accounts.export,
            after_player_erased=revocations.announce,
        )
