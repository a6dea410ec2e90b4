"""An event is one thing that a rule can be tested against."""

import os

from cc_match.events.call import Call
from cc_match.events.change import Change
from cc_match.events.changeset import Changeset
from cc_match.events.forms import Form, Forms, PathForm
from cc_match.shell.command import Command, workplace
from cc_match.system.files import as_on_disk, real
from cc_match.system.limits import CheckFailed, NotJudged
from cc_rules.checkout import git_root, main_checkout
from cc_rules.paths import is_absolute, is_inside


class Event:
    failure: CheckFailed | NotJudged | None = None  # why the events of its kind are unknown
    changeset: Changeset | None = None  # of a commit or a pull request
    rule_root: str | None = None  # the folder that paths are spelt from

    def __init__(
        self,
        kind: str,
        call: Call,
        path: str = "",
        change: Change | None = None,
        step: Command | None = None,
        tool: str = "",
    ) -> None:
        self.kind, self.call, self.path, self.change = kind, call, path, change
        self.tool = tool or call.tool
        self.step = step  # the part of a shell command that this event is about
        self.gathered: dict[object, Forms] = {}
        self.lone_forms: dict[
            object, Form
        ] = {}  # of the fields that leave a rule nothing to choose

    def earlier_steps(self) -> list[Command]:
        return self.call.script.before(self.step) if self.step else []

    @property
    def is_remote(self) -> bool:
        return self.step is not None and self.step.is_remote

    def places(self) -> list[str]:
        """The folders in which it happens."""
        if self.is_remote:
            return [self.call.cwd]
        if self.path:
            return [self.path.rpartition("/")[0] or "/"]
        try:
            if self.changeset:
                return sorted(set(map(os.path.dirname, self.changeset.changed or ())))
            if self.kind == "bash":
                steps = [self.step] if self.step else self.call.script.commands
                return sorted({workplace(step) for step in steps if not step.is_remote})
        except (CheckFailed, NotJudged):
            pass  # a rule that needs these says so
        return [self.call.cwd]

    def plain_path_forms(self, path: str) -> list[PathForm]:
        """Without a look at the disk, for the many paths of a commit or a session."""
        own = self.rule_root
        root = (
            own
            if own and is_inside(path, own) and is_inside(own, self.call.root)
            else self.call.root
        )
        if not is_inside(path, root):
            return [PathForm(path, "outside")]
        return [PathForm(path[len(root) :].lstrip("/"), "relative"), PathForm(path, "inside")]

    def shown_path(self) -> str:
        return self.path_forms(self.path)[0].text

    def root_for(self, path: str) -> str:
        """The folder that `path` is relative to, for the rule being tested."""
        own = self.rule_root
        checkout = git_root(path) if self.call.live else None
        if checkout and main_checkout(checkout) != checkout and not is_inside(own or "", checkout):
            return checkout  # a linked worktree, judged by rules kept outside it
        return own if own and is_inside(path, own) else self.call.root

    def path_forms(self, path: str) -> list[PathForm]:
        """A path as absolute and as project-relative, and the same for a link's target."""
        if self.is_remote:
            return [PathForm(path, "outside" if is_absolute(path) else "relative")]
        target = real(path) if self.call.live else path
        forms: dict[str, PathForm] = {}
        for spelling in dict.fromkeys(
            (path, target, as_on_disk(target) if self.call.live else path)
        ):
            root = self.root_for(spelling)
            roots = (
                (root, real(root)) if self.call.live and not is_inside(spelling, root) else (root,)
            )
            inside = next((folder for folder in roots if is_inside(spelling, folder)), None)
            if inside:
                relative = spelling[len(inside) :].lstrip("/") or "."
                forms[relative] = PathForm(relative, "relative")
            forms[spelling] = PathForm(spelling, "inside" if inside else "outside")
        if any(form.place == "relative" for form in forms.values()):
            for form in forms.values():
                form.place = form.place.replace("outside", "inside")
        return sorted(forms.values(), key=lambda form: form.place != "relative")
