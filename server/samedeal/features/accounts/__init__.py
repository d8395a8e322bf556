"""Guests and their devices: the hello, names, recovery, and a player's say over their data."""

from samedeal.core.feature import Feature, Job
from samedeal.core.pages import Page
from samedeal.features.accounts.export import DataExport
from samedeal.features.accounts.hello import Greeter
from samedeal.features.accounts.invites import Invites
from samedeal.features.accounts.passkeys import Passkeys
from samedeal.features.accounts.revocations import Revocations
from samedeal.features.accounts.service import Accounts

_TITLE = "Your solitaire player"


def feature(
    greeter: Greeter,
    accounts: Accounts,
    passkeys: Passkeys,
    export: DataExport,
    invites: Invites,
    revocations: Revocations,
) -> Feature:
    return Feature(
        handlers=[greeter, accounts, passkeys, export],
        pages=[
            Page("account", "/account", _TITLE),
            Page("invited", "/invite/{id}", "{site}: daily solitaire and races"),
            Page("recover", "/recover", _TITLE),
            Page("deviceLink", "/link/{id}", _TITLE, has_qr=True),
        ],
        jobs=[Job(revocations.check, every_s=0.25)],
        link_holders=invites.holders,
        on_socket_closed=revocations.unwatch,
        # Each node then decides, since `samedeal admin` may not know that the site is private.
        on_player_banned=revocations.announce,
        on_player_changed=accounts.announce_change,
        on_player_exported=accounts.export,
        after_player_erased=revocations.announce,
    )
