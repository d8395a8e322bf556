"""How keys are named. Each store names its own, with these.

A key begins with a hash tag for one of 256 buckets, so that Redis Cluster keeps what one script touches in
one slot. A thing's changes are published on a channel with its key's name.
"""

from zlib import crc32

BUCKETS = 256
EVERY_BUCKET = "{b[0-9]*}"
"""For a SCAN pattern."""
FORMAT_KEY = "{samedeal}:format"


def tag(text: str) -> str:
    return f"{{b{crc32(text.encode()) % BUCKETS}}}"


def tag_of_id(name: str) -> str:
    # Only the first two letters count, and a race's games share those with its code.
    return tag(name[:2].lower())


def key_of(kind: str, name: str) -> str:
    # An id from a request must not reach the keys that lie under another's.
    return f"{tag_of_id(name)}:{kind}:{name.replace(':', ';')}"


def bucket(key: str) -> str:
    return key[: key.index("}") + 1]
