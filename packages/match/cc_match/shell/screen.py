"""Tell from its words alone that a command cannot concern a rule, so the parser need not load."""

from __future__ import annotations

from cc_match.forms import Form
from cc_match.lean import cached
from cc_match.shell.programs import ALIASES, GIT_WRITERS, READERS, WRITERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cc_match.checks import Check
    from cc_match.ready_rule import ReadyRule

_QUOTING = str.maketrans("", "", "'\"\\")
_SEPARATORS = str.maketrans(dict.fromkeys(";&|()`<>/", " "))
_NO_FILE = ("2>&1", ">&2", ">/dev/null", "> /dev/null")
_WHOLE_FOLDERS = frozenset(("rm", "mv", "cp", "rsync", "find", "trash"))


class Screen:
    def __init__(self, text: str, cwd: str) -> None:
        self.text = text
        self.cwd = cwd

    @cached
    def bare(self) -> Form:
        return Form(self.text.replace("\\\n", "").translate(_QUOTING))

    @cached
    def programs(self) -> set[str]:
        return {ALIASES.get(word, word) for word in self.bare.text.translate(_SEPARATORS).split()}

    @cached
    def may_write(self) -> bool:
        text = self.text
        for redirect in _NO_FILE:
            text = text.replace(redirect, "")
        writers = self.programs & WRITERS.keys()
        return ">" in text or bool(writers - {"git"} or (writers and self.programs & GIT_WRITERS))

    @cached
    def may_read(self) -> bool:
        return "<" in self.text or "dd" in self.programs or not READERS.isdisjoint(self.programs)

    def may_run(self, check: Check) -> bool:
        return self.bare.may_hold(check.needed_words)

    def may_name(self, words: list[list[str]]) -> bool:
        """Whether the command could reach a path that holds these words."""
        unseen = any(sign in self.text for sign in "*?[${~") or self.programs & _WHOLE_FOLDERS
        return bool(unseen) or Form(f"{self.cwd} {self.bare.text}").may_hold(words)

    def may_concern(self, ready: ReadyRule) -> bool:
        """Whether the files that the command touches could matter to the rule."""
        for check in (check for check in ready.checks if not check.negated):
            if check.name in ("new_text", "content") and not self.may_run(check):
                return False
            if check.name == "file_path" and not self.may_name(check.needed_words):
                return False
        return True
