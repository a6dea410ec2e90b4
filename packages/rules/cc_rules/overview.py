"""The table that `cc-rules list` prints."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from cc_rules.discovery import rule_folders
from cc_rules.problems import describe, printable, short_path
from cc_rules.rule import with_built_in
from cc_rules.shapes import Rule, RuleSet
from cc_rules.stream import Stream
from cc_rules.vocabulary import PROTECT_RULES

HitCounts = dict[tuple[str, str], int]  # by rule name and source


def read_hit_counts(lines: Iterable[bytes]) -> HitCounts:
    stream = Stream("cc-rules", lines)
    with suppress(KeyError, TypeError):
        counts = {(row["rule"], row["source"]): row["hits"] for row, _ in stream}
        if not stream.refused:
            return counts
    raise ValueError("--hits wants the output of `cc-log hits`")


def overview(rule_set: RuleSet, hits: HitCounts, place: str) -> Iterator[str]:
    rules = with_built_in(rule_set["rules"], rule_set["problems"])
    if rules:
        rows = [("NAME", "EVENT", "ACTION", "MODEL", "SOURCE", "STATE", "HITS")]
        rows += [_row(rule, hits) for rule in rules]
        # Padded by hand: a slash command's answer is plain text that must never be wrapped or cut.
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    else:
        yield "No rules. Put hookify.<name>.local.md files in either folder:"
        yield from (printable(f"  {source:9} {folder}") for source, folder in rule_folders(place))
    protection = [r["enabled"] for r in rule_set["rules"] if r["name"] == PROTECT_RULES]
    if rules and protection and not any(protection):
        yield f"\n{PROTECT_RULES} is switched off: Claude can change the rules without asking."
    for name in sorted({printable(rule["name"]) for rule in rules if rule["off_locally"]}):
        yield f"Switched off for you: {name}, until `cc-rules toggle {name} on local`"
    if rule_set["problems"]:
        yield "\nProblems:"
        yield from (f"  {describe(found)}" for found in rule_set["problems"])


def _row(rule: Rule, hits: HitCounts) -> tuple[str, str, str, str, str, str, str]:
    asks_model = any(c["operator"].endswith("llm_evaluate") for c in rule["conditions"])
    line = f"{short_path(rule['path'])}:{rule['line']}"
    scope = f" ({short_path(rule['scope'])})" if rule["scope"] else ""
    return (
        printable(rule["name"]),
        rule["event"],
        rule["action"],
        "yes" if asks_model else "no",
        printable(line if rule["source"] == "instructions" else rule["source"] + scope),
        "on" if rule["enabled"] else "off (local)" if rule["off_locally"] else "off",
        str(hits.get((rule["name"], rule["source"]), 0)),
    )
