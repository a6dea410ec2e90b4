"""What `cc-rules compile` prints, and saves."""

import os
from collections.abc import Iterator

from cc_rules.discovery import default_project_folder, personal_folder
from cc_rules.instructions.enforced import split_paths
from cc_rules.instructions.rule_files import Outcome, compile_text
from cc_rules.new_files import save_rule
from cc_rules.paths import absolute, relative
from cc_rules.problems import RuleError, short_path
from cc_rules.reader import read_text


def compile_report(paths: list[str], write: bool) -> Iterator[str]:
    total = compiled = 0
    for path in paths:
        for outcome in compile_text(split_paths(text_of_file(path))[1], enforced_only=False):
            total, compiled = total + 1, compiled + bool(outcome.files)
            yield f"{short_path(path)}:{outcome.directive.line}: {outcome.directive.source}"
            yield from (f"    {line}" for line in _details(outcome, path, write))
    yield f"{compiled} of {total} directives compile ({compiled / (total or 1):.0%})."
    if compiled and not write:
        yield "Tag a line @enforced to apply it, or save the rules with --write."
    if compiled < total:
        yield f"For the other {total - compiled}, run /cc-enforcer-init."


def text_of_file(path: str) -> str:
    if os.path.isdir(path):
        raise ValueError(f"{path} is a folder; name a file in it, such as CLAUDE.md")
    try:
        return read_text(path)
    except RuleError as error:
        raise ValueError(f"{short_path(path)}:{error.line}: {error}") from None


def _details(outcome: Outcome, path: str, write: bool) -> Iterator[str]:
    if outcome.refusal:
        yield f"not compiled: {outcome.refusal}; try /cc-enforcer-draft"
    for name, text in outcome.files.items():
        front_matter = text.partition("\nexamples:\n")[0].split("\n")[1:]
        folder = _folder_for(path)
        cited = with_citation(text, path, os.path.dirname(folder), outcome.directive.source)
        yield from [save_rule(folder, name, cited)] if write else front_matter
    if write and outcome.files and outcome.directive.enforced:
        yield "remove this line's @enforced tag, or the rule applies twice"


def with_citation(rule_file: str, path: str, root: str, words: str) -> str:
    citation = f"{relative(path, root)}: {words}".replace("'", "''")
    return rule_file.replace("\nevent: ", f"\nfrom: '{citation}'\nevent: ", 1)


def _folder_for(path: str) -> str:
    folder = os.path.dirname(absolute(path))
    return folder if folder == personal_folder() else default_project_folder(folder)
