"""Let a project's shell_check commands run for this user, as they now stand."""

import json
import os
from contextlib import suppress

from cc_rules.discovery import Origin, is_rule_name
from cc_rules.frontmatter import entries_of, items_of, text_of
from cc_rules.private import project_of, store_privately, trust_file, trusted_commands
from cc_rules.problems import RuleError
from cc_rules.reader import read_rule


def commands_in(origins: list[Origin]) -> list[tuple[str, str]]:
    """Each with its rule's file. These are read from the text, as such a rule is not valid yet."""
    found = []
    for path, source, _ in origins:
        is_rule = source.startswith("project") and is_rule_name(os.path.basename(path))
        document = read_rule(path, "project").document if is_rule else None
        with suppress(RuleError, KeyError):
            for item in items_of(document.entries["conditions"]) if document else ():
                entries = entries_of(item.node)
                if "operator" in entries and text_of(entries["operator"]).lower().endswith(
                    "shell_check"
                ):
                    found.append((path, text_of(entries["pattern"])))
    return found


def trust(commands: list[tuple[str, str]]) -> None:
    """Whatever was trusted in those projects before no longer is."""
    now: dict[str, list[str]] = {}
    for path, command in commands:
        now.setdefault(project_of(os.path.dirname(path)), []).append(command)
    content = json.dumps({"v": 1, "commands": trusted_commands() | now}, indent=2)
    store_privately(trust_file(), f"{content}\n".encode())
