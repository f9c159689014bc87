"""Writing a file so that no crash can spoil it."""

import errno
import os
import secrets
import stat
import time
from pathlib import Path

# Windows cannot replace a file that another program has open, such as a virus scanner.
_PATIENCE = 2.0 if os.name == "nt" else 0.0


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Write a file in UTF-8. If the program is killed, the file is either all old or all new.

    A link is followed, and line ends are written as they are. A kill in mid-write may
    leave a hidden ``.tmp`` file beside it. A save holds the seed, so on POSIX only its
    owner can read the new file. On Windows it gets the folder's permissions.

    :raises OSError: If the path is a pipe, a socket or a device, or the file is read-only or
        cannot be written. On Windows, that includes a file that another program holds open for
        over two seconds.
    """
    _refuse_special_file(Path(path))
    target, data = Path(os.path.realpath(path)), text.encode()
    refuse_read_only(target)
    # Not tempfile.mkstemp, which on Windows tries for ever in a folder that it cannot write.
    temporary = target.with_name(f".{target.name[:32]}.{secrets.token_hex(8)}.tmp")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    handle = os.open(temporary, flags, 0o600)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        _replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def exists(path: Path) -> bool:
    """Raises OSError if that cannot be found out. `Path.exists` may then say that it does not."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def _refuse_special_file(path: Path) -> None:
    """Renaming over a pipe or a device would destroy it. Renaming over a folder fails by itself."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise OSError(errno.EINVAL, "it is not a regular file", str(path))


def refuse_read_only(path: Path) -> None:
    """Respect a file's read-only mark, which renaming over it would ignore."""
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))


def _replace(temporary: Path, target: Path) -> None:
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            temporary.replace(target)
            return
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.02)
