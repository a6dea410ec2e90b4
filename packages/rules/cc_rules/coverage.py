"""Every directive of every instruction file, and whether a rule holds it."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import cache

from cc_rules.citations import Citation, cited, directive_of, squeezed
from cc_rules.discovery import Origin
from cc_rules.instructions.directives import directives_in
from cc_rules.instructions.enforced import split_paths
from cc_rules.paths import resolved
from cc_rules.problems import RuleError, printable, problem, short_path
from cc_rules.reader import read_text
from cc_rules.shapes import Json, Problem, Rule

SKIPPED_NAME = "cc-enforcer-skipped.txt"  # lines of `FILE: words -- reason`


def coverage(
    origins: list[Origin], rules: list[Rule], skip_files: list[str], project: str
) -> list[Json]:
    """Each directive as `enforced`, `skipped` or `open`, then each citation that is `stale`."""
    claims = [(c, rule) for rule in rules if rule["enabled"] and (c := directive_of(rule, project))]
    rows = {}
    for path in (resolved(o[0]) for o in origins if o[1].startswith("instructions") and o[2]):
        for directive in directives_in(split_paths(_text(path))[1], generously=True):
            if path.endswith(".md") and directive.source:
                rows[path, directive.line] = _row(
                    path, directive.line, directive.source, directive.above
                )
    stale = []
    for citation, rule in claims:
        tagged = (
            rows.get((citation.path, rule["line"])) if rule["source"] == "instructions" else None
        )
        found = [tagged] if tagged else _cited_rows(citation, rows)
        for row in found:
            row |= {"status": "enforced", "rules": [*row.get("rules", []), rule["name"]]}
        if not found and rule["from"]:
            stale.append(
                _row(rule["path"], 1, rule["from"]) | {"status": "stale", "rules": [rule["name"]]}
            )
    for path, line, citation, reason in _skips(skip_files, project):
        found = _cited_rows(citation, rows)
        for row in (row for row in found if row["status"] == "open"):
            row |= {"status": "skipped", "reason": reason}
        if not found:
            stale.append(_row(path, line, citation.words) | {"status": "stale", "reason": reason})
    listed = (*(rows[place] for place in sorted(rows)), *stale)
    return [{key: value for key, value in row.items() if key != "above"} for row in listed]


def stale_rules(rules: list[Rule], project: str) -> Iterator[Problem]:
    for rule in rules:
        citation = cited(rule["from"], rule["root"], project)
        if citation and not citation.is_in(_text(citation.path)):
            cause = (
                f'its directive, "{citation.words}", is no longer in {short_path(citation.path)}'
            )
            yield problem("notice", rule["path"], 1, cause, "update `from`, or remove the rule")


def as_text(rows: list[Json]) -> Iterator[str]:
    for row in rows:
        why = ", ".join(row.get("rules", [])) or row.get("reason")
        line = f"{row['status']:8}  {row['file']}:{row['line']}  {row['text']}"
        yield printable(f"{line}  [{why}]" if why else line)
    counts = Counter(row["status"] for row in rows)
    yield ", ".join(f"{counts[s]} {s}" for s in ("enforced", "skipped", "open", "stale"))


def _row(path: str, line: int, text: str, above: tuple[str, ...] = ()) -> Json:
    row = {"file": short_path(path), "line": line, "text": text, "status": "open"}
    return row | {"above": list(map(squeezed, above))}


def _cited_rows(citation: Citation, rows: dict[tuple[str, int], Json]) -> list[Json]:
    """Words that were not taken for a directive, but are cited as one, become a row."""
    words = squeezed(citation.words)
    if citation.words.startswith("#"):  # a heading stands for its section
        heading = words.lstrip("#")
        return [
            row
            for (path, _), row in rows.items()
            if path == citation.path and heading in row["above"]
        ]
    own = [(row, squeezed(row["text"])) for (path, _), row in rows.items() if path == citation.path]
    found = [row for row, text in own if words in text]
    if found or not citation.is_in(_text(citation.path)):
        return found
    if spanned := [row for row, text in own if text in words]:
        return spanned
    start = squeezed(_text(citation.path)).index(words)
    for line, text in enumerate(_text(citation.path).split("\n"), 1):
        if (start := start - len(squeezed(text))) < 0:
            return [
                rows.setdefault((citation.path, line), _row(citation.path, line, citation.words))
            ]
    return []


def _skips(paths: list[str], project: str) -> Iterator[tuple[str, int, Citation, str]]:
    for path in filter(os.path.isfile, paths):
        for number, line in enumerate(_text(path).splitlines(), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                text, _, reason = line.rpartition(" -- ")
                if not (citation := cited(text, None, project)) or not reason.strip():
                    raise ValueError(f'{short_path(path)}:{number}: write "FILE: words -- reason"')
                yield path, number, citation, reason.strip()


@cache
def _text(path: str) -> str:
    if not os.path.lexists(path):
        return ""
    try:
        return read_text(path).removeprefix("\ufeff")
    except RuleError as error:
        raise ValueError(f"{short_path(path)}:{error.line}: {error}") from None
