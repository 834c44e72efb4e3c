"""Atomic file writes, by renaming a temporary file."""

import errno
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from time import time
from typing import IO

_SECONDS_TO_LOCK = 2


def has_content(path: Path) -> bool:
    """Whether the path exists, other than as an empty file."""
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def try_lock(file: IO[bytes]) -> bool:
    """Lock a file until it is closed. Return `False` if another holds the lock."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def write_atomically(path: Path, pieces: Iterable[str | bytes], *, overwrite: bool) -> None:
    path = path.resolve()
    if has_content(path) and not (overwrite and path.is_file()):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    _remove_leftovers(path.parent)
    temporary = path.with_name(f".boardgames-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(OSError):  # Some network file systems have no locks.
                try_lock(file)
            with suppress(FileNotFoundError):
                temporary.chmod(path.stat().st_mode)
            file.writelines(one.encode() if isinstance(one, str) else one for one in pieces)
            file.flush()
            os.fsync(file.fileno())
            if not overwrite and has_content(path):
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
            if sys.platform == "win32":  # It cannot rename an open file.
                file.close()
            temporary.replace(path)
    except OSError as error:
        if error.filename == str(temporary):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


@lru_cache(maxsize=64)  # Once for each folder, since listing a large one is slow.
def _remove_leftovers(folder: Path) -> None:
    """Delete the temporary files of writers that were killed. A live writer holds a lock."""
    for path in folder.glob(f".boardgames-{'[0-9a-f]' * 12}.tmp"):
        with suppress(OSError):
            with path.open("rb") as file:
                facts = os.fstat(file.fileno())
                # A new file is empty for the moment before its writer locks it.
                is_new = not facts.st_size and time() - facts.st_mtime < _SECONDS_TO_LOCK
                is_leftover = not is_new and try_lock(file)
            if is_leftover:
                path.unlink()
