"""What a session has run, used, edited and read."""

from collections.abc import Iterable, Sequence

Effect = Sequence[str]  # a verb, then its entry, then for "unproven" the reason
Lists = dict[str, dict[str, None]]  # each a set in the order of arrival

_SINCE_EDIT = ("ran_since_edit", "used_since_edit")
_MOST_DOUBTS = 20


class History:
    def __init__(self, lists: Lists | None = None, doubts: Iterable[Effect] = ()) -> None:
        names = ("ran", "used", "edited", "read", *_SINCE_EDIT)
        self.lists = {name: dict(lists[name]) if lists else {} for name in names}
        self.doubts = list(doubts)  # the latest runs that did not count

    def apply(self, effect: Effect) -> None:
        verb, entry = effect[:2]
        if verb == "unproven":
            self.doubts = [*self.doubts[-_MOST_DOUBTS:], effect]
            return
        self.lists[verb][entry] = None
        if verb == "edited":
            self.doubts = []
            self.lists |= {name: {} for name in _SINCE_EDIT}
        elif verb != "read":
            self.lists[f"{verb}_since_edit"][entry] = None
