"""Many reminders that are due at once, sent to a push service on loopback that takes whatever it is given."""

import asyncio
import datetime
import os
import re
import ssl
import tempfile
import time
from base64 import urlsafe_b64encode
from contextlib import suppress

import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from sqlalchemy import update

from bench.bystander import idle, timing
from bench.rig import Figure, Target, behind, samedeal, sockets
from samedeal.features.reminders.store import SUBSCRIBERS

PLAYERS, _AT_ONCE, _LONGEST_S = 10_000, 50, 300


async def _subscribe(target: Target, host: str) -> None:
    point = ec.generate_private_key(ec.SECP256R1()).public_key()
    public = point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": urlsafe_b64encode(public).decode(), "auth": urlsafe_b64encode(os.urandom(16)).decode()}
    at_noon = f"Etc/GMT{datetime.datetime.now(datetime.UTC).hour - 12:+}"
    for _ in range(PLAYERS // _AT_ONCE):
        async with sockets(target, _AT_ONCE) as some:
            subscriptions = ({"endpoint": f"https://{host}/{one.id}", "keys": keys} for one in some)
            await asyncio.gather(
                *(
                    one.ask(type="push_subscribe", subscription=subscription, time_zone=at_noon)
                    for one, subscription in zip(some, subscriptions, strict=True)
                )
            )


async def reminders() -> list[Figure]:
    paths: list[bytes] = []
    answer_s = 0.1  # As if it were across a continent.

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, asyncio.CancelledError, ConnectionError):
            while head := await reader.readuntil(b"\r\n\r\n"):
                await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))
                paths.append(head.split()[1])
                await asyncio.sleep(answer_s)
                writer.write(b"HTTP/1.1 201 Created\r\nContent-Length: 0\r\n\r\n")

    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    service = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=context)
    host = f"127.0.0.1:{service.sockets[0].getsockname()[1]}"
    with tempfile.NamedTemporaryFile() as trusted:
        authority.cert_pem.write_to_path(trusted.name)
        with samedeal(SAMEDEAL_PUSH_HOSTS=host, SSL_CERT_FILE=trusted.name, NO_PROXY="127.0.0.1") as target:
            await _subscribe(target, host)
            calm = await idle(target)
            async with behind(target) as node:
                await node.core.database.execute(update(SUBSCRIBERS).values(remind_at=node.clock.now()))
                began = time.monotonic()
            async with timing(target) as moves:
                while len(paths) < PLAYERS and time.monotonic() - began < _LONGEST_S:
                    await asyncio.sleep(0.2)
                seconds = time.monotonic() - began
    service.close()
    return [
        Figure(
            f"{PLAYERS:,} reminders that are due at once",
            f"{len(set(paths)):,} went in {seconds:.0f} s, {len(paths) - len(set(paths))} twice",
            f"{_LONGEST_S} s",
            len(paths) == len(set(paths)) == PLAYERS,
        ),
        Figure("Another's moves meanwhile", f"{moves} (idle: {calm})", "50 ms", moves.p99 < 50),
    ]
