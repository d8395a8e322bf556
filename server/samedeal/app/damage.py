"""Makes way for a restore, by moving aside the files that this version cannot open."""

import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from samedeal.store.schema import REVISION, foreign_tables

Check = Callable[[str], None]
"""It is told what is wrong, and raises if nothing may be moved."""
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR", "SQLITE_ERROR", "SQLITE_READONLY")


def clear_redis(folder: Path, before_moving: Check) -> None:
    files = [folder / name for name in ("appendonlydir", "dump.rdb")]
    _move_aside(files, f"Redis cannot read its files in {folder}", before_moving)


def clear_database(file: Path | None, before_moving: Check) -> list[str]:
    """Returns what can still be read of its deletions, so that the restore brings nobody back."""
    if not (file and file.is_file() and (problem := _problem(file))):
        return []
    deletions: list[str] = []
    with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(file)) as connection:
        deletions += (one for (one,) in connection.execute("SELECT hash FROM deletions"))
    _move_aside([Path(f"{file}{end}") for end in ("", "-wal", "-shm")], f"{file} {problem}", before_moving)
    return deletions


def _problem(file: Path) -> str | None:
    try:
        with closing(sqlite3.connect(file)) as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return "is damaged"
            parts = connection.execute("SELECT type, name, sql FROM sqlite_master").fetchall()
            tables = [name for kind, name, _ in parts if kind == "table"]
            if "alembic_version" not in tables or foreign_tables(tables):
                return None
            (revision,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
            connection.execute("UPDATE alembic_version SET version_num = version_num")  # It is rolled back.
    except (sqlite3.Error, UnicodeError) as error:
        return "is damaged" if getattr(error, "sqlite_errorname", _DAMAGE[0]).startswith(_DAMAGE) else None
    if revision is None:
        return "is damaged"
    return "was changed by a later version" if revision > REVISION else None


def _move_aside(paths: list[Path], problem: str, before_moving: Check) -> None:
    before_moving(problem)
    if found := [path for path in paths if path.exists()]:
        prefix = time.strftime("damaged-%Y-%m-%d-", time.gmtime())
        aside = Path(tempfile.mkdtemp(prefix=prefix, dir=found[0].parent))
        for path in found:
            path.rename(aside / path.name)
        print(f"{problem}. Moved {' and '.join(path.name for path in found)} to {aside}.", flush=True)
