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
    unjudged: Counter[RuleKey] = Counter()
    waived: Counter[RuleKey] = Counter()
    samples: defaultdict[RuleKey, dict[str, None]] = defaultdict(dict)
    events = 0
    for verdict in verdicts:
        events += verdict["event"] not in ("result", "start", "notice", "other")
        for key, hit in {key_of(hit): hit for hit in verdict["hits"]}.items():
            hits[key] += 1
            if len(samples[key]) < _SAMPLES:
                samples[key][_sample(verdict, hit)] = None
        if "waived" in verdict:
            waived.update(set(map(key_of, verdict["waived"])))
        for entry in verdict.get("not_judged", ()):
            unjudged[key_of(entry)] += 1
    yield f"{_count(events, 'event')} judged"
    for key in sorted({*tally.rules, *hits}, key=lambda key: (-hits[key], key)):
        name = f"{key[0]} ({which})" if (which := tally.qualifier(key)) else key[0]
        skipped = f", {unjudged[key]} not judged" if unjudged[key] else ""
        skipped += f", {waived[key]} waived" if waived[key] else ""
        yield f"{printable(name)}: {_count(hits[key], 'hit')}{skipped}"
        yield from (f"    {sample}" for sample in samples[key])


def _sample(verdict: Verdict, hit: Hit) -> str:
    payload = verdict["payload"]
    text = payload.get("tool_input", {}).get("command") or payload.get("prompt")
    text = text or ": ".join(dict.fromkeys(filter(None, (hit.get("path"), hit["matched"]))))
    return printable(masked(str(text)[:1000]))[:_SAMPLE_CHARACTERS]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
