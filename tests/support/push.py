"""A browser's push service, over HTTPS on loopback. It checks what RFC 8030, 8291 and 8292 ask for."""

import json
import os
import re
import time

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from jwt.utils import base64url_decode, base64url_encode

from tests.support.https import MockHandler, MockService


class Device:
    def __init__(self, endpoint, site_key):
        self.endpoint, self.site_key = endpoint, site_key
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": base64url_encode(public).decode(), "auth": base64url_encode(self.secret).decode()}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.messages = []

    @property
    def got(self):
        return [(message["body"], message["path"]) for message in self.messages]


class PushService(MockService):
    request_queue_size = 128

    def __init__(self, certificate):
        super().__init__(certificate, _Handler)
        self.devices, self.faults = {}, []

    def device(self, site_key):
        path = f"/push/{len(self.devices)}"
        self.devices[path] = Device(f"https://{self.host}{path}", site_key)
        return self.devices[path]

    async def subscribe(self, player, time_zone="UTC"):
        device = self.device((await player.ask("push_key"))["key"])
        await player.ask("push_subscribe", subscription=device.subscription, time_zone=time_zone)
        return device

    def take(self, device, headers, body):
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", headers["Authorization"]).groups()
        assert key == device.site_key
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64url_decode(key))
        claims = jwt.decode(token, signer, ["ES256"], audience=f"https://{self.host}")
        assert claims["exp"] <= time.time() + 24 * 3600
        assert claims["sub"].startswith(("mailto:", "https:"))
        assert (headers["Content-Encoding"], int(headers["TTL"]) > 0) == ("aes128gcm", True)
        assert len(body) <= 4096
        device.messages.append(
            json.loads(http_ece.decrypt(body, private_key=device.key, auth_secret=device.secret))
        )


class _Handler(MockHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body, service = self.rfile.read(int(self.headers["Content-Length"])), self.server
        service.calls += 1
        if service.failures:
            return self._answer(*service.failures.pop(0))
        try:
            service.take(service.devices[self.path], self.headers, body)
        except Exception as fault:
            service.faults.append(fault)
            return self._answer(400)
        return self._answer(201)
