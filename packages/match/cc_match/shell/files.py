"""The files that a command would read, write or delete. programs.WRITERS names the functions."""

import os
import re
from collections.abc import Iterable, Iterator

from cc_match.shell.command import Command, Word, is_known, workplace
from cc_match.shell.folders import expand_glob
from cc_match.shell.programs import READERS, READERS_WITH_SCRIPT, WRITERS
from cc_match.shell.wrappers import found_files
from cc_match.system.files import absolute


class Touch:
    def __init__(self, verb: str, path: str, text: str | None = None, source: str = "") -> None:
        self.verb = verb  # read, write, append, edit (a part becomes `text`) or delete
        self.path = path
        self.text = text
        self.source = source  # the file or folder that it is a copy of


def touches(command: Command) -> Iterator[Touch]:
    for operator, target in command.redirects:
        if not (operator.endswith("&") and (target.isdigit() or target == "-")):
            verb = "append" if ">>" in operator else "write" if ">" in operator else "read"
            text = None if operator.startswith("2") else command.output
            yield from _each(verb, [target], command.cwd, text)
    if command.program not in READERS and command.program not in WRITERS:
        return
    if command.arguments.has("--help", "--version", "--dry-run"):
        return
    if command.program in READERS:
        has_target = command.program in ("cp", "scp", "rsync") and not command.arguments.has("-t")
        files = _files(command)[: -1 if has_target else None]
        yield from _each("read", files, command.cwd)
    if command.program in WRITERS:
        yield from globals()[WRITERS[command.program]](command)


def removes(command: Command) -> Iterator[Touch]:
    return _each("delete", command.arguments.operands, command.cwd)


def stamps(command: Command) -> Iterator[Touch]:
    emptied = command.arguments.values("-s", "--size") == ["0"]
    return _each("write" if emptied else "append", command.arguments.operands, command.cwd, "")


def tees(command: Command) -> Iterator[Touch]:
    verb = "append" if command.arguments.has("-a", "--append") else "write"
    return _each(verb, command.arguments.operands, command.cwd, command.stdin)


def saves_output(command: Command) -> Iterator[Touch]:
    options = ("-O", "--output-document") if command.program == "wget" else ("-o", "--output")
    return _each("write", command.arguments.values(*options), command.cwd)


def dumps(command: Command) -> Iterator[Touch]:
    for verb, key in (("read", "if="), ("write", "of=")):
        named = [Word.of(w[3:], is_known(w)) for w in command.words if w.startswith(key)]
        yield from _each(verb, named, command.cwd)


def finds(command: Command) -> Iterator[Touch]:
    return _each("delete", found_files(command) if "-delete" in command.words else [], command.cwd)


def edits_in_place(command: Command) -> Iterator[Touch]:
    arguments = command.arguments
    if arguments.has("-i", "--in-place"):
        scripts = arguments.values("-e", "-E", "--expression") or _operands(command)[:1]
        yield from _each("edit", _files(command), command.cwd, _replacements(scripts))


def copies(command: Command) -> Iterator[Touch]:
    arguments, cwd = command.arguments, command.cwd
    folder = arguments.values("-t", "--target-directory")
    words = [*arguments.operands, *folder[:1]]
    copies_nothing = {"install": "-d", "rsync": "-n"}.get(command.program, "")
    if len(words) < 2 or arguments.has(copies_nothing):
        return
    sources = [(word, path) for word in words[:-1] for path in _paths(word, cwd) or [""]]
    for target in _paths(words[-1], cwd)[-1:] if ":" not in words[-1] else []:
        into = folder or len(sources) > 1 or words[-1].endswith("/") or os.path.isdir(target)
        for word, source in sources:
            merges = word.endswith("/.") or (command.program == "rsync" and word.endswith("/"))
            keeps_name = into and not merges and not arguments.has("-T")
            name = os.path.basename(source) if keeps_name else ""
            yield Touch("write", os.path.join(target, name) if name else target, source=source)
    if command.program == "mv":
        yield from (Touch("delete", source) for _, source in sources if source)


def git_changes(command: Command) -> Iterator[Touch]:
    arguments, cwd = command.arguments, workplace(command)
    subcommand, paths = arguments.subcommand, arguments.operands[1:]
    if subcommand == "rm" and not arguments.has("--cached", "-n"):
        yield from _each("delete", paths, cwd)
    elif subcommand == "mv":
        yield from copies(Command(["mv", "--", *paths], cwd))
    elif subcommand == "checkout" and arguments.after_dashes:
        yield from _each("write", arguments.operands[arguments.after_dashes :], cwd)
    elif subcommand == "restore" and (
        arguments.has("-W", "--worktree") or not arguments.has("-S", "--staged")
    ):
        yield from _each("write", paths, cwd)


def _each(verb: str, words: Iterable[str], cwd: str, text: str | None = None) -> Iterator[Touch]:
    return (Touch(verb, path, text) for word in words for path in _paths(word, cwd))


def _paths(word: str, cwd: str) -> list[str]:
    if word in ("", "-") or word.startswith("/dev/") or "\0" in word:
        return []
    if not is_known(word):
        if word.startswith(("<(", ">(")) or word.rpartition("/")[2].startswith(("$", "`", "{")):
            return []
        cwd = os.sep if word.startswith(("$", "`")) else cwd  # an unknown folder is not the project
    path = absolute(word, cwd)
    if not (isinstance(word, Word) and word.is_glob):
        return [path]
    return expand_glob(word, cwd) or ([] if "**" in word else [path])


def _operands(command: Command) -> list[str]:
    return [word for word in command.arguments.operands if word]  # BSD writes `sed -i ''`


def _files(command: Command) -> list[str]:
    takes_script = command.program in READERS_WITH_SCRIPT or command.program in ("perl", "ruby")
    given = command.arguments.values("-e", "-E", "-f", "--expression", "--regexp", "--file")
    files = _operands(command)[1:] if takes_script and not given else _operands(command)
    return files[:1] if command.program in ("source", ".") else files


def _replacements(scripts: list[str]) -> str | None:
    """The text that `s/old/new/`, `a`, `i` and `c` commands put in."""
    found = []
    for script in scripts:
        substitutions = re.findall(
            r"(?<![A-Za-z])s([^\w\s\\])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)\1", script
        )
        inserted = re.match(r"(?:\d+|\$|/[^/]*/)\s*[aic]\\?\s*(.+)", script, re.DOTALL)
        found += [inserted[1]] if inserted else [new for _, new in substitutions]
    return re.sub(r"\\(.)", r"\1", "\n".join(found).replace("\\n", "\n")) if found else None
