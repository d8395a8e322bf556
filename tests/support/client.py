"""A player on a real socket."""

import asyncio
import itertools
import json

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from samedeal.model.log import is_move

PATIENCE_S = 20


async def eventually(condition, seconds=PATIENCE_S):
    """Waits for `condition`, which may be async, and returns its value."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if asyncio.iscoroutine(value):
                value = await value
            if value:
                return value
            await asyncio.sleep(0.01)


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.types_sent = set()
        self.pushes = []
        self._ids = itertools.count(1)
        self._waiting = {}
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, **options):
        return cls(await connect(url, proxy=None, max_size=None, **options))

    async def hello(self, **fields):
        welcome = await self.ask("hello", protocol=1, **fields)
        self.id, self.name, self.token = welcome["player"]["id"], welcome["player"]["name"], welcome["token"]
        return self

    async def close(self):
        await self.socket.close()
        await self._reader

    async def send(self, type, **fields):
        """The direct answer, whether it is an error or not."""
        request_id = next(self._ids)
        self.types_sent.add(type)
        await self.socket.send(json.dumps({"type": type, "id": request_id, **fields}))
        answer = self._waiting[request_id] = asyncio.get_running_loop().create_future()
        async with asyncio.timeout(PATIENCE_S):
            return await answer

    async def ask(self, type, **fields):
        answer = await self.send(type, **fields)
        assert answer["type"] != "error", answer
        return answer

    async def refused(self, type, **fields):
        answer = await self.send(type, **fields)
        assert answer["type"] == "error", answer
        return answer["reason"]

    async def pushed(self, type, where=lambda message: True, **fields):
        """Takes the first push that matches, waiting for one if need be."""

        def match():
            fitting = (m for m in self.pushes if m["type"] == type and fields.items() <= m.items())
            return next((message for message in fitting if where(message)), None)

        message = await eventually(match)
        self.pushes.remove(message)
        return message

    async def play(self, seed="family night", **rules):
        return await self.ask("play", rules={"game": "klondike", **rules}, deal={"seed": seed})

    async def do(self, game, events):
        for event in events.split():
            game = await self.ask(**request_for(game, event))
        return game

    async def reach(self, game, line, home):
        """Follows `line` until that many cards are home, and ends the game there."""
        for move in line.split()[game["seq"] :]:
            if game["home"] < home:
                game = await self.do(game, move)
        return await self.do(game, "resign") if game["status"] == "playing" else game

    async def board(self, challenge, **fields):
        board = await self.ask("leaderboard", challenge=challenge, **fields)
        return [(entry["rank"], entry["player"]["name"], entry["home"]) for entry in board["entries"]]

    async def _read(self):
        try:
            while True:
                message = json.loads(await self.socket.recv())
                self.received.append(message)
                waiting = self._waiting.pop(message.get("re"), None)
                if waiting is None:
                    self.pushes.append(message)
                elif not waiting.done():
                    waiting.set_result(message)
        except ConnectionClosed as closed:
            for waiting in self._waiting.values():
                if not waiting.done():
                    waiting.set_exception(closed)


def request_for(game, event):
    kind = {"type": "move", "move": event} if is_move(event) else {"type": event}
    return {**kind, "game": game["game"], "seq": game["seq"]}
