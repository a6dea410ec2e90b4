"""Write docs/packs.md from the packs: .venv/bin/python -m tests.pack_page"""

from cc_match.rulebook.ready_rule import ReadyRule
from cc_rules.packs import PACKS, rules_of
from cc_rules.reader import read_rule_text
from cc_rules.rule import new_rule
from tests.sandbox import REPOSITORY

PAGE = REPOSITORY / "docs/packs.md"
HEAD = """# Packs

A pack is a set of ready-made rules. They are copied in as ordinary rule files, for you to edit.

```sh
cc-rules add git-safety secrets
cc-rules update
cc-rules remove secrets
```

`add` overwrites nothing. `update` brings your copies up to date, shows the difference, and adds the
rules that a pack has gained. It keeps your `enabled` and `action`. `update` and `remove` leave
alone, and name, any file that you edited otherwise. With `--personal`, each works on `~/.claude/`.

Most rules bind only agents. "In CI" marks those that also apply in [git hooks and CI](gate.md).
To apply a rule on files or commits there too, remove its `where: agent` line.
"""


def page():
    lines = [HEAD]
    for pack, about in PACKS.items():
        lines += [f"## {pack}\n", f"{about[0].upper()}{about[1:]}.\n"]
        lines += ["| Rule | Action | In CI | Stops | Lets through |", "|---|---|---|---|---|"]
        for name, text in rules_of(pack).items():
            rule = read_rule_text(new_rule(name, "project"), text).rule
            hit, miss = (cell(rule["examples"][outcome][0]) for outcome in ("hit", "miss"))
            lines.append(f"| {name} | {rule['action']} | {in_ci(rule)} | {hit} | {miss} |")
        lines.append("")
    return "\n".join(lines)


def in_ci(rule):
    ready = ReadyRule(rule)
    for_agents = ready.needs_session or rule["where"] == "agent"
    return "yes" if rule["event"] in ("file", "commit", "pr") and not for_agents else "no"


def cell(example):
    (_, first), *rest = sorted(example.items(), key=lambda item: item[0] not in ("text", "command"))
    more = "".join(f", {key} {value}" for key, value in rest)
    return f"`{' '.join(first.split()).replace('`', '')}`{more}".replace("|", r"\|")


if __name__ == "__main__":
    PAGE.write_text(page())
