"""`samedeal` as a real process."""

import asyncio
import gc
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import suppress
from multiprocessing.util import get_temp_dir
from pathlib import Path

import psutil

from samedeal.cli import main
from tests.support.client import Client
from tests.support.databases import for_command

SAMEDEAL = (sys.executable, "-m", "samedeal")
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.warm", __name__])
get_temp_dir()  # It fixes where the fork server's socket goes, before a test can move the temporary folder.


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
            args=(
                list(map(str, arguments)),
                os.environ | for_command(arguments) | variables,
                dict(enumerate(outputs, 1)),
            ),
        )
        process.start()
        process.join(90)
        process.kill()
        process.join()
        return subprocess.CompletedProcess(
            arguments, process.exitcode, *(file.read_text() for file in outputs)
        )


def _command(arguments, variables, outputs):
    gc.freeze()  # A collection would copy every page that the fork shares.
    os.environ.clear()
    os.environ.update(variables)
    for number, file in outputs.items():
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = ["samedeal", *arguments]
    main()


def _serve(arguments, variables, folder, output, log):
    os.setsid()
    os.chdir(folder)
    os.dup2(output.fileno(), 1)
    _command(arguments, variables, {2: log})


class Forked(psutil.Process):
    """A server that is spared the imports, as in `run_samedeal`. It has what tests use of a Popen."""

    def __init__(self, arguments, variables, folder, log):
        reading, writing = _FORKS.Pipe(duplex=False)
        self._fork = _FORKS.Process(target=_serve, args=(arguments, variables, folder, writing, log))
        self._fork.start()
        super().__init__(self._fork.pid)
        self.stdout = os.fdopen(os.dup(reading.fileno()))

    def wait(self, timeout=None):
        self._fork.join(timeout)
        assert self._fork.exitcode is not None
        return self._fork.exitcode

    def communicate(self):
        self.wait()
        self.stdout.close()


def _executed(command, variables, folder, log):
    with log.open("w") as errors:
        options = {"stdout": subprocess.PIPE, "stderr": errors, "text": True, "start_new_session": True}
        return psutil.Popen(command, cwd=folder, env=variables, **options)


class Servers:
    """Starts servers, and in the end stops them and all that they started."""

    def __init__(self, folder, program=None):
        self.folder = folder
        self.program = program
        self.started = []
        self.clients = []

    async def start(self, *flags, port=0, program=None, **variables):
        log = self.folder / f"server-{len(self.started)}.log"
        arguments, program = ["serve", "--port", str(port), *map(str, flags)], program or self.program
        variables = (
            os.environ | {"SAMEDEAL_DATA_DIR": str(self.folder / "data")} | for_command(flags) | variables
        )
        if program:
            server = _executed([*program, *arguments], variables, self.folder, log)
        else:
            server = await asyncio.to_thread(Forked, arguments, variables, self.folder, log)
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
