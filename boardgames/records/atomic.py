"""Atomic file writes, by renaming a temporary file."""

import errno
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def has_content(path: Path) -> bool:
    """Whether the path exists, other than as an empty file."""
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def write_atomically(path: Path, pieces: Iterable[str], *, overwrite: bool) -> None:
    path = path.resolve()
    if has_content(path) and not (overwrite and path.is_file()):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    temporary = path.with_name(f".boardgames-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("x", encoding="utf-8", newline="\n") as file:
            with suppress(FileNotFoundError):
                temporary.chmod(path.stat().st_mode)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite and has_content(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
        temporary.replace(path)
    except OSError as error:
        if error.filename == str(temporary):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()
