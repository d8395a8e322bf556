"""All that a Redis holds, as text to search."""

from redis.client import NEVER_DECODE


def everything(redis):
    read = {"string": ("GET",), "hash": ("HGETALL",), "zset": ("ZRANGE", 0, -1)}
    found = {}
    for key in redis.scan_iter():
        if how := read.get(kind := redis.type(key)):
            found[key] = repr(redis.execute_command(how[0], key, *how[1:], **{NEVER_DECODE: True}))
        else:
            assert kind == "none", f"a backup cannot copy {key}, which is a {kind}"
    return found
