"""Never commit or push on a branch."""

import re

from cc_rules.instructions.clauses import shown, things_in
from cc_rules.instructions.grammar import AND, Draft, Line, Slots, Template

_USUAL = r"(?:main|master|trunk|develop|dev|production|prod|release|staging)"
_BRANCH = rf"<the>(?:<thing>|{_USUAL})(?: branch(?:es)?)?"
_FORCED = ("command", "runs", "git push --force|-f|--force-with-lease|+*")


def _ban(slots: Slots, line: Line) -> list[Draft]:
    names = [*things_in(slots["branches"]), *re.findall(_USUAL, slots["branches"])]
    names = [name.removeprefix("origin/") for name in names]
    act = shown(slots["act"]).strip("`").removeprefix("git ")
    if not all(re.fullmatch(r"[\w./*-]+", name) for name in names) or {"git", "origin"} & {*names}:
        return []
    is_on = ("branch", "regex_match", f"^({'|'.join(map(re.escape, names))})$".replace(r"\*", ".*"))
    name = names[0].replace("*", "example")
    if act == "commit":
        hit, miss = ({"command": "git commit", "branch": each} for each in (name, "my-topic"))
        return [Draft("bash", [("command", "runs", "git commit"), is_on], [hit], [miss])]
    if act not in ("push", "force-push", "push --force", "push -f"):
        return []
    forced, push = ([], "git push") if act == "push" else ([_FORCED], "git push -f")
    hits = [{"command": f"{push} origin {name}"}, {"command": push, "branch": name}]
    misses = [{"command": f"{push} origin my-topic", "branch": name}]
    return [Draft("bash", [("pushes", *is_on[1:]), *forced], hits, misses)]


TEMPLATES = [
    Template(
        r"never (?:<run> (?=`)|make (?=commits))?(?P<act>commit|push|force-push|<thing>)s?"
        r"(?: (?:code|changes|anything))?(?: (?:directly|straight))? (?:to|on|onto|into) "
        rf"(?P<branches>{_BRANCH}(?:{AND}(?:to )?{_BRANCH})*)(?: directly)?",
        _ban,
    )
]
