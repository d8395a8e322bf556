"""The listening socket, and the address that others reach it at."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import ip_address

from samedeal.store.errors import CannotStart

_NOWHERE = ("192.0.2.1", 9)  # reserved for documentation


def listen_on(host: str, port: int, *, shared: bool = False) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        socket.getaddrinfo(host, port, family)
        return socket.create_server((host, port), family=family, reuse_port=shared, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise CannotStart(f"Cannot listen on {host}: that is not an address of this machine.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is taken. Stop what uses it, or pass another --port.") from None
        raise CannotStart(f"Cannot listen on {host}:{port}: {os.strerror(error.errno or 0)}.") from None


def lan_address() -> str:
    candidates: list[str] = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)  # picks a route; UDP sends nothing for this
        candidates.append(probe.getsockname()[0])
    if not candidates:
        with suppress(OSError):
            candidates += socket.gethostbyname_ex(socket.gethostname())[2]
    for candidate in candidates:
        if not ip_address(candidate).is_loopback:
            return candidate
    raise CannotStart("--lan found no network address. Join a network, or pass --public-url.")


def local_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
