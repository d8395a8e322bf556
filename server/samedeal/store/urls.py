"""From a URL to a client for a single Redis, a Sentinel group or a Cluster."""

from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError

from samedeal.store.errors import CannotStart
from samedeal.store.failovers import SentinelGroup

TIMEOUT_S = 3.0
_POOLED_CONNECTIONS = 8
_SCHEMES = ("redis", "rediss", "redis+sentinel", "rediss+sentinel", "redis+cluster", "rediss+cluster", "unix")
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


def without_secrets(url: str) -> str:
    scheme, separator, rest = url.partition("://")
    return (scheme + separator + rest.rpartition("@")[2] if separator else url.rpartition("@")[2]).split("?")[
        0
    ]


def client_for(url: str) -> Redis | RedisCluster:
    scheme, separator, rest = url.strip().partition("://")
    scheme = scheme.lower()
    if scheme not in _SCHEMES:
        raise CannotStart(f"The Redis URL must start with one of {', '.join(s + '://' for s in _SCHEMES)}.")
    options: dict[str, Any] = {
        "protocol": 2,
        "socket_timeout": TIMEOUT_S,
        "socket_connect_timeout": TIMEOUT_S,
        # One more try replaces a pooled connection that died while it was idle.
        "retry": Retry(NoBackoff(), 1, supported_errors=(ConnectionError,)),
    }
    try:
        if "+" in scheme:
            return _client_for_several(scheme, rest, options)
        pool = BlockingConnectionPool.from_url(
            scheme + separator + rest, max_connections=_POOLED_CONNECTIONS, timeout=TIMEOUT_S, **options
        )
        pool.make_connection()  # shows up an unknown option now
        return Redis.from_pool(pool)
    except (ValueError, TypeError) as error:
        raise CannotStart(f"The Redis URL {without_secrets(url)} cannot be read: {error}") from None


def _client_for_several(scheme: str, rest: str, options: dict[str, Any]) -> Redis | RedisCluster:
    rest, _, query_text = rest.partition("?")
    login, _, rest = rest.rpartition("@")
    hosts, _, name = rest.partition("/")
    query = dict(parse_qsl(query_text))
    if unknown := query.keys() - {*_TLS_OPTIONS, "sentinel_password"}:
        raise ValueError(f"there is no option {unknown.pop()}")
    if scheme.startswith("rediss"):
        options |= {"ssl": True} | {key: query[key] for key in _TLS_OPTIONS if key in query}
    username, _, password = login.partition(":")
    credentials: dict[str, Any] = {
        "username": unquote(username) or None,
        "password": unquote(password) or None,
    }
    is_cluster = scheme.endswith("cluster")
    parts = [urlsplit(f"//{host}") for host in hosts.split(",")]
    addresses = [
        (part.hostname or "localhost", part.port or (6379 if is_cluster else 26379)) for part in parts
    ]
    if is_cluster:
        nodes = [ClusterNode(*address) for address in addresses]
        # The names in the URL are kept, since every address that the Cluster gave can change.
        return RedisCluster(
            startup_nodes=nodes,
            require_full_coverage=False,
            dynamic_startup_nodes=False,
            **options,
            **credentials,
        )
    if not name:
        raise ValueError("it must end in /NAME, the name of the primary")
    sentinel = SentinelGroup(
        addresses, sentinel_kwargs=options | {"password": query.get("sentinel_password")}
    )
    primary: Redis = sentinel.master_for(unquote(name), **options, **credentials)
    return primary
