"""The pull request that a command or an MCP tool is about to open or edit."""

import os
import re
from functools import cached_property

from cc_match.code.waivers import Waiver, trailers_in
from cc_match.events.call import Call
from cc_match.events.changeset import Added, Changeset
from cc_match.events.commits import commit_by, is_spelt_out, text_in
from cc_match.events.difference import added_in, changed_in
from cc_match.git.diffs import Diff
from cc_match.git.repository import Repository
from cc_match.git.snapshots import Snapshot
from cc_match.shell.command import Command
from cc_match.system.files import scratch_folder
from cc_match.system.limits import StandsDown
from cc_rules.checkout import git_root

MCP_TWIN = re.compile(
    r"mcp__.*(create|update|edit)_?(pull_?request|merge_request|pr)", re.IGNORECASE
)

_VERBS = (["pr", "create"], ["pr", "new"], ["pr", "edit"])
_USUAL_BASES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


def is_about_one(step: Command) -> bool:
    return step.program == "gh" and step.arguments.operands[:2] in _VERBS


def of_command(step: Command, call: Call) -> Changeset:
    def value(*names: str) -> str | None:
        return next(filter(is_spelt_out, reversed(step.arguments.values(*names))), None)

    commits = [commit_by(each, call) for each in call.script.before(step) if each.is_git("commit")]
    head = value("-H", "--head") or "".join(step.arguments.operands[2:3]) or "HEAD"
    changeset = _Branch(call, step.cwd, value("-B", "--base"), head, commits).changeset()
    changeset.title, changeset.body = value("-t", "--title"), value("-b", "--body")
    if (file := value("-F", "--body-file")) and (call.live or file == "-"):
        changeset.body = text_in(file, step, call)
    return changeset


def of_tool(call: Call) -> Changeset:
    def value(*keys: str) -> str | None:
        return next((text for text in map(call.input.get, keys) if isinstance(text, str)), None)

    head = value("head", "source_branch") or ("HEAD" if "create" in call.tool.lower() else "")
    changeset = _Branch(call, call.cwd, value("base", "target_branch"), head, []).changeset()
    changeset.title, changeset.body = value("title"), value("body", "description")
    return changeset


class _Branch:
    """What a branch adds to its base, with the commits that the same command makes first."""

    def __init__(
        self, call: Call, folder: str, base: str | None, head: str, coming: list[Changeset]
    ) -> None:
        self.call, self.base, self.head, self.coming = call, base, head.rpartition(":")[2], coming
        self.repository = Repository(git_root(folder) or "", os.devnull)

    def changeset(self) -> Changeset:
        return Changeset(self.changed, self.added, trailers=self.trailers)

    def changed(self) -> dict[str, bool] | None:
        if not self.ends:
            return None
        changed = changed_in(Diff(self.repository, *self.ends))
        return changed | {
            p: gone for each in self.coming for p, gone in (each.changed or {}).items()
        }

    def added(self) -> Added | None:
        if not self.ends:
            return None
        with scratch_folder() as store, Repository(self.repository.root, store) as repository:
            added = added_in(Diff(repository, *self.ends), self.call)
        for path, runs in (item for each in self.coming for item in (each.added() or {}).items()):
            added[path] = added.get(path, []) + runs
        return added

    def trailers(self) -> list[Waiver]:
        span = "..".join(end.commit for end in self.ends or ())
        return trailers_in(self.repository.ask("log", "--format=%B", span)) if span else []

    @cached_property
    def ends(self) -> tuple[Snapshot, Snapshot] | None:
        """None for a pull request that is named by its number, and so may be any branch's."""
        self.call.need_disk()
        repository, named = self.repository, self.head and not self.head.isdigit()
        if not repository.root or not named or not (head := repository.commit_of(self.head)):
            return None
        names = (f"origin/{self.base}", self.base) if self.base else _USUAL_BASES
        base = next(filter(None, map(repository.commit_of, names)), "")
        if not base or not (start := repository.ask("merge-base", base, head).strip()):
            fix = "fetch it, or run `git remote set-head origin --auto`"
            raise StandsDown("the base branch", "the pull request's base branch was not found", fix)
        return Snapshot(start, {}), Snapshot(head, {})
