"""A touch is one file that a command would read, write or delete."""

from collections.abc import Iterable, Iterator

from cc_match.shell.command import Command, Word, is_known, workplace
from cc_match.shell.folders import expand_glob
from cc_rules.paths import absolute


class Touch:
    def __init__(
        self, verb: str, path: str, text: str | None = None, source: str = "", method: str = "edit"
    ) -> None:
        self.verb = verb  # read, write, append, edit (a part becomes `text`) or delete
        self.path = path
        self.text = text
        self.source = source  # the file or folder that it is a copy of
        self.method = method  # as the field of that name gives it


def each(
    verb: str, words: Iterable[str], command: Command, text: str | None = None, method: str = "edit"
) -> Iterator[Touch]:
    return (
        Touch(verb, path, text, "", method) for word in words for path in paths_of(word, command)
    )


def paths_of(word: str, command: Command) -> list[str]:
    cwd = workplace(command) if command.program == "git" else command.cwd
    if word in ("", "-") or word.startswith("/dev/") or "\0" in word:
        return []
    if isinstance(word, Word) and word.files:
        return word.files()
    if not is_known(word):
        if word.startswith(("<(", ">(")) or word.rpartition("/")[2].startswith(("$", "`", "{")):
            return []
        cwd = "/" if word.startswith(("$", "`")) else cwd  # an unknown folder is not the project
    path = absolute(word, cwd)
    if command.is_remote or not (isinstance(word, Word) and word.is_glob):
        return [path]
    return expand_glob(word, cwd) or ([] if "**" in word else [path])
