"""Caddy on loopback, with its own certificate authority."""

import os
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress

from samedeal.store.redis_program import conda_program
from tests.support.client import eventually
from tests.support.process import get

# These keep a test off ports 80 and 2019, and out of the trust store.
_OPTIONS = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"


@asynccontextmanager
async def caddy(folder, site, block, **variables):
    """Yields the authority's certificate file, once the site answers."""
    (folder / "Caddyfile").write_text(f"{{\n{_OPTIONS}\n}}\n{block}\n")
    variables |= {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    authority = folder / "caddy/pki/authorities/local/root.crt"

    async def answers():
        with suppress(OSError):
            tls = ssl.create_default_context(cafile=authority)
            return (await get(f"https://{site}/livez", context=tls))[0] == 200

    proxy = subprocess.Popen([conda_program("caddy"), "run"], cwd=folder, env=os.environ | variables)
    try:
        await eventually(answers)
        yield authority
    finally:
        proxy.kill()
        proxy.wait()
