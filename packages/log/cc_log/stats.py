"""What became of each rule's hits: which rules help, and which only annoy."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cc_log.allowances import call_key
from cc_log.boundary import printable
from cc_log.json_lines import Json
from cc_log.rule_names import RuleName

_HEEDED = ("changed", "declined")
_OVERRULED = ("allowed", "approved", "waived")
COUNTS = ("hits", "warned", *_HEEDED, "retried", *_OVERRULED)
_MOST_OPEN = 32  # stops whose end is not known yet
_CALLS = ("bash", "file", "read", "tool", "prompt", "stop")


@dataclass(eq=False)
class _Stop:
    """One rule's block or question."""

    rule: RuleName
    action: str
    session: object
    call_id: object
    call: str
    was_followed: bool = False  # by a call that went through


class _Fates:
    def __init__(self) -> None:
        self.counts: defaultdict[RuleName, Counter[str]] = defaultdict(Counter)
        self.open: list[_Stop] = []

    def add(self, record: Json) -> None:
        event, payload = record["event"], record["payload"]
        own = [stop for stop in self.open if stop.session == payload.get("session_id")]
        if event == "allow":
            given = record["allow"]
            named = (
                s
                for s in own
                if s.rule[0] in given["rules"] and given.get("call", s.call) == s.call
            )
            for stop in {stop.rule: stop for stop in named}.values():
                self.close(stop, "allowed")
        for stop in own:
            if (
                event == "result"
                and stop.action == "ask"
                and stop.call_id == payload.get("tool_use_id")
            ):
                self.close(stop, "approved")
            stop.was_followed |= event in _CALLS and record["decision"] in ("pass", "warn")
        for rule in {
            (w["rule"], w["source"]) for w in record.get("waived", ()) if w["by"] != "allow"
        }:
            self.counts[rule]["waived"] += 1
        for rule, action in {(h["rule"], h["source"]): h["action"] for h in record["hits"]}.items():
            self.counts[rule]["hits"] += 1
            self.counts[rule]["warned"] += action == "warn"
            if action != "warn" and action == record["decision"]:
                self._begin(
                    _Stop(
                        rule,
                        action,
                        payload.get("session_id"),
                        payload.get("tool_use_id"),
                        call_key(payload),
                    ),
                    own,
                )

    def _begin(self, new: _Stop, own: list[_Stop]) -> None:
        for old in own:
            is_again = old.call == new.call or not old.was_followed
            if (old.rule, old.action) == (new.rule, "block") and is_again:
                self.close(old, "retried")
        self.open.append(new)
        if len(self.open) > _MOST_OPEN:
            self.close(self.open[0])

    def close(self, stop: _Stop, fate: str = "") -> None:
        fate = fate or ("declined" if stop.action == "ask" else "changed" * stop.was_followed)
        self.counts[stop.rule][fate] += 1
        self.open.remove(stop)


def stats(records: Iterable[Json], rules: Iterable[RuleName] = ()) -> list[Json]:
    """Noisiest first: by how often a rule was fought or overruled, then by its hits."""
    fates = _Fates()
    for record in records:
        if (fates.open or record.get("hits") or "waived" in record) and "event" in record:
            fates.add(record)
    while fates.open:
        fates.close(fates.open[0])
    rows: list[Json] = [
        {"rule": key[0], "source": key[1], **{name: fates.counts[key][name] for name in COUNTS}}
        for key in sorted({*rules, *fates.counts})
    ]
    rows.sort(key=lambda row: (-sum(row[name] for name in ("retried", *_OVERRULED)), -row["hits"]))
    return [row | {"reading": _reading(row)} for row in rows]


def as_table(rows: list[Json]) -> Iterator[str]:
    if not rows:
        yield "No rule has hit anything in these logs."
        return
    shared = Counter(row["rule"] for row in rows)
    names = [printable(r["rule"]) + f" ({r['source']})" * (shared[r["rule"]] > 1) for r in rows]
    width = max(map(len, [*names, "RULE"]))
    yield "  ".join(["RULE".ljust(width), *(name.upper() for name in COUNTS), "READING"])
    for name, row in zip(names, rows, strict=True):
        cells = (str(row[count] or ".").rjust(len(count)) for count in COUNTS)
        yield "  ".join([name.ljust(width), *cells, row["reading"]])


def _reading(row: Json) -> str:
    heeded, overruled = (sum(row[name] for name in names) for names in (_HEEDED, _OVERRULED))
    if overruled > heeded:
        return "annoys: mostly overruled"
    if row["retried"] > heeded:
        return "unclear: mostly retried"
    if heeded:
        return "helps"
    return "warns" if row["warned"] else "too early to say" if row["hits"] else "never fired"
