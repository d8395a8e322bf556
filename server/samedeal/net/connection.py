"""A socket whose reading counts against its sender's share, since even a ping frame costs time.

It also times its line, with pings that every client answers by itself.
"""

import asyncio
import os
import struct
import time
from collections.abc import Awaitable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.typing import DataLike

from samedeal.model.lag import Line
from samedeal.shares import Share, metered

_PING = struct.Struct("!q4s")
_SLICE_BYTES = 2048
_READ_S = 20e-6  # about what the event loop and the kernel spend on each read
_FIRST_PINGS_AFTER_S = (0, 1, 1, 2)  # From then on, those of the keepalive serve.


class MeteredConnection(ServerConnection):
    shares: tuple[Share, ...] = ()
    _parser: asyncio.Task[None] | None = None
    line: Line | None = None

    async def measure_line(self) -> None:
        """A page is still loading at first, which slows a ping, so there are several."""
        with suppress(ConnectionClosed):
            for pause_s in _FIRST_PINGS_AFTER_S:
                await asyncio.sleep(pause_s)
                await self.ping()

    async def ping(self, data: DataLike | None = None) -> Awaitable[float]:
        """It carries its time, by the clock that the line is measured on."""
        return await super().ping(_PING.pack(self.line.now(), os.urandom(4)) if self.line else data)

    def acknowledge_pings(self, data: bytes) -> None:
        if self.line and data in self.pending_pings and len(data) == _PING.size:
            self.line.note_round_trip(self.line.now() - _PING.unpack(data)[0])
        super().acknowledge_pings(data)

    def charge_to(self, *shares: Share) -> None:
        self.shares = shares
        self.recv_messages.resume = self._resume_reading

    def data_received(self, data: bytes) -> None:
        shares = self.shares
        if not shares:
            super().data_received(data)
        elif len(data) > _SLICE_BYTES or any(share.balance_s < 0 for share in shares):
            self.transport.pause_reading()
            self._parser = self.loop.create_task(metered(self._parse_in_slices(data), *shares))
        else:
            began = time.thread_time()
            super().data_received(data)
            spent = time.thread_time() - began + _READ_S
            for share in shares:
                share.balance_s -= spent

    def connection_lost(self, exc: Exception | None) -> None:
        if self._parser:
            self._parser.cancel()
        super().connection_lost(exc)

    async def _parse_in_slices(self, data: bytes) -> None:
        for start in range(0, len(data), _SLICE_BYTES):
            await asyncio.sleep(0)
            super().data_received(data[start : start + _SLICE_BYTES])
        self._parser = None
        self._resume_reading()

    def _resume_reading(self) -> None:
        if not (self._parser or self.recv_messages.paused):
            self.transport.resume_reading()
