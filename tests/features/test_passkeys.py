"""What the server accepts from an authenticator. The page's part is in the browser's tests."""

import hashlib
import json
import secrets

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import bytes_to_base64url, encode_cbor

SITE = "cards.example.org"
ORIGIN = f"https://{SITE}"
OTHER_ORIGIN = "https://cards.example.net"
USER_IS_PRESENT, HAS_CREDENTIAL = 0x01, 0x40


class Authenticator:
    """Its counter stays at 0, as a synced passkey's does, so only the challenge can stop a replay."""

    def __init__(self):
        self._id, self._key = secrets.token_bytes(16), Ed25519PrivateKey.generate()

    def create(self, options, origin=ORIGIN):
        public_key = encode_cbor({1: 1, 3: -8, -1: 6, -2: self._key.public_key().public_bytes_raw()})
        attested = bytes(16) + len(self._id).to_bytes(2) + self._id + public_key
        data = self._data(USER_IS_PRESENT | HAS_CREDENTIAL) + attested
        return self._credential(
            clientDataJSON=self._client_data("webauthn.create", options, origin),
            attestationObject=encode_cbor({"fmt": "none", "attStmt": {}, "authData": data}),
        )

    def get(self, options, origin=ORIGIN):
        client, data = self._client_data("webauthn.get", options, origin), self._data(USER_IS_PRESENT)
        signature = self._key.sign(data + hashlib.sha256(client).digest())
        return self._credential(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _data(self, flags):
        return hashlib.sha256(SITE.encode()).digest() + bytes([flags]) + bytes(4)

    def _client_data(self, kind, options, origin):
        return json.dumps({"type": kind, "challenge": options["challenge"], "origin": origin}).encode()

    def _credential(self, **response):
        name = bytes_to_base64url(self._id)
        fields = {field: bytes_to_base64url(value) for field, value in response.items()}
        return {"id": name, "rawId": name, "type": "public-key", "response": fields}


async def browser(world):
    return await (await world.connect(origin=ORIGIN, additional_headers={"X-Forwarded-Host": SITE})).hello()


async def options(player, purpose):
    return (await player.ask("passkey_begin", purpose=purpose))["options"]


@pytest.fixture
async def owner(world):
    player = await browser(world)
    player.passkey = Authenticator()
    await player.ask("passkey_add", credential=player.passkey.create(await options(player, "add")))
    return player


async def test_a_signed_challenge_signs_in_once(world, owner):
    phone, thief = await browser(world), await browser(world)
    signed = owner.passkey.get(await options(phone, "sign_in"))
    code = (await phone.ask("passkey_sign_in", credential=signed))["code"]
    assert (await phone.ask("sign_in", code=code))["player"]["id"] == owner.id
    assert await thief.refused("passkey_sign_in", credential=signed) == "passkey_failed"


async def test_a_challenge_that_was_signed_for_another_origin_is_refused(world, owner):
    phone = await browser(world)
    signed = owner.passkey.get(await options(phone, "sign_in"), OTHER_ORIGIN)
    assert await phone.refused("passkey_sign_in", credential=signed) == "passkey_failed"
    made = Authenticator().create(await options(owner, "add"), OTHER_ORIGIN)
    assert await owner.refused("passkey_add", credential=made) == "passkey_failed"


async def test_a_challenge_adds_one_passkey_for_the_player_who_asked(world, owner):
    stranger = await browser(world)
    made = Authenticator().create(await options(owner, "add"))
    assert await stranger.refused("passkey_add", credential=made) == "passkey_failed"

    asked = await options(owner, "add")
    await owner.ask("passkey_add", credential=Authenticator().create(asked))
    assert await owner.refused("passkey_add", credential=Authenticator().create(asked)) == "passkey_failed"


@pytest.mark.parametrize(
    "credential", [{}, {"id": 1, "response": []}, {"id": "a", "response": {"clientDataJSON": "e30"}}]
)
async def test_a_malformed_passkey_is_refused(ada, credential):
    assert await ada.refused("passkey_begin", purpose="add") == "no_passkeys_here"
    for kind in ("passkey_add", "passkey_sign_in"):
        assert await ada.refused(kind, credential=credential) == "passkey_failed"
