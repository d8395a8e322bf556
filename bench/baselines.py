"""The bare `websockets` servers that samedeal is compared with, on the same event loop and options."""

import asyncio
import sys
from contextlib import suppress

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

listeners: set[ServerConnection] = set()


async def echo(connection: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        async for message in connection:
            await connection.send(message)


async def relay(connection: ServerConnection) -> None:
    listeners.add(connection)
    with suppress(ConnectionClosed):
        async for message in connection:
            broadcast(listeners, message)
    listeners.remove(connection)


async def main(kind: str) -> None:
    async with serve({"echo": echo, "relay": relay}[kind], "127.0.0.1", 0, compression=None) as server:
        print(f"http://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        runner.run(main(sys.argv[1]))
