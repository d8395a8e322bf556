"""Passkeys. One that checks out earns a device link, so signing in goes on as it does with any code."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import orjson
import webauthn
from sqlalchemy import select, update
from webauthn.helpers import base64url_to_bytes, bytes_to_base64url, parse_client_data_json, structs
from webauthn.helpers.exceptions import WebAuthnException

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.accounts.credentials import LINK_LASTS_MS, PASSKEYS, CredentialStore
from samedeal.features.accounts.service import Accounts
from samedeal.settings import Settings
from samedeal.store.database import Database
from samedeal.store.redis_client import Redis
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal

_PROMPT_LASTS_MS = 300_000
"""Long enough to fetch a phone and scan a QR code."""
_CHALLENGE_LASTS_MS = _PROMPT_LASTS_MS + 60_000


def _challenge_key(challenge: bytes) -> str:
    return f"{{passkeys}}:challenge:{challenge.hex()}"


class Passkeys(Service):
    accounts: Accounts
    credentials: CredentialStore
    players: PlayerStore
    database: Database
    redis: Redis
    clock: Clock
    settings: Settings

    @handles(cost=20)
    async def passkey_begin(self, caller: Caller, request: requests.PasskeyBegin) -> answers.PasskeyOptions:
        begin = self._options_to_add if request.purpose == "add" else self._options_to_sign_in
        options = webauthn.options_to_json(await begin(caller))
        return {"type": "passkey_options", "options": orjson.loads(options)}

    @handles(cost=20)
    async def passkey_add(self, caller: Caller, request: requests.PasskeyAdd) -> answers.Account:
        await self._add(caller, request.credential)
        await self.accounts.announce_change(caller.player)
        return await self.accounts.overview(caller.token)

    async def _options_to_add(self, caller: Caller) -> structs.PublicKeyCredentialCreationOptions:
        if not caller.player:
            raise Refusal.of("hello_first")
        known = await self.credentials.passkeys(caller.token)
        return webauthn.generate_registration_options(
            rp_id=_site_of(caller),
            rp_name=self.settings.site_name,
            user_id=caller.player.encode(),
            user_name=(await self.players.account(caller.player)).name,
            challenge=await self._new_challenge(caller.player),
            timeout=_PROMPT_LASTS_MS,
            authenticator_selection=structs.AuthenticatorSelectionCriteria(
                resident_key=structs.ResidentKeyRequirement.REQUIRED
            ),
            exclude_credentials=[
                structs.PublicKeyCredentialDescriptor(base64url_to_bytes(one)) for one in known
            ],
        )

    async def _options_to_sign_in(self, caller: Caller) -> structs.PublicKeyCredentialRequestOptions:
        return webauthn.generate_authentication_options(
            rp_id=_site_of(caller), challenge=await self._new_challenge(""), timeout=_PROMPT_LASTS_MS
        )

    async def _add(self, caller: Caller, credential: dict[str, Any]) -> None:
        with _as_refusal():
            if credential["id"] in await self.credentials.passkeys(caller.token):
                return  # The first answer was lost.
            checked = webauthn.verify_registration_response(
                credential=credential,
                expected_challenge=await self._spend_challenge(credential, caller.player),
                expected_rp_id=_site_of(caller),
                expected_origin=caller.origin,
            )
        await self.players.keep(caller.player)
        passkey, key = bytes_to_base64url(checked.credential_id), checked.credential_public_key
        await self.credentials.add_passkey(
            caller.token, passkey, key, checked.sign_count, checked.credential_backed_up, self.clock.now()
        )

    @handles(cost=20, can_resend=False)
    async def passkey_sign_in(self, caller: Caller, request: requests.PasskeySignIn) -> answers.Secret:
        credential = request.credential
        query = select(PASSKEYS).filter_by(id=str(credential.get("id")))
        with _as_refusal():
            challenge = await self._spend_challenge(credential, "")
        found = await self.database.row(query)
        async with self.database.transaction(found.player if found else ""):
            if (known := await self.database.row(query)) is None:
                raise Refusal.of("unknown_passkey")
            with _as_refusal():
                checked = webauthn.verify_authentication_response(
                    credential=credential,
                    expected_challenge=challenge,
                    expected_rp_id=_site_of(caller),
                    expected_origin=caller.origin,
                    credential_public_key=known.public_key,
                    credential_current_sign_count=known.sign_count,
                )
            counting = (
                update(PASSKEYS)
                .filter_by(id=known.id)
                .values(sign_count=checked.new_sign_count, is_synced=checked.credential_backed_up)
            )
            await self.database.execute(counting)
            code = await self.credentials.link_by_passkey(known.player, known.id, self.clock.now())
        return {"type": "code", "code": code, "expires_in_ms": LINK_LASTS_MS}

    async def _new_challenge(self, player: str) -> bytes:
        challenge = secrets.token_bytes(32)
        await self.redis.call("SET", _challenge_key(challenge), player, "PX", _CHALLENGE_LASTS_MS)
        return challenge

    async def _spend_challenge(self, credential: dict[str, Any], player: str) -> bytes:
        signed = parse_client_data_json(base64url_to_bytes(credential["response"]["clientDataJSON"]))
        if await self.redis.call("GETDEL", _challenge_key(signed.challenge)) != player.encode():
            raise Refusal.of("passkey_failed")
        return signed.challenge


def _site_of(caller: Caller) -> str:
    """A passkey belongs to the host name that its browser has open."""
    with _as_refusal():
        if host := urlsplit(caller.origin).hostname:
            return host
    raise Refusal.of("no_passkeys_here")


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except (WebAuthnException, LookupError, TypeError, ValueError):
        raise Refusal.of("passkey_failed") from None
