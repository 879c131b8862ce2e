"""Writing a file so that a failure, such as a full disk, leaves the old one as it was."""

import errno
import os
import shutil
from os import PathLike
from pathlib import Path


def write_whole(path: str | PathLike[str], content: bytes) -> None:
    """The content goes into a new file beside the old, which it replaces only once it is complete."""
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device must not be replaced
        Path(path).write_bytes(content)
        return
    target = Path(path).resolve()  # a link stays a link
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
