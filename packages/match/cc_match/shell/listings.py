"""The files that `find`, `grep -l`, `fd` or `git ls-files` would list. We look; nothing is run."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, partial
from itertools import islice

from cc_match.shell.command import Command, Word, is_known
from cc_match.shell.folders import entries_below, expand_glob
from cc_match.system.deadlines import within
from cc_match.system.limits import FILES_PER_WORD, REGEX_SECONDS, NotJudged
from cc_rules.paths import absolute, relative

FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")

_SEARCHERS = ("grep", "egrep", "fgrep", "rg", "ag")
_NAME_TESTS = ("-name", "-iname", "-path", "-ipath", "-wholename")
_NO_TESTS = ("-print", "-print0", "-delete", "-depth", "-a", "-and")
_USUALLY_IGNORED = {"node_modules", ".venv", "venv", "target", "dist", "build", "__pycache__"}
_LARGEST_SEARCHED = 1_000_000


def listing_of(command: Command) -> Word | None:
    """One word that stands for all the files, if it is plain enough which they are."""
    arguments = command.arguments
    finder: Callable[[], Iterator[str]] | None = None
    if command.is_remote or not all(map(is_known, command.words)):
        return None
    if command.program == "find":
        finder = _find(command)
    elif command.program in _SEARCHERS and arguments.has("-l", "--files-with-matches"):
        finder = (
            None if arguments.has("-v", "-f") or command.piped_from else partial(_grep, command)
        )
    elif command.is_git("ls-files") and all(name == "-z" for name, _, _ in arguments.options):
        finder = partial(_tracked, command)
    if finder is None:
        return None
    word = Word.of(f"$({' '.join(command.words)})", known=False)
    word.files = cache(lambda: list(islice(finder(), FILES_PER_WORD)))
    return word


def find_parts(command: Command) -> tuple[list[str], list[str]]:
    """Where a `find` starts, and its words up to the first command that it runs."""
    words = command.words[1:]
    words = words[: next((i for i, word in enumerate(words) if word in FIND_ACTIONS), len(words))]
    first = next(
        (i for i, word in enumerate(words) if word.startswith(("-", "(", "!"))), len(words)
    )
    return words[:first] or ["."], words[first:]


def searched_files(command: Command) -> Iterator[str]:
    """Of a recursive search, those that its `--include` or `-g` picks."""
    arguments = command.arguments
    wanted = arguments.values("--include", "-g", "--glob")
    unwanted = arguments.values("--exclude", "--exclude-dir") + [
        g[1:] for g in wanted if g[:1] == "!"
    ]
    unwanted += [*_USUALLY_IGNORED, ".*"] if command.program in ("rg", "ag") and not wanted else []
    wanted = [glob.removeprefix("**/") for glob in wanted if glob[:1] != "!"] or ["*"]
    names = arguments.operands[not arguments.has("-e", "--regexp") :] or ["."]
    for start in _starts(names, command):
        for path, is_folder in entries_below(start, lambda name: _is_like(name, unwanted)):
            if not is_folder and _is_like(os.path.basename(path), wanted):
                yield path


def _find(command: Command) -> Callable[[], Iterator[str]] | None:
    starts, rest = find_parts(command)
    tests, words, negated = [], iter(rest), False
    for word in words:
        if word in (*_NAME_TESTS, "-type", "-maxdepth", "-mindepth"):
            tests.append((word, next(words, ""), negated))
        elif word not in (*_NO_TESTS, "!", "-not"):
            return None
        negated = word in ("!", "-not")

    def paths() -> Iterator[str]:
        for typed in starts:
            for start in _starts([typed], command):
                for path, is_folder in entries_below(start):
                    shown = typed.rstrip("/") + path.removeprefix(start)
                    depth = path.removeprefix(start).count("/")
                    if all(_holds(*test[:2], shown, is_folder, depth) != test[2] for test in tests):
                        yield path

    return paths


def _holds(test: str, value: str, shown: str, is_folder: bool, depth: int) -> bool:
    if test == "-type":
        return value == ("d" if is_folder else "f")
    if test.endswith("depth"):
        return value.isdecimal() and (
            depth <= int(value) if test == "-maxdepth" else depth >= int(value)
        )
    text = os.path.basename(shown) if test in ("-name", "-iname") else shown
    return fnmatchcase(text.lower(), value.lower()) if test[1] == "i" else fnmatchcase(text, value)


def _grep(command: Command) -> Iterator[str]:
    arguments = command.arguments
    regex = "|".join(
        _as_regex(text, command)
        for text in arguments.values("-e", "--regexp") or arguments.operands[:1]
    )
    with suppress(re.error):
        search = re.compile(
            os.fsencode(regex), re.MULTILINE | re.IGNORECASE * arguments.has("-i")
        ).search
        for path in filter(os.path.isfile, islice(searched_files(command), 5 * FILES_PER_WORD)):
            with suppress(OSError), open(path, "rb") as file:
                content = file.read(_LARGEST_SEARCHED)
                if within(REGEX_SECONDS, "a search in the command", partial(search, content)):
                    yield path


def _as_regex(text: str, command: Command) -> str:
    if command.program == "fgrep" or command.arguments.has("-F", "--fixed-strings"):
        return re.escape(text)
    if command.program != "grep" or command.arguments.has("-E", "-P"):
        return text
    return re.sub(
        r"\\?[|(){}+?]", lambda sign: sign[0][1:] or f"\\{sign[0]}", text
    )  # a basic regex


def _tracked(command: Command) -> Iterator[str]:
    specs = [
        spec
        for name in command.arguments.operands[1:] or ["*"]
        for spec in (name, f"{name.rstrip('/')}/*")
    ]
    for path, is_folder in entries_below(_starts(["."], command)[0], _USUALLY_IGNORED.__contains__):
        if not is_folder and _is_like(relative(path, command.cwd), specs):
            yield path


def _starts(words: list[str], command: Command) -> list[str]:
    """Where a search begins."""
    if command.is_past:
        raise NotJudged("the files as they were")
    cwd = command.cwd
    return [
        path
        for word in words
        for path in (
            expand_glob(word, cwd) if getattr(word, "is_glob", 0) else [absolute(word, cwd)]
        )
    ]


def _is_like(name: str, globs: list[str]) -> bool:
    return any(fnmatchcase(name, glob) for glob in globs)
