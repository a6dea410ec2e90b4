"""What a session has run, used, edited and read."""

from __future__ import annotations

from cc_match.forms import Form

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    Effect = Sequence[str]  # a verb, then its entry, then for "unproven" the reason

_LISTS = ("ran", "ran_since_edit", "used", "used_since_edit", "edited", "read")
_MOST_DOUBTS = 20


class History:
    """Each list is one string, an entry to a line, which loads and searches fast at any size."""

    def __init__(self, lists: dict[str, str] | None = None, doubts: Iterable[Effect] = ()) -> None:
        self._lists = dict(lists or dict.fromkeys(_LISTS, "\n"))
        self._fresh: dict[str, dict[str, None]] = {name: {} for name in _LISTS}
        self.doubts = list(doubts)  # the latest runs that did not count

    def apply(self, effect: Effect) -> None:
        verb, entry = effect[0], effect[1].replace("\n", "\r")
        if verb == "unproven":
            self.doubts = [*self.doubts[-_MOST_DOUBTS:], effect]
            return
        self._fresh[verb][entry] = None
        if verb == "edited":
            self.doubts = []
            for name in ("ran_since_edit", "used_since_edit"):
                self._lists[name], self._fresh[name] = "\n", {}
        elif verb != "read":
            self._fresh[f"{verb}_since_edit"][entry] = None

    def lists(self) -> dict[str, str]:
        for name, fresh in self._fresh.items():
            old = self._lists[name]
            new = fresh if len(fresh) > 100 else [e for e in fresh if f"\n{e}\n" not in old]
            self._lists[name] = old + "".join(f"{entry}\n" for entry in new)
            fresh.clear()
        return self._lists


class Ledger:
    """The forms of one list. Only the entries that a check could match are ever built."""

    def __init__(self, text: str, forms_of: Callable[[str], Iterable[Form]]) -> None:
        self.text = text
        self.forms_of = forms_of

    def __iter__(self) -> Iterator[Form]:
        return self.holding([])

    def holding(self, words: list[list[str]]) -> Iterator[Form]:
        text, folded = self.text, Form(self.text).folded
        rarest = min(words, key=lambda group: sum(map(folded.count, group)), default=[""])
        for word in rarest:
            end = len(text) - 1
            while end > 0 and (found := folded.rfind(word, 1, end)) >= 0:
                end = text.rindex("\n", 0, found)
                yield from self.forms_of(text[end + 1 : text.index("\n", found)])
