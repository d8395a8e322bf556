"""All that a Redis holds, as text to search."""

from redis.client import NEVER_DECODE

from samedeal.store.site import WRITTEN_AT_KEY


def everything(redis):
    read = {"string": ("GET",), "hash": ("HGETALL",), "zset": ("ZRANGE", 0, -1)}
    found = {}
    for key in set(redis.scan_iter()) - {WRITTEN_AT_KEY}:  # A node writes that at times of its own.
        if how := read.get(kind := redis.type(key)):
            found[key] = repr(redis.execute_command(how[0], key, *how[1:], **{NEVER_DECODE: True}))
        else:
            assert kind == "none", f"a backup cannot copy {key}, which is a {kind}"
    return found
