"""`samedeal` as a real process."""

import asyncio
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil

from samedeal.cli import main
from tests.support.client import Client
from tests.support.databases import for_command

SAMEDEAL = (sys.executable, "-m", "samedeal")
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["samedeal.cli", "samedeal.app.node", __name__])


def fetch(url, method="GET", context=None, body=None, **headers):
    request = urllib.request.Request(
        url, body, method=method, headers={k.replace("_", "-"): v for k, v in headers.items()}
    )
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
    )
    try:
        response = opener.open(request, timeout=20)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read()


async def get(url, method="GET", **headers):
    return await asyncio.to_thread(fetch, url, method, **headers)


async def metric(port, name):
    try:
        page = (await get(f"http://127.0.0.1:{port}/metrics"))[2].decode()
    except OSError:
        return None
    return float(re.search(rf"(?m)^{re.escape(name)} (\S+)", page)[1])


def run_samedeal(*arguments, **variables):
    """In a process forked from one that has done the imports, which take most of a command's time."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        process = _FORKS.Process(
            target=_command,
            args=(list(map(str, arguments)), os.environ | for_command(arguments) | variables, outputs),
        )
        process.start()
        process.join(90)
        process.kill()
        process.join()
        return subprocess.CompletedProcess(
            arguments, process.exitcode, *(file.read_text() for file in outputs)
        )


def _command(arguments, variables, outputs):
    os.environ.clear()
    os.environ.update(variables)
    for number, file in enumerate(outputs, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = ["samedeal", *arguments]
    main()


class Servers:
    """Starts servers, and in the end stops them and all that they started."""

    def __init__(self, folder):
        self.folder = folder
        self.started = []
        self.clients = []

    async def start(self, *flags, port=0, program=SAMEDEAL, **variables):
        log = self.folder / f"server-{len(self.started)}.log"
        with log.open("w") as errors:
            server = psutil.Popen(
                [*program, "serve", "--port", str(port), *map(str, flags)],
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env=os.environ
                | {"SAMEDEAL_DATA_DIR": str(self.folder / "data")}
                | for_command(flags)
                | variables,
                start_new_session=True,
            )
        self.started.append(server)
        server.log, server.helpers = log, []
        ready = re.search(r"http://127.0.0.1:(\d+)", await asyncio.to_thread(server.stdout.readline))
        assert ready, log.read_text()
        server.url, server.port, server.ws_url = ready[0], int(ready[1]), f"ws://127.0.0.1:{ready[1]}/ws"
        server.helpers = server.children(recursive=True)
        return server

    async def stop(self, server):
        server.terminate()
        await asyncio.to_thread(server.wait, 60)

    async def player(self, server, **hello):
        self.clients.append(await Client.open(server.ws_url))
        return await self.clients[-1].hello(**hello)

    async def close(self):
        for client in self.clients:
            await client.close()
        for server in self.started:
            with suppress(psutil.NoSuchProcess):
                server.helpers += server.children(recursive=True)
            for process in (server, *server.helpers):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            server.communicate()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
