"""The command line of cc-log."""

import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from enum import Enum
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from cc_log.allow import allow, log_to_allow_in
from cc_log.append import append
from cc_log.audit import as_text, audit
from cc_log.boundary import printable
from cc_log.chain import breaks
from cc_log.json_lines import dumps
from cc_log.period import start_of
from cc_log.query import Selection, describe_session, hit_counts, records
from cc_log.rule_names import enabled_in, names_at
from cc_log.secrets import redacted
from cc_log.stats import as_table, stats

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


Command = TypeVar("Command", bound=Callable[..., None])
_PEOPLE, _PIPELINES = "Look into sessions", "Pipelines"


class Format(str, Enum):
    json = "json"
    text = "text"


def _show_version(context: typer.Context, wanted: bool) -> None:
    if wanted:
        print(context.info_name, version("cc-enforcer"))
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", callback=_show_version, help="Print the version.")
]
Session = Annotated[str | None, typer.Option(metavar="ID", help="Only this session.")]
Project = Annotated[
    str | None, typer.Option(metavar="DIR", help="Only sessions started in this folder.")
]
Output = Annotated[
    Format | None,
    typer.Option("--format", metavar="json|text", help="Default: text on a terminal."),
]
Since = Annotated[
    str | None,
    typer.Option(metavar="PERIOD", help='Only what is newer than 30d, "last week" or 2026-01-01.'),
]


def _command(name: str, group: str, example: str) -> Callable[[Command], Command]:
    return app.command(name, rich_help_panel=group, epilog=f"Example: cc-log {name} {example}")


@app.callback()
def options(version: Version = False) -> None:
    """Store and read the logs of agents' sessions."""


@_command("audit", _PEOPLE, '--since "last week"')
def audit_command(
    session: Session = None,
    project: Project = None,
    since: Since = None,
    limit: Annotated[int, typer.Option(metavar="N", help="How many hits to list.")] = 20,
    output: Output = None,
) -> None:
    """Show how many calls were blocked, asked about or warned, then the latest hits."""
    if limit < 0:
        raise ValueError("--limit takes 0 or more")
    found = records(_select(session, project, since), hits_only=True, and_exceptions=True)
    report = audit((record for record, _ in found), limit)
    if output is Format.text or (output is None and sys.stdout.isatty()):
        print("\n".join(as_text(report)))
    else:
        _print([report])


@_command("allow", _PEOPLE, "no-force-push 1h")
def allow_command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME [PERIOD]]", hidden=True),
    ] = None,
    session: Annotated[
        str | None, typer.Option(metavar="ID", help="Default: this project's latest session.")
    ] = None,
) -> None:
    """Allow the call that was just stopped, once, or whatever one rule stops.

    With a rule's NAME, that lasts until the session ends, or for a PERIOD such
    as "10 minutes".
    """
    log = log_to_allow_in(session)
    print(printable(allow(log, words or [], names_at)))
    if not session:
        print(f"In session {Path(log).stem}.")


@_command("stats", _PEOPLE, "--project .")
def stats_command(
    session: Session = None,
    project: Project = None,
    since: Since = None,
    rules: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(
            metavar="FILE",
            help="From `cc-rules parse`, to name idle rules; - is stdin.",
        ),
    ] = None,
    output: Output = None,
) -> None:
    """Say what became of each rule's hits, noisiest rule first."""
    found = (record for record, _ in records(_select(session, project, since)))
    rows = stats(found, enabled_in(rules.read()) if rules else ())
    if output is Format.text or (output is None and sys.stdout.isatty()):
        print("\n".join(as_table(rows)))
    else:
        _print(rows)


@_command("sessions", _PEOPLE, "--project .")
def sessions(project: Project = None, since: Since = None) -> None:
    """List the stored sessions."""
    _print(map(describe_session, _select(None, project, since).logs()))


@_command("verify", _PEOPLE, "--project .")
def verify(
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", hidden=True)] = None,
    session: Session = None,
    project: Project = None,
    since: Since = None,
) -> None:
    """Name the first line of each log that was changed, removed or inserted. Exits 1 if any.

    Without a FILE, it checks the stored logs.
    """
    logs = files or _select(session, project, since).logs()
    if session and not logs:
        raise ValueError(f'session "{session}" has no log; `cc-log sessions` lists those stored')
    broken = set()
    for log in logs:
        with open(sys.stdin.fileno() if log == "-" else log, "rb") as file:
            for number, cause in breaks(file):
                print(printable(f"{log}:{number}: {cause}"), flush=True)
                broken.add(log)
    typer.echo(f"{len(logs) - len(broken)} intact, {len(broken)} broken", err=True)
    raise typer.Exit(1 if broken else 0)


@_command("append", _PIPELINES, "--reply <verdicts.jsonl")
def append_command(
    reply: Annotated[
        bool, typer.Option("--reply", help="Print only the reply for the agent.")
    ] = False,
) -> None:
    """Store each verdict on stdin, and pass it on."""
    raise typer.Exit(append(reply_only=reply))


@_command("read", _PIPELINES, "--hits --redact")
def read(
    session: Session = None,
    project: Project = None,
    since: Since = None,
    hits: Annotated[bool, typer.Option("--hits", help="Only records with a hit.")] = False,
    redact: Annotated[
        bool, typer.Option("--redact", help="Mask what looks like a secret.")
    ] = False,
) -> None:
    """Print stored records, oldest session first."""
    found = records(_select(session, project, since), hits_only=hits)
    sys.stdout.buffer.writelines(
        dumps(redacted(r)) + b"\n" if redact else line for r, line in found
    )
    sys.stdout.buffer.flush()


@_command("hits", _PIPELINES, "--since 30d")
def hits_command(session: Session = None, project: Project = None, since: Since = None) -> None:
    """Count the events that each rule hit."""
    found = records(_select(session, project, since), hits_only=True)
    _print(hit_counts(record for record, _ in found))


def _select(session: str | None, project: str | None, since: str | None) -> Selection:
    return Selection(
        session, project, start_of(since, datetime.now().astimezone()) if since else None
    )


def _print(values: Iterable[object]) -> None:
    for value in values:
        print(dumps(value).decode(), flush=True)
