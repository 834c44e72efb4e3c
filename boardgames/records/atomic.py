"""Writing a file so that it is either whole or as it was."""

import errno
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def is_taken(path: Path) -> bool:
    """Whether writing here would lose something."""
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def write_whole(path: Path, pieces: Iterable[str], *, overwrite: bool) -> None:
    path = path.resolve()
    if is_taken(path) and not (overwrite and path.is_file()):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    draft = path.with_name(f".boardgames-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            with suppress(FileNotFoundError):
                draft.chmod(path.stat().st_mode)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite and is_taken(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
        draft.replace(path)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
