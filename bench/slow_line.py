"""A line of 1.6 Mbit/s with a round trip of its own, on loopback."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

BYTES_A_SECOND = 1_600_000 / 8
_PACKET = 1400


class SlowLine:
    """A proxy whose connections share one line. Each costs a round trip to open, as TCP's handshake does."""

    def __init__(self, target_port: int, round_trip_s: float, jitter: float = 0) -> None:
        """Each way's delay varies evenly by up to the share `jitter`, and packets keep their order."""
        self._round_trip_s, self._jitter, self._chance = round_trip_s, jitter, random.Random(1)
        self.requests = self.bytes_down = 0
        self._target_port = target_port
        self._free_at = {"up": 0.0, "down": 0.0}

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[int]:
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            server.close()

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(self._round_trip_s)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target_port)
            await asyncio.gather(
                self._carry("up", reader, to_server), self._carry("down", from_server, writer)
            )

    async def _carry(self, way: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        in_transit: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        now: Callable[[], float] = asyncio.get_running_loop().time

        async def deliver() -> None:
            while (packet := await in_transit.get())[1]:
                await asyncio.sleep(packet[0] - now())
                if not writer.is_closing():
                    writer.write(packet[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(_PACKET):
                self.requests += way == "up" and data.startswith(b"GET /")
                self.bytes_down += len(data) if way == "down" else 0
                self._free_at[way] = max(now(), self._free_at[way]) + len(data) / BYTES_A_SECOND
                delay_s = self._round_trip_s / 2 * (1 + self._chance.uniform(-self._jitter, self._jitter))
                in_transit.put_nowait((self._free_at[way] + delay_s, data))
        in_transit.put_nowait((0, b""))
        await delivering
