"""For each rule, how many events it hit, with a few samples: the answer to a replay."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from cc_match.shapes import Hit, Verdict
from cc_match.tally import Tally
from cc_rules.problems import printable

_SAMPLES = 3
_SAMPLE_CHARACTERS = 74


def report(verdicts: Iterable[Verdict], tally: Tally) -> Iterator[str]:
    hits: Counter[str] = Counter()
    unjudged: Counter[str] = Counter()
    samples: defaultdict[str, dict[str, None]] = defaultdict(dict)
    events = 0
    for verdict in verdicts:
        events += verdict["event"] not in ("result", "start", "notice", "other")
        for name, hit in {hit["rule"]: hit for hit in verdict["hits"]}.items():
            hits[name] += 1
            if len(samples[name]) < _SAMPLES:
                samples[name][_sample(verdict, hit)] = None
        for entry in verdict.get("not_judged", ()):
            unjudged[entry["rule"]] += 1
    yield f"{_count(events, 'event')} judged"
    for name in sorted({*tally.rule_names, *hits}, key=lambda name: (-hits[name], name)):
        skipped = f", {unjudged[name]} not judged" if unjudged[name] else ""
        yield f"{printable(name)}: {_count(hits[name], 'hit')}{skipped}"
        yield from (f"    {sample}" for sample in samples[name])


def _sample(verdict: Verdict, hit: Hit) -> str:
    payload = verdict["payload"]
    text = payload.get("tool_input", {}).get("command") or payload.get("prompt")
    text = text or ": ".join(dict.fromkeys(filter(None, (hit.get("path"), hit["matched"]))))
    return printable(str(text)[: _SAMPLE_CHARACTERS + 1])[:_SAMPLE_CHARACTERS]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
