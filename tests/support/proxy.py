"""A TCP proxy on loopback that can be slow, go silent, or swallow a reply."""

import asyncio
from contextlib import suppress


class Proxy:
    def __init__(self, target_port, round_trip_s=0.0):
        self.target_port = target_port
        self.round_trip_s = round_trip_s
        self.cut_reply_to = None
        """Bytes. The next request that holds them gets through, and its connection is cut at the reply."""
        self.on_reply = lambda data: None
        self.flowing = asyncio.Event()
        self.flowing.set()
        self.bytes_down = 0
        self.paths = []
        """Of the HTTP requests that it has carried."""
        self._silenced = set()
        self._writers = set()
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def go_silent(self):
        """The open connections stay open and carry nothing, as after a change of network."""
        self._silenced |= self._writers

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, client_reader, client_writer):
        self._tasks.add(asyncio.current_task())
        with suppress(OSError, asyncio.CancelledError):
            server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
            self._writers |= {client_writer, server_writer}
            doomed = False

            def up(data):
                nonlocal doomed
                if data.startswith(b"GET /"):
                    self.paths.append(data.split()[1].decode())
                if self.cut_reply_to and self.cut_reply_to in data:
                    self.cut_reply_to, doomed = None, True
                return True

            def down(data):
                self.bytes_down += len(data)
                self.on_reply(data)
                return not doomed

            await asyncio.gather(
                self._pipe(client_reader, server_writer, up), self._pipe(server_reader, client_writer, down)
            )
        client_writer.close()

    async def _pipe(self, reader, writer, passes):
        loop, in_transit = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while data := await arrival():
                if writer not in self._silenced and not writer.is_closing():
                    writer.write(data)
            if writer not in self._silenced:
                writer.close()

        async def arrival():
            due, data = await in_transit.get()
            await asyncio.sleep(max(0, due - loop.time()))
            await self.flowing.wait()
            return data

        async def collect():
            with suppress(OSError):
                while (data := await reader.read(65536)) and passes(data):
                    in_transit.put_nowait((loop.time() + self.round_trip_s / 2, data))
            in_transit.put_nowait((0, b""))

        await asyncio.gather(collect(), deliver())
