"""Replace a file so that a reader sees all of the old content or all of the new."""

import os


def replace_file(path: str, content: bytes, mode: int) -> None:
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(content)
        os.chmod(draft, mode)
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        if os.path.lexists(draft):
            os.unlink(draft)
