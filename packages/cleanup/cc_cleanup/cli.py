"""The command line of cc-cleanup."""

from datetime import datetime
from typing import Annotated

import typer
from rich.filesize import decimal

from cc_cleanup.removal import remove_old_logs
from cc_log.boundary import run_tool
from cc_log.cli import Version
from cc_log.period import start_of

app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)


@app.command(epilog='Example: cc-cleanup "3 months" --dry-run')
def cleanup(
    period: Annotated[list[str] | None, typer.Argument(metavar="[PERIOD]", hidden=True)] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only say what would be removed.")
    ] = False,
    version: Version = False,
) -> None:
    """Remove old session logs.

    PERIOD says what to keep: 30d, "3 months", "last week", or a date such as
    2026-01-01. The default is 180 days.
    """
    try:
        cutoff = start_of(" ".join(period or ["180 days"]), datetime.now().astimezone())
    except ValueError as error:
        raise ValueError(f"{error}. Nothing was removed.") from None
    print(f"Cutoff: {cutoff:%Y-%m-%d %H:%M %Z}", flush=True)
    sizes = list(remove_old_logs(cutoff, dry_run))
    logs = "1 session log" if len(sizes) == 1 else f"{len(sizes)} session logs"
    print(f"{'Would remove' if dry_run else 'Removed'} {logs} ({decimal(sum(sizes))}).", flush=True)


def main() -> None:
    run_tool("cc-cleanup", lambda: app(windows_expand_args=False))
