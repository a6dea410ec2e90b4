"""Hits for a person to read: strictest first, without repeats, and capped."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cc_match.judgement.verdict import Hit, Verdict, Waived
from cc_match.reports.tally import Tally
from cc_rules.problems import printable
from cc_rules.shapes import Json
from cc_rules.vocabulary import ACTIONS, PROTECT_RULES

MOST_SHOWN = 100


def report(verdicts: Iterable[Verdict], tally: Tally) -> Iterator[str]:
    counts: Counter[str] = Counter()
    kept: dict[str, dict[str, Hit]] = {action: {} for action in reversed(ACTIONS)}
    waived = 0
    for verdict in verdicts:
        for entry in verdict.get("explanation", ()):
            yield from map(printable, _explained(entry))
        for each in verdict.get("waived", ()):
            waived += 1
            if waived <= MOST_SHOWN:
                yield printable(
                    ": ".join(
                        filter(None, (_place(each), f"waived {each['rule']}", why_waived(each)))
                    )
                )
        for hit in verdict["hits"]:
            shelf, line = kept[hit["action"]], headline(hit)
            if line not in shelf:
                counts[hit["action"]] += 1
                if len(shelf) < MOST_SHOWN:
                    shelf[line] = hit
    shown = [item for shelf in kept.values() for item in shelf.items()][:MOST_SHOWN]
    told: set[str] = set()
    for line, hit in shown:
        yield line
        for text in details(hit):
            if text not in told:
                told.add(text)
                yield from (f"    {printable(part)}".rstrip() for part in text.split("\n"))
    if counts.total() > len(shown):
        yield f"… and {counts.total() - len(shown)} more; --format json lists them all"
    totals = ", ".join(f"{counts[action]} {action}" for action in kept if counts[action])
    if tally.exit_code == 2:
        yield f"{totals or 'no hit'}; failed, since the rules have a problem (see above)"
    else:
        yield (totals or "pass") + f", {waived} waived" * bool(waived)


def why_waived(hit: Waived) -> str:
    return f"{hit['reason']} ({hit['by']})"


def _place(hit: Hit) -> str:
    place = hit.get("path", "") + (f":{hit['line']}" if "line" in hit else "")
    return f'{hit["commit"]} "{hit["subject"][:60]}" {place}'.strip() if "commit" in hit else place


def headline(hit: Hit) -> str:
    place = _place(hit)
    matched = "" if hit["matched"] == hit.get("path") else hit["matched"]
    return printable(": ".join(filter(None, (place, f"{hit['action']} {hit['rule']}", matched))))


def details(hit: Hit) -> list[str]:
    failure = f"Could not be checked: {hit['failure']}" if "failure" in hit else ""
    return list(filter(None, (failure, hit["message"], hit.get("reason"), hit.get("note"))))


def _explained(entry: Json) -> Iterator[str]:
    if entry["rule"] == PROTECT_RULES and entry["result"] in ("no hit", "skipped"):
        return  # the user did not write it, and is not asking about it
    yield f"{entry['rule']}: {entry['result']}, as {entry['why']}"
    if "condition" in entry:
        condition = entry["condition"]
        is_list = isinstance(condition["pattern"], list)
        for index, pattern in enumerate(
            condition["pattern"] if is_list else [condition["pattern"]]
        ):
            start = f"if   {condition['field']} {condition['operator']}"
            yield f"    {' ' * len(start) if index else start} {pattern}"
        yield from (f"    saw  {text}" for text in entry["saw"])
