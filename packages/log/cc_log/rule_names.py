"""The rules in force, as far as this package needs them: their names, from cc-rules' JSON."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from cc_log.json_lines import load_object

RuleName = tuple[str, str]  # name, source


def enabled_in(rule_set: bytes) -> set[RuleName]:
    try:
        rules = (load_object(rule_set) or {})["rules"]
        return {(rule["name"], rule["source"]) for rule in rules if rule["enabled"]}
    except (KeyError, TypeError):
        raise ValueError("--rules wants the output of `cc-rules parse`") from None


def names_at(place: str) -> set[str]:
    with suppress(OSError, ValueError):  # then only the rules that the log names are known
        command = [str(Path(sys.executable).with_name("cc-rules")), "parse"]
        rule_set = subprocess.run(command, cwd=place, capture_output=True).stdout
        return {"protect-rules", *(name for name, _ in enabled_in(rule_set))}
    return set()
