"""Judge whole files, or what a change adds, as the hook would have judged the writes."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from pathspec import GitIgnoreSpec

from cc_match.events.call import Call, gate_payload, tool_payload
from cc_match.events.changeset import Changeset
from cc_match.events.difference import Difference, added_in, changed_in, event_of
from cc_match.events.event import Event
from cc_match.events.of_call import about
from cc_match.git import git_paths
from cc_match.git.diffs import Delta, Diff
from cc_match.judgement import Judgement
from cc_match.judgement.moves import Moves
from cc_match.modes.gate_exceptions import report_idle_waivers
from cc_match.rulebook import Rulebook
from cc_match.system.files import read_file
from cc_rules.checkout import git_root
from cc_rules.paths import absolute


@dataclass
class Gate:
    rulebook: Rulebook
    ask_model: bool
    explain: bool
    project: Rulebook  # all of its rules, wherever they govern

    def whole_files(self, paths: list[str]) -> Iterator[Judgement]:
        files: dict[str, None] = {}
        for path in map(absolute, paths):
            if not os.path.lexists(path):
                raise ValueError(f"{path}: no such file or folder")
            files |= dict.fromkeys(_files_below(path) if os.path.isdir(path) else [path])
        for file in files:
            call = self._call("Write", file)
            event = Event(
                "file", call, file, Difference(file, call, None, str, partial(read_file, file))
            )
            judgement = self._judge(event)
            report_idle_waivers(judgement, event, self.rulebook)
            yield judgement

    def changes(
        self, diff: Diff, deltas: Iterable[Delta], is_past: bool = False
    ) -> Iterator[tuple[Judgement, Event]]:
        def event(delta: Delta) -> Event:
            tool = "Write" if delta.kind == "create" else "Edit"
            call = self._call(tool, f"{diff.repository.root}/{delta.name}")
            call.is_past = is_past
            return event_of(diff, delta, call)

        moves = Moves(lambda: map(event, diff.losing()), self.rulebook)
        for changed in map(event, deltas):
            judgement = self._judge(changed)
            moves.excuse(judgement, changed)
            judgement.ask_model()
            yield judgement, changed

    def has_rules_on(self, kind: str) -> bool:
        return bool(self.project.covering(kind, "", in_gate=True))

    def whole(
        self, kind: str, diff: Diff, changeset: Changeset, is_past: bool = False
    ) -> Judgement:
        """Judge a commit or a pull request. `changeset` has all but its changes."""
        call = Call(gate_payload(kind), ask_model=self.ask_model, in_gate=True)
        call.is_past, call.kind = is_past, kind
        whole = Changeset(
            lambda: changed_in(diff),
            lambda: added_in(diff, call),
            changeset.message,
            changeset.trailers,
        )
        whole.title, whole.body = changeset.title, changeset.body
        judgement = self._judge(about(kind, whole, call))
        judgement.ask_model()
        return judgement

    def _call(self, tool: str, path: str) -> Call:
        return Call(tool_payload(tool, file_path=path), ask_model=self.ask_model, in_gate=True)

    def _judge(self, event: Event) -> Judgement:
        judgement = Judgement(event.call, self.explain)
        judgement.judge_events([event], self.rulebook)
        return judgement


def _files_below(folder: str) -> Iterator[str]:
    if git_root(folder):
        names = git_paths(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    else:
        ignored = GitIgnoreSpec.from_lines((read_file(f"{folder}/.gitignore") or "").splitlines())
        names = list(ignored.match_tree_files(folder, follow_links=False, negate=True))
    paths = (absolute(f"./{name}", folder) for name in sorted(set(names)))
    return (path for path in paths if os.path.isfile(path) and not os.path.islink(path))
