"""The greeting, and a player's own account."""

import samedeal_protocol
from samedeal.net.caller import Caller
from samedeal.net.handlers.registry import handles
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


@handles(requests.Hello)
async def hello(caller: Caller, request: requests.Hello) -> answers.Welcome:
    services, token = caller.services, request.token
    if request.protocol != samedeal_protocol.VERSION:
        raise Refusal("unsupported_protocol", f"This server speaks protocol {samedeal_protocol.VERSION}.")
    if caller.player and token != caller.token:
        raise Refusal("not_allowed", "This socket already has a player. Open another for a second one.")
    if token is None:
        await services.quotas.spend_new_player(caller.address)
        player, token = await services.accounts.create(request.name)
    else:
        player = await services.accounts.identify(token.strip(), request.name)
    caller.player = caller.outbox.player = player["id"]
    caller.token = token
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
