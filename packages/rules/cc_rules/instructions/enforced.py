"""The rules of an instruction file's enforced lines."""

import re

from cc_rules.instructions.rule_files import compile_text
from cc_rules.instructions.stray_tags import stray_tags
from cc_rules.patterns import split_globs
from cc_rules.problems import problem
from cc_rules.reader import read_rule_text
from cc_rules.rule import new_rule
from cc_rules.shapes import Problem, Rule

_END = "\n---\n"
_FIX = "reword it, remove its tag, or make it a rule with /cc-enforcer-draft"


def enforced_rules(text: str, path: str, root: str | None) -> tuple[list[Rule], list[Problem]]:
    rules: list[Rule] = []
    problems = [problem("notice", path, *stray) for stray in stray_tags(text)]
    globs, text = split_paths(text)
    for directive, files, refusal in compile_text(text, enforced_only=True):
        readings = [
            read_rule_text(new_rule(name, "instructions", path, root), _narrowed(file, globs))
            for name, file in files.items()
        ]
        refusal = next((r.problem["cause"] for r in readings if r.problem), refusal)
        if refusal:
            cause = f'"{directive.source[:80]}" is not enforced ({refusal})'
            problems.append(problem("notice", path, directive.line, cause, _FIX))
        else:
            rules += [r.rule | {"line": directive.line} for r in readings]
    return rules, problems


def split_paths(text: str) -> tuple[list[str], str]:
    """The `paths` that front matter limits a file to, and the text with those lines left blank."""
    front = re.match(
        r"\ufeff?---[ \t]*\r?\n(\w+:.*?\n)---[ \t]*\r?$", text, re.DOTALL | re.MULTILINE
    )
    if not front:
        return [], text
    paths = re.search(r"(?m)^paths:(.*(?:\n[ \t-].*)*)", front[1])
    items = (
        (line.strip().removeprefix("- ").strip("[], ") for line in paths[1].split("\n"))
        if paths
        else ()
    )
    globs = [glob for item in items for glob in split_globs(re.sub(r"\s#.*", "", item))]
    return globs, "\n" * front[0].count("\n") + text[front.end() :]


def _narrowed(file: str, globs: list[str]) -> str:
    """A rule about files holds for those paths, and one about commands in their folders."""
    event = re.findall(r"(?m)^event: (\w+)", file)[0]
    field = {"file": "file_path", "read": "file_path", "stop": "edited"}.get(event, "cwd")
    if field == "cwd":
        folders = [re.split(r"[*?\[]", glob)[0].rpartition("/")[0] for glob in globs]
        globs = [f"/{folder.lstrip('/')}" for folder in folders] if all(folders) else []
    if not globs:
        return file
    head, _, tail = file.partition("\nexamples:\n")
    head += "" if "\nconditions:" in head else "\nconditions:"
    condition = f"  - field: {field}\n    operator: glob_match\n    pattern: {', '.join(globs)}"
    return f"{head}\n{condition}\n---\n{tail.partition(_END)[2]}"  # its examples may lie elsewhere
