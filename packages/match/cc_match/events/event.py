"""An event is one thing that a rule can be tested against."""

from __future__ import annotations

import os

from cc_match.forms import Form, PathForm
from cc_match.lean import load
from cc_rules.checkout import git_root, is_inside, main_checkout
from cc_rules.vocabulary import FIELD_ALIASES, FIELDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from cc_match.events.call import Call
    from cc_match.events.change import Change
    from cc_match.shell.command import Command

    Forms = Iterable[Form] | None


class Event:
    def __init__(
        self,
        kind: str,
        call: Call,
        path: str = "",
        change: Change | None = None,
        step: Command | None = None,
    ) -> None:
        self.kind = kind
        self.call = call
        self.path = path
        self.change = change
        self.step = step  # the part of a shell command that this event is about
        self.rule_root: str | None = None  # set by `forms` for the field being gathered
        self._forms: dict[tuple[str, str | None], Forms] = {}

    def forms(self, field: str, rule_root: str | None = None) -> Forms:
        key = (field, rule_root)
        self.rule_root = rule_root
        if key not in self._forms:
            self._forms[key] = self._gather(field)
        return self._forms[key]

    def _gather(self, field: str) -> Forms:
        name = FIELD_ALIASES.get(field, field)
        if name in self.call.given:
            return [Form(self.call.given[name])]
        # As under Hookify, another tool's own `branch` or `prompt` is what a rule means by it.
        own_key = self.kind == "tool" and field in self.call.input
        if name in FIELDS and self.kind in FIELDS[name][2] and not own_key:
            forms: Forms = load(f"fields.{FIELDS[name][0]}", name)(self)
        else:
            forms = load("fields.tool", "input_key")(self, field)
        return forms

    def earlier_steps(self) -> list[Command]:
        steps = self.call.script.commands if self.step else []
        return steps[: steps.index(self.step)] if self.step else []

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
        return [PathForm(path[len(root) :].lstrip(os.sep), "relative"), PathForm(path, "inside")]

    def shown_path(self) -> str:
        self.rule_root = None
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
        real = os.path.realpath(path) if self.call.live and path.isprintable() else path
        forms: dict[str, PathForm] = {}
        for spelling in dict.fromkeys((path, real)):
            root = self.root_for(spelling)
            roots = (root, os.path.realpath(root)) if real != path else (root,)
            inside = next((folder for folder in roots if is_inside(spelling, folder)), None)
            if inside:
                relative = spelling[len(inside) :].lstrip(os.sep) or os.curdir
                forms[relative] = PathForm(relative, "relative")
            forms[spelling] = PathForm(spelling, "inside" if inside else "outside")
        if any(form.place == "relative" for form in forms.values()):
            for form in forms.values():
                form.place = form.place.replace("outside", "inside")
        return sorted(forms.values(), key=lambda form: form.place != "relative")
