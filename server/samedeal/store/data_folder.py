"""The embedded Redis's files: what can be wrong with them, and what can be mended."""

import os
import re
import shlex
import shutil
import stat
import time
from pathlib import Path

import structlog

logger = structlog.get_logger()
_LEAST_FREE_BYTES = 1_000_000
_BLOCK_BYTES = 65_536
_OURS = ("appendonlydir", "appendonlydir/*", "damaged-*", "dump.rdb", "redis.log", "samedeal.db*")


def _manifest(folder: Path) -> Path:
    return folder / "appendonlydir/appendonly.aof.manifest"


def _files(folder: Path) -> list[Path]:
    """The base, and then what was appended since, oldest first."""
    manifest = _manifest(folder)
    lines = manifest.read_text(errors="replace") if manifest.exists() else ""
    return [manifest.with_name(name) for name in re.findall(r"(?m)^file (\w[\w.]*) ", lines)]


def make_private(folder: Path) -> None:
    """The files hold secret seeds and webhooks, and the folder may have been made open to all."""
    files = [path for pattern in _OURS for path in folder.glob(pattern)]
    is_shared = folder.stat().st_mode & stat.S_ISVTX or folder == Path.home()  # such as /tmp
    for path in files if is_shared else (folder, *files):
        if path.stat().st_uid == os.getuid():
            path.chmod(stat.S_IMODE(path.stat().st_mode) & 0o700)


def has_binary_base(folder: Path) -> bool:
    """An RDB file, which no older Redis can read."""
    return any(file.suffix == ".rdb" for file in _files(folder))


def lack_of_space(folder: Path) -> str | None:
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        return f"The disk that holds {folder} is full, so Redis cannot run. Free some space."
    return None


def trim_zero_tail(folder: Path) -> None:
    """A power cut can leave zeros where a write was never synced, and so never acknowledged."""
    for file in filter(Path.exists, _files(folder)[1:][-1:]):
        size, sound = file.stat().st_size, _size_without_zero_tail(file)
        if sound < size:
            copy = shutil.copy(file, folder / f"damaged-{int(time.time())}-{file.name}")
            with file.open("r+b") as opened:
                opened.truncate(sound)  # Redis itself drops a last command that is cut short
            logger.warning(
                "the append-only file ended in zeros, as after a power cut, and was mended",
                bytes_dropped=size - sound,
                copy=str(copy),
            )


def why_redis_stopped(folder: Path, program: Path, said: str) -> str:
    """`said` is what that run of Redis logged."""
    if "Bad file format" in said or "redis-check-aof" in said or "Unknown command" in said:
        checker = program.with_name(program.name.replace("server", "check-aof"))
        command = shlex.join([str(checker), "--fix", str(_manifest(folder))])
        return (
            f"Redis's data is damaged. To lose only the open games, move appendonlydir out of {folder}. "
            f"Or copy that folder, and then drop all that follows the damage with: {command}"
        )
    return f"Redis did not start; {folder / 'redis.log'} says why."


def _size_without_zero_tail(file: Path) -> int:
    end = file.stat().st_size
    with file.open("rb") as opened:
        while end:
            start = opened.seek(max(0, end - _BLOCK_BYTES))
            if kept := opened.read(end - start).rstrip(b"\0"):
                return start + len(kept)
            end = start
    return 0
