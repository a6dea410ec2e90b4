"""What a commit would hold, worked out without touching the real index."""

import os

from cc_match.git import git_paths
from cc_match.git.state import ignored, tracked_files
from cc_match.shell.command import Command, is_known, workplace
from cc_match.shell.files import touches
from cc_rules.checkout import git_root
from cc_rules.paths import absolute, is_inside


def index_for(commit: Command, earlier_steps: list[Command], root: str) -> "Index":
    index = Index(root)
    for step in earlier_steps:
        index.apply(step)
    arguments = commit.arguments
    named = arguments.operands[1:]
    if named and not arguments.has("-i", "--include"):
        index.paths = _within(index.paths, commit, named)
        index.deleted = _within(index.deleted, commit, named)
    if named or arguments.has("-a", "--all"):
        index.add(commit, named or [":/"], untracked=False)
    return index


class Index:
    def __init__(self, root: str) -> None:
        self.root = root
        fields = git_paths(root, "diff", "--cached", "--name-status", "--no-renames", "-z")
        staged = {
            f"{root}/{name}": kind for kind, name in zip(fields[::2], fields[1::2], strict=True)
        }
        self.deleted = {path for path, kind in staged.items() if kind == "D"}
        self.paths = staged.keys() - self.deleted  # that it adds or changes
        self.added: set[str] = set()  # of those, the ones that it takes from the working tree
        self.texts: dict[str, str] = {}  # that earlier steps write
        self.written: set[str] = set()
        self.removed: set[str] = set()
        self.ignored: list[str] = []  # what earlier steps put in .gitignore

    def apply(self, step: Command) -> None:
        if step.is_remote or step.inert_options:
            return
        for touch in touches(step):
            if touch.verb == "delete":
                self.removed.add(touch.path)
            elif touch.verb != "read":
                self.written.add(touch.path)
                self.texts[touch.path] = self.texts.get(touch.path, "") + (touch.text or "")
            if touch.path == f"{self.root}/.gitignore" and touch.text:
                self.ignored += touch.text.split()
        if step.program != "git" or git_root(workplace(step)) != self.root:
            return
        arguments = step.arguments
        named = [name for name in arguments.operands[1:] if is_known(name) and name != "HEAD"]
        if step.is_git("add", "stage") and not arguments.has("-n", "--dry-run"):
            everything = [":/"] if arguments.has("-A", "--all", "-u", "--update") else []
            self.add(step, named or everything, untracked=not arguments.has("-u", "--update"))
        elif step.is_git("mv"):
            self.paths.update(t.path for t in touches(step) if t.verb == "write")
        elif step.is_git("commit", "stash"):
            self.paths, self.deleted = set(), set()
        elif (step.is_git("reset", "rm") and not arguments.has("--soft")) or (
            step.is_git("restore") and arguments.has("--staged", "-S")
        ):
            self.paths -= _within(self.paths, step, named or [self.root])
            self.deleted -= _within(self.deleted, step, named or [self.root])
        if step.is_git("rm", "mv"):
            self.deleted.update(t.path for t in touches(step) if t.verb == "delete")

    def add(self, step: Command, names: list[str], untracked: bool) -> None:
        folder, forced = workplace(step), step.arguments.has("-f", "--force")
        # From the root, since the command may be about to make its folder.
        specs = [n if n.startswith(":") else absolute(n, folder) for n in names]
        specs = [spec for spec in specs if spec.startswith(":") or is_inside(spec, self.root)]
        if not specs:
            return
        listing = ["ls-files", "-z", "--modified", *["--others"] * untracked]
        listing += (
            [] if forced else ["--exclude-standard", *(f"--exclude={x}" for x in self.ignored)]
        )
        found = {f"{self.root}/{name}" for name in git_paths(self.root, *listing, "--", *specs)}
        gone = _within(found, step, [*self.removed]) - self.written
        deleted = gone | {path for path in found if not os.path.lexists(path)}
        # Files that the command itself may have made by then.
        coming = _within(self.written, step, [self.root if n == ":/" else n for n in names])
        coming |= {absolute(n, folder) for n in names if not {"*", ":"} & set(n)} - deleted
        coming = {path for path in coming if path in self.written or not os.path.lexists(path)}
        coming = {path for path in coming if is_inside(path, self.root)}
        if coming and untracked and not forced:
            coming -= ignored(coming)
        # A tracked file that the command edits first is not modified yet.
        coming = coming if untracked else coming & tracked_files(self.root)
        self.added |= found | coming
        self.deleted |= deleted
        self.paths = (self.paths | found) - deleted | coming


def _within(paths: set[str], step: Command, names: list[str]) -> set[str]:
    folders = [absolute(name, workplace(step)) for name in names]
    return {path for path in paths if any(is_inside(path, folder) for folder in folders)}
