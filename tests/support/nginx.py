"""nginx on loopback, and the blocks that docs/hosting.md gives."""

import os
import re
import socket
import subprocess
import textwrap
from contextlib import contextmanager, suppress
from pathlib import Path

from samedeal.store.redis_program import conda_program
from tools.redis_servers import wait_until

HOSTING = Path(__file__).parents[2] / "docs/hosting.md"


def documented(language):
    return textwrap.dedent(re.search(rf"(?s)```{language}\n(.*?)```", HOSTING.read_text())[1])


@contextmanager
def nginx(folder, port, block):
    def listens():
        assert process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    temporary = [
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    ]
    user = "user root;" if os.geteuid() == 0 else ""  # its default group may not exist
    (folder / "nginx.conf").write_text(
        f"{user} daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {' '.join(temporary)} server {{ listen 127.0.0.1:{port}; {block} }} }}"
    )
    program = conda_program("nginx").parents[1] / "sbin/nginx"  # the one in bin/ is a wrapper
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_until(listens)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
