"""A command line as the list of simple commands that it would run, in order."""

import os
import re

from cc_match.shell.command import Command
from cc_match.shell.running import Proof, Scope, Script
from cc_match.shell.syntax import Reader
from cc_match.system.deadlines import within
from cc_match.system.limits import PARSE_SECONDS

__all__ = ["Script", "parse"]

_KEYWORDS = (
    "if|for|while|until|case|select|function|time|coproc|export|declare|local|readonly|typeset"
)
_PLAIN = re.compile(rf" *(?!(?:{_KEYWORDS})\b)[\w./-]+(?: +[\w./:,@%+~=-]+)* *", re.ASCII)
_LONGEST_PLAIN = 1000
_PASSED_VARIABLES = ("TMPDIR", "CLAUDE_PROJECT_DIR", "CLAUDE_CONFIG_DIR", "CC_ENFORCER_HOME")
_VARIABLES = {name: os.environ[name] for name in _PASSED_VARIABLES if name in os.environ}
_VARIABLES["HOME"] = "~"  # so that a rule need name only one spelling


def parse(text: str, cwd: str) -> Script:
    script = Script(_read)
    scope = Scope(cwd, dict(_VARIABLES), set())
    script.proven = within(
        PARSE_SECONDS, "parsing the command", lambda: script.read(text, scope, ())
    )
    return script


def _read(script: Script, text: str, scope: Scope, after: Proof) -> Proof:
    """Plain words, joined by `&&` at most, need no parser. A property test holds the two alike."""
    parts = text.split(" && ") if len(text) < _LONGEST_PLAIN else []
    steps = [part.split() for part in parts if _PLAIN.fullmatch(part)]
    if not steps or len(steps) < len(parts):
        return Reader(script, text).read(scope, after)
    proof: Proof = ()
    for words in steps:
        proof += script.run(Command(words), scope, after + proof)
    return proof
