"""Tell the commits that a turn made from those that it only pulled or checked out."""

import re
from itertools import takewhile

from cc_match.git.repository import Repository

_MAKES = re.compile(r"commit|.*\((pick|reword|edit|squash|fixup|continue|merge)\)|.*: Merge made")
_COPIES = ("cherry-pick", "revert", "am", "commit (cherry-pick)")
_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD")
_MOST_MOVES = 1000
_MOST_STATES = 5


def latest_move(repository: Repository) -> str:
    return "".join(_moves(repository, 1))


def arrived_since(repository: Repository, move: str, start: str, head: str) -> list[str]:
    """Commits whose lines are not the turn's. It began at `start`, just after HEAD's `move`."""
    names = "".join(f"{name}\n" for name in _UNFINISHED).encode()
    found = repository.ask("cat-file", "--batch-check=%(objectname)", stdin=names).splitlines()
    arrived = [line for line in found if not line.endswith("missing")]
    own: set[str] = set()
    if head and head != start:
        moves = list(takewhile(move.__ne__, _moves(repository, _MOST_MOVES)))
        for entry in reversed(moves):
            commits, _, action = entry.split("\0")
            commit, *parents = commits.split()
            # A copy of another commit is the turn's only where it stands on the turn's own work.
            if own.intersection(parents) if action.startswith(_COPIES) else _MAKES.match(action):
                own.add(commit)
                arrived += parents[1:]
            else:
                arrived.append(commit)
        arrived.append(head)
    return [c for c in dict.fromkeys(reversed(arrived)) if c not in own and c != start][
        :_MOST_STATES
    ]


def _moves(repository: Repository, count: int) -> list[str]:
    options = (f"-{count}", "--format=%H %P%x00%gd%x00%gs", "--date=raw", "--no-show-signature")
    return repository.ask("log", "--walk-reflogs", *options, "HEAD", "--").split("\n")[:-1]
