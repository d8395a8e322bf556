"""The greeting, and a player's own account."""

import samedeal_protocol
from samedeal.net.caller import Caller
from samedeal.net.handlers.registry import handles
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


@handles(requests.Hello)
async def hello(caller: Caller, request: requests.Hello) -> answers.Welcome:
    services, token = caller.services, None if request.token is None else request.token.strip()
    if request.protocol != samedeal_protocol.VERSION:
        raise Refusal("unsupported_protocol", f"This server speaks protocol {samedeal_protocol.VERSION}.")
    if caller.player and token != caller.token:
        raise Refusal("not_allowed", "This socket already has a player. Open another for a second one.")
    if token is None and request.cookie and await services.store.credentials.accepts(caller.cookie or ""):
        token = caller.cookie
    if token is None:
        await services.quotas.spend_new_player(caller.address)
        token = await services.accounts.create(request.name)
    player = await caller.greet(token, request.name, request.bot)
    return {
        "type": "welcome",
        "player": player,
        "token": token,
        "now": services.clock.now(),
        "release": caller.release,
        "public_url": services.settings.public_url,
    }


@handles(requests.Ping)
async def ping(caller: Caller, request: requests.Ping) -> answers.Pong:
    return {"type": "pong", "now": caller.services.clock.now()}


@handles(requests.Rename, cost=10)
async def rename(caller: Caller, request: requests.Rename) -> answers.Renamed:
    return {"type": "player", "player": await caller.services.accounts.rename(caller.player, request.name)}


@handles(requests.Account, cost=5)
async def account(caller: Caller, request: requests.Account) -> answers.Account:
    return await caller.services.accounts.overview(caller.token, request.unlisted)


@handles(requests.NewCode, cost=20)
async def new_code(caller: Caller, request: requests.NewCode) -> answers.Secret:
    accounts = caller.services.accounts
    if request.type == "device_link":
        return await accounts.device_link(caller.player)
    return await accounts.recovery_code(caller.token)


@handles(requests.SignIn, cost=20)
async def sign_in(caller: Caller, request: requests.SignIn) -> answers.SignedIn:
    return await caller.services.accounts.sign_in(request.code, request.preview)


@handles(requests.SignOutOthers, cost=20)
async def sign_out_others(caller: Caller, request: requests.SignOutOthers) -> answers.Account:
    return await caller.services.accounts.sign_out_others(caller.token)


@handles(requests.MyData, cost=20)
async def my_data(caller: Caller, request: requests.MyData) -> answers.MyData:
    return await caller.services.privacy.download(caller.token, request.after)


@handles(requests.DeleteAccount, cost=20)
async def delete_account(caller: Caller, request: requests.DeleteAccount) -> answers.Ok:
    await caller.services.privacy.delete(caller.player, request.player)
    return {"type": "ok"}


@handles(requests.Report, cost=20)
async def report(caller: Caller, request: requests.Report) -> answers.Ok:
    await caller.services.quotas.spend_report(caller.address)
    await caller.services.moderation.report(caller.player, request.player)
    return {"type": "ok"}
