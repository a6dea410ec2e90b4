"""A changeset is what a commit, a pull request or a turn changes as a whole."""

from collections.abc import Callable
from functools import cached_property

from cc_match.code.waivers import Waiver

Added = dict[str, list[str]]  # by path, each run of added lines


class Changeset:
    """None always means unknown. What costs a question to git is gathered only if a rule asks."""

    title: str | None = None
    body: str | None = None

    def __init__(
        self,
        changed: Callable[[], dict[str, bool] | None] = dict,  # by path, whether it is deleted
        added: Callable[[], Added | None] = dict,
        message: Callable[[], str | None] = lambda: None,
        trailers: Callable[[], list[Waiver]] = list,
    ) -> None:
        self._changed, self.added = changed, added
        self.message, self.trailers = message, trailers

    @cached_property
    def changed(self) -> dict[str, bool] | None:
        return self._changed()
