"""The files that a command would read, write or delete. tables/writers.txt names the functions."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import islice

from cc_match.shell.bundles import patches, unpacks
from cc_match.shell.command import Command, Word, is_known, workplace
from cc_match.shell.inline_scripts import scripts
from cc_match.shell.listings import find_parts, listing_of, searched_files
from cc_match.shell.programs import READERS, READERS_WITH_SCRIPT, WRITERS
from cc_match.shell.touches import Touch, each, paths_of
from cc_match.system.limits import FILES_PER_WORD
from cc_rules.paths import absolute, has_drive

__all__ = ["Touch", "touches"]


def touches(command: Command) -> Iterator[Touch]:
    for operator, target in command.redirects:
        if not (operator.endswith("&") and (target.isdigit() or target == "-")):
            verb = "append" if ">>" in operator else "write" if ">" in operator else "read"
            text = None if operator.startswith("2") else command.output
            yield from each(verb, [target], Command([], command.cwd, command.is_remote), text)
    if command.program in READERS and not command.inert_options:
        yield from _reads(command)
    if command.program in WRITERS and not command.inert_options:
        yield from _WAYS[WRITERS[command.program]](command)


def _reads(command: Command) -> Iterator[Touch]:
    arguments = command.arguments
    has_target = command.program in ("cp", "scp", "rsync") and not arguments.has("-t")
    yield from each("read", _files(command)[: -1 if has_target else None], command)
    picked = [glob for glob in arguments.values("--include", "-g", "--glob") if glob[:1] != "!"]
    if picked and command.program in READERS_WITH_SCRIPT and not command.is_remote:
        yield from (Touch("read", path) for path in islice(searched_files(command), FILES_PER_WORD))


def removes(command: Command) -> Iterator[Touch]:
    return each("delete", command.arguments.operands, command)


def stamps(command: Command) -> Iterator[Touch]:
    emptied = command.arguments.values("-s", "--size") == ["0"]
    return each("write" if emptied else "append", command.arguments.operands, command, "")


def tees(command: Command) -> Iterator[Touch]:
    verb = "append" if command.arguments.has("-a", "--append") else "write"
    return each(verb, command.arguments.operands, command, command.stdin)


def saves_output(command: Command) -> Iterator[Touch]:
    options = ("-O", "--output-document") if command.program == "wget" else ("-o", "--output")
    return each("write", command.arguments.values(*options), command)


def dumps(command: Command) -> Iterator[Touch]:
    for verb, key in (("read", "if="), ("write", "of=")):
        named = [Word.of(w[3:], is_known(w)) for w in command.words if w.startswith(key)]
        yield from each(verb, named, command)


def finds(command: Command) -> Iterator[Touch]:
    listing = listing_of(command) if "-delete" in find_parts(command)[1] else None
    return each("delete", [listing] if listing else [], command)


def edits_in_place(command: Command) -> Iterator[Touch]:
    arguments = command.arguments
    if arguments.has("-i", "--in-place", "--inplace"):
        scripts = arguments.values("-e", "-E", "--expression") or _operands(command)[:1]
        yield from each("edit", _files(command), command, _replacements(scripts))


def copies(command: Command) -> Iterator[Touch]:
    arguments = command.arguments
    folder = arguments.values("-t", "--target-directory")
    words = [*arguments.operands, *folder[:1]]
    if len(words) < 2 or (command.program == "install" and arguments.has("-d")):
        return
    sources = [(word, path) for word in words[:-1] for path in paths_of(word, command) or [""]]
    method = "copy"
    is_on_a_host = ":" in words[-1] and (command.program == "rsync" or not has_drive(words[-1]))
    for target in [] if is_on_a_host else paths_of(words[-1], command)[-1:]:
        is_folder = words[-1].endswith("/") or (not command.is_remote and os.path.isdir(target))
        for word, source in sources:
            merges = word.endswith("/.") or (command.program == "rsync" and word.endswith("/"))
            keeps_name = (
                (folder or len(sources) > 1 or is_folder) and not merges and not arguments.has("-T")
            )
            path = (
                absolute(f"./{os.path.basename(source)}", target)
                if keeps_name and source
                else target
            )
            is_whole = os.path.basename(source) == os.path.basename(path) or os.path.isdir(source)
            method = "move" if command.program == "mv" and is_whole else "copy"
            yield Touch("write", path, source=source, method=method)
    if command.program == "mv":
        yield from (Touch("delete", source, method=method) for _, source in sources if source)


def git_changes(command: Command) -> Iterator[Touch]:
    arguments = command.arguments
    subcommand, paths = arguments.subcommand, arguments.operands[1:]
    if subcommand == "rm" and not arguments.has("--cached"):
        yield from each("delete", paths, command)
    elif subcommand == "mv":
        yield from copies(Command(["mv", "--", *paths], workplace(command), command.is_remote))
    elif subcommand in ("apply", "am") and not arguments.has("--cached"):
        yield from patches(command)
    elif subcommand in ("show", "cat-file"):
        named = (path.partition(":")[2] for path in paths if re.match(r"[^:]*:[^/]", path))
        yield from each("read", named, command)
    elif subcommand in ("checkout", "restore"):
        yield from each("write", restored(command), command, method="restore")


def restored(command: Command) -> list[str]:
    """The paths whose uncommitted edits a `git checkout` or `git restore` throws away."""
    arguments = command.arguments
    if command.is_git("restore"):
        is_index_only = arguments.has("-S", "--staged") and not arguments.has("-W", "--worktree")
        return [] if is_index_only else arguments.operands[1:]
    if not command.is_git("checkout") or arguments.after_dashes:
        return arguments.operands[arguments.after_dashes :] if command.is_git("checkout") else []
    return [
        name
        for name in arguments.operands[1:]
        if name.rstrip("/") in (".", ":", "*") or name[-1:] == "/"
    ]


_WAYS: dict[str, Callable[[Command], Iterator[Touch]]] = {
    way.__name__: way
    for way in (
        removes,
        stamps,
        tees,
        saves_output,
        dumps,
        finds,
        edits_in_place,
        copies,
        git_changes,
        patches,
        unpacks,
        scripts,
    )
}


def _operands(command: Command) -> list[str]:
    return [word for word in command.arguments.operands if word]  # BSD writes `sed -i ''`


def _files(command: Command) -> list[str]:
    takes_script = command.program in READERS_WITH_SCRIPT or command.program in ("perl", "ruby")
    given = command.arguments.values("-e", "-E", "-f", "--expression", "--regexp", "--file")
    files = _operands(command)
    files = files[
        command.program == "yq" and files[:1] in (["e"], ["eval"], ["ea"], ["eval-all"]) :
    ]
    files = files[1:] if takes_script and not given else files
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
