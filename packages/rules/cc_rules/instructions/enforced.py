"""The rules of an instruction file's enforced lines."""

from cc_rules.instructions.rule_files import compile_text
from cc_rules.instructions.stray_tags import stray_tags
from cc_rules.problems import problem
from cc_rules.reader import read_rule_text
from cc_rules.rule import new_rule
from cc_rules.shapes import Problem, Rule

_FIX = "reword it, remove its tag, or make it a rule with /cc-enforcer-draft"


def enforced_rules(text: str, path: str, root: str | None) -> tuple[list[Rule], list[Problem]]:
    rules: list[Rule] = []
    problems = [problem("notice", path, *stray) for stray in stray_tags(text)]
    for directive, files, refusal in compile_text(text, enforced_only=True):
        readings = [
            read_rule_text(new_rule(name, "instructions", path, root), file)
            for name, file in files.items()
        ]
        refusal = next((r.problem["cause"] for r in readings if r.problem), refusal)
        if refusal:
            cause = f'"{directive.source[:80]}" is not enforced ({refusal})'
            problems.append(problem("notice", path, directive.line, cause, _FIX))
        else:
            rules += [r.rule | {"line": directive.line} for r in readings]
    return rules, problems
