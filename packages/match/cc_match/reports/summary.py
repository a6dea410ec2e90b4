"""For each rule, how many hits it had, with a few samples: the answer to a replay."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from cc_log.secrets import masked
from cc_match.judgement.verdict import Hit, RuleKey, Verdict, key_of
from cc_match.reports.tally import Tally
from cc_rules.problems import printable

_SAMPLES = 3
_PREDATES = "more from before its directive"
_SAMPLE_CHARACTERS = 74


def report(verdicts: Iterable[Verdict], tally: Tally) -> Iterator[str]:
    counts: defaultdict[RuleKey, Counter[str]] = defaultdict(Counter)
    samples: defaultdict[RuleKey, dict[str, None]] = defaultdict(dict)
    events: Counter[str] = Counter()
    in_commit: set[tuple[RuleKey, str]] = set()  # a commit counts once, however many files it has
    for verdict in verdicts:
        for key, what in _outcomes(verdict):
            counts[key][what] += (key, what) not in in_commit
            if tally.by_commit:
                in_commit.add((key, what))
        for hit in verdict["hits"]:
            own = samples[key_of(hit)]
            if len(own) < _SAMPLES and not any(hit.get("commit", "\0") in each for each in own):
                own[_sample(verdict, hit) + " (before its directive)" * ("predates" in hit)] = None
        events[verdict["event"]] += 1
        if verdict["event"] == "commit":  # its own verdict comes after those of its files
            in_commit.clear()
    hits = Counter({key: own.pop("hit") for key, own in counts.items() if "hit" in own})
    judged = events.total() - sum(events[kind] for kind in ("result", "start", "notice", "other"))
    unit = "commit" if tally.by_commit else ""
    yield f"{_count(events['commit'] if tally.by_commit else judged, unit or 'event')} judged"
    for key in sorted({*tally.rules, *hits} if judged else (), key=lambda key: (-hits[key], key)):
        name = f"{key[0]} ({which})" if (which := tally.qualifier(key)) else key[0]
        more = "".join(f", {count} {what}" for what, count in sorted(counts[key].items()))
        event = tally.rules[key]["event"] if key in tally.rules else "all"
        if tally.in_gate and event not in ("all", "file") and not events[event]:
            yield f"{printable(name)}: not tried, as there is no {event} event here"
            continue
        yield f"{printable(name)}: {_count(hits[key], unit or 'hit')}{more}"
        yield from (f"    {sample}" for sample in samples[key])


def _outcomes(verdict: Verdict) -> Iterator[tuple[RuleKey, str]]:
    for hit in verdict["hits"]:
        yield key_of(hit), _PREDATES if hit.get("predates") else "hit"
    for entry in verdict.get("not_judged", ()):
        yield key_of(entry), "not judged"
    for waived in verdict.get("waived", ()):
        yield key_of(waived), "waived"


def _sample(verdict: Verdict, hit: Hit) -> str:
    payload = verdict["payload"]
    text = payload.get("tool_input", {}).get("command") or payload.get("prompt")
    text = text or ("" if hit["matched"] == hit.get("path") else hit["matched"])
    sample = printable(masked(str(text)[:1000]))[:_SAMPLE_CHARACTERS]
    if "path" in hit and not payload.get("tool_input", {}).get("command"):
        sample = ": ".join(
            filter(None, (printable(hit["path"]) + f":{hit.get('line')}" * ("line" in hit), sample))
        )
    return (
        printable(f'{hit["commit"]} "{hit["subject"][:40]}" ') + sample
        if "commit" in hit
        else sample
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
