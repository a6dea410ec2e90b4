"""What a `git commit` would say, and what it would hold."""

from cc_match.events.event import Event
from cc_match.events.forms import Form, Forms
from cc_match.fields.staging import paths_committed
from cc_match.shell.command import Command, is_known, workplace
from cc_match.shell.files import touches
from cc_match.system.files import absolute, read_file
from cc_rules.checkout import git_root


def commit_message(event: Event) -> Forms:
    command = event.step
    if not command or not command.is_git("commit"):
        return None
    arguments = command.arguments
    parts: list[str | None] = list(arguments.values("-m", "--message"))
    if any(not is_known(part) and part.startswith(("$", "`")) for part in parts if part):
        return None
    parts += [_message_file(name, command, event) for name in arguments.values("-F", "--file")]
    if not parts or None in parts:
        return None
    return [Form("\n\n".join(p.strip() for p in [*parts, *arguments.values("--trailer")] if p))]


def _message_file(name: str, command: Command, event: Event) -> str | None:
    if name in ("-", "/dev/stdin"):
        return command.stdin
    path = absolute(name, workplace(command))
    written = [t for step in event.earlier_steps() for t in touches(step) if t.path == path]
    if written:
        return written[-1].text
    event.call.need_disk()
    return read_file(path) or None


def staged(event: Event) -> Forms:
    """Without deletions: taking a banned file out again must stay possible."""
    command = event.step
    if not command or not command.is_git("commit"):
        return None
    event.call.need_disk()
    if (root := git_root(workplace(command))) is None:
        return None
    paths = paths_committed(command, event.earlier_steps(), root)
    return [form for path in sorted(paths) for form in event.plain_path_forms(path)]
