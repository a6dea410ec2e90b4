"""A repository, seen through an index and an object folder of our own.

Whatever is written goes there, and the repository's own objects are only an alternate for reading.
Writes run without it, since git touches an alternate's file on finding an object there already.
"""

import os
from functools import cached_property
from typing import TypeVar

from cc_log.places import make_private_folder
from cc_match.git.commands import Blobs, git
from cc_match.system.limits import GIT_SECONDS
from cc_rules.paths import absolute

_PRIVATELY = ("splitIndex=false", "fsmonitor=false", "sparseCheckout=false", "hooksPath=/dev/null")
Kind = TypeVar("Kind")


class Repository:
    def __init__(self, root: str, store: str, seconds: float = GIT_SECONDS) -> None:
        self.root, self.store, self.seconds = root, store, seconds
        self.objects = f"{store}/objects"

    def __enter__(self: Kind) -> Kind:
        return self

    def __exit__(self, *_: object) -> None:
        if "blobs" in vars(self):
            self.blobs.__exit__()

    def ask(self, *arguments: str, stdin: bytes = b"", with_store: bool = False) -> str:
        env = {"GIT_LITERAL_PATHSPECS": "1"} | (self._reading if with_store else {})
        return os.fsdecode(git(self.root, *arguments, stdin=stdin, env=env, seconds=self.seconds))

    def write(self, *arguments: str, stdin: bytes = b"", index: str = "") -> str:
        make_private_folder(self.objects)
        env = {"GIT_OBJECT_DIRECTORY": self.objects, "GIT_ALTERNATE_OBJECT_DIRECTORIES": ""}
        env |= {"GIT_INDEX_FILE": index or f"{self.store}/index"}
        options = [word for option in _PRIVATELY for word in ("-c", f"core.{option}")]
        return git(
            self.root, *options, *arguments, stdin=stdin, env=env, seconds=self.seconds
        ).decode()

    def commit_of(self, revision: str) -> str:
        """Empty if there is none."""
        options = ("--quiet", "--verify", "--end-of-options")
        return self.ask("rev-parse", *options, f"{revision}^{{commit}}").strip()

    @cached_property
    def blobs(self) -> Blobs:
        return Blobs(self.root, self._reading)

    @cached_property
    def _reading(self) -> dict[str, str]:
        own = absolute(self.ask("rev-parse", "--git-path", "objects").rstrip("\n"), self.root)
        make_private_folder(self.objects)
        return {
            "GIT_OBJECT_DIRECTORY": self.objects,
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": quoted(own),
        }


def quoted(path: str) -> str:
    """As git reads a path from a list."""
    return '"' + path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
