"""Read the rule files of another repository. Nothing is checked out, so nothing in it can run."""

import os
import re
import subprocess
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

from cc_rules.discovery import is_rule_name
from cc_rules.paths import absolute
from cc_rules.reader import MOST_BYTES, read_rule_text
from cc_rules.rule import new_rule
from cc_rules.vocabulary import PROTECT_RULES

RULE_NAME = re.compile(r"\w[\w.-]{0,99}")
_MOST_RULES = 1000
_SECONDS = 120
_HOST = re.compile(r"(?:\w+://[^/]*|[^/:]*:)?")


class Remote(NamedTuple):
    url: str
    rev: str  # empty for the default branch
    path: str  # empty for `.claude`, or else the top


class Fetched(NamedTuple):
    commit: str
    rules: dict[str, str]  # the text of each, by name
    left_out: dict[str, str]  # the reason for each, by name


def remote_of(argument: str, path: str = "") -> Remote:
    """From URL[@REV]. An @ before the host belongs to the URL."""
    url, _, rev = argument.rpartition("@")
    if "@" not in _HOST.sub("", argument, 1) or os.path.exists(argument):
        url, rev = argument, ""
    if urlsplit(url).password:
        raise ValueError("the URL holds a password, which would be recorded; let git ask for it")
    return Remote(absolute(url) if os.path.exists(url) else url, rev, path)


def fetch(remote: Remote, is_personal: bool) -> Fetched:
    if remote.url.startswith("-") or not re.fullmatch(r"(\w[\w./-]*)?", remote.rev):
        raise ValueError(f"cannot fetch {remote.url}@{remote.rev}; write it as URL or URL@REV")
    with TemporaryDirectory() as store:
        _git(store, remote, "init", "--bare", "--template=")
        _git(store, remote, "fetch", "--depth=1", "--", remote.url, remote.rev or "HEAD")
        commit = _git(store, remote, "rev-parse", "FETCH_HEAD^{commit}").decode().strip()
        fetched = Fetched(commit, {}, {})
        for name, (mode, _, blob, size) in _entries(store, remote, commit).items():
            try:
                if not mode.startswith("100"):
                    raise ValueError("it is a link or a folder")
                if int(size) > MOST_BYTES or not RULE_NAME.fullmatch(name):
                    raise ValueError("it is too large, or its name is not a plain one")
                text = _git(store, remote, "cat-file", "blob", blob).decode()
                _vouch(name, text, is_personal)
                fetched.rules[name] = text
            except ValueError as error:
                fetched.left_out[name] = str(error)
    return fetched


def _entries(store: str, remote: Remote, commit: str) -> dict[str, list[str]]:
    """The mode, type, id and size of each rule's file."""
    for folder in [absolute(remote.path, "")] if remote.path else [".claude", "."]:
        listing = _git(store, remote, "ls-tree", "-lz", commit, "--", f"{folder}/")
        rows = (row.partition("\t") for row in os.fsdecode(listing).split("\0"))
        files = {path.rpartition("/")[2]: facts.split() for facts, _, path in rows}
        entries = {
            file.removeprefix("hookify.").removesuffix(".local.md"): facts
            for file, facts in files.items()
            if is_rule_name(file)
        }
        if len(entries) > _MOST_RULES:
            raise ValueError(f"{remote.url} has over {_MOST_RULES:,} rules; split them by --path")
        if entries:
            return entries
    where = remote.path or ".claude or at its top"
    raise ValueError(
        f"{remote.url} has no hookify.*.local.md in {where}; name a folder with --path"
    )


def _vouch(name: str, text: str, is_personal: bool) -> None:
    rule, problem, _ = read_rule_text(new_rule(name, "personal"), text)
    if PROTECT_RULES in (name, rule["name"]):
        raise ValueError(f"only you may set {PROTECT_RULES}")
    if problem and (problem["level"] == "invalid" or not rule["conditions"]):
        raise ValueError(f"it is invalid at line {problem['line']}: {problem['cause']}")
    if is_personal and any(each["operator"].endswith("shell_check") for each in rule["conditions"]):
        raise ValueError("a personal rule would run its shell_check unasked; copy it yourself")


def _git(store: str, remote: Remote, *arguments: str) -> bytes:
    inherited = ("GIT_WORK_TREE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")  # from a git hook
    env = {key: value for key, value in os.environ.items() if key not in inherited}
    env |= {"GIT_DIR": store, "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh"}
    command = ["git", "--literal-pathspecs", *arguments]
    try:
        done = subprocess.run(
            command, cwd=store, env=env, capture_output=True, timeout=_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise OSError(f"{remote.url} did not answer in {_SECONDS} s; try again") from None
    if done.returncode:
        cause = os.fsdecode(done.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
        raise OSError(
            f"cannot read {remote.url} ({cause}); check the URL and --path, "
            "and that REV is a branch, a tag or a whole commit id"
        )
    return done.stdout
