"""For each rule, how many events it hit, with a few samples: the answer to a replay."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from cc_log.secrets import masked
from cc_match.judgement.verdict import Hit, RuleKey, Verdict, key_of
from cc_match.reports.tally import Tally
from cc_rules.problems import printable

_SAMPLES = 3
_SAMPLE_CHARACTERS = 74


def report(verdicts: Iterable[Verdict], tally: Tally) -> Iterator[str]:
    hits: Counter[RuleKey] = Counter()
    asides: defaultdict[RuleKey, Counter[str]] = defaultdict(Counter)
    samples: defaultdict[RuleKey, dict[str, None]] = defaultdict(dict)
    counted: set[tuple[RuleKey, str]] = set()  # a commit counts once, however many files it hit
    events: Counter[str] = Counter()
    for verdict in verdicts:
        events[verdict["event"]] += 1
        for key, hit in {key_of(hit): hit for hit in verdict["hits"]}.items():
            if "commit" in hit and (key, hit["commit"]) in counted:
                continue
            counted.update([(key, hit["commit"])] if "commit" in hit else [])
            if hit.get("predates"):
                asides[key]["more from before its directive"] += 1
                continue
            hits[key] += 1
            if len(samples[key]) < _SAMPLES:
                samples[key][_sample(verdict, hit)] = None
        for entry in verdict.get("not_judged", ()):
            asides[key_of(entry)]["not judged"] += 1
        for key in set(map(key_of, verdict["waived"])) if "waived" in verdict else ():
            asides[key]["waived"] += 1
    unit = "commit" if tally.by_commit else ""
    judged = events.total() - sum(events[kind] for kind in ("result", "start", "notice", "other"))
    yield f"{_count(events['commit'] if tally.by_commit else judged, unit or 'event')} judged"
    for key in sorted({*tally.rules, *hits}, key=lambda key: (-hits[key], key)):
        name = f"{key[0]} ({which})" if (which := tally.qualifier(key)) else key[0]
        more = "".join(f", {count} {what}" for what, count in sorted(asides[key].items()))
        yield f"{printable(name)}: {_count(hits[key], unit or 'hit')}{more}"
        yield from (f"    {sample}" for sample in samples[key])


def _sample(verdict: Verdict, hit: Hit) -> str:
    payload = verdict["payload"]
    text = payload.get("tool_input", {}).get("command") or payload.get("prompt")
    text = text or ": ".join(dict.fromkeys(filter(None, (hit.get("path"), hit["matched"]))))
    sample = printable(masked(str(text)[:1000]))[:_SAMPLE_CHARACTERS]
    return (
        printable(f'{hit["commit"]} "{hit["subject"][:40]}" ') + sample
        if "commit" in hit
        else sample
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
