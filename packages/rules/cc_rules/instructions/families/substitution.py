"""No command substitution."""

from cc_rules.instructions.clauses import things_in
from cc_rules.instructions.grammar import Draft, Line, Slots, Template

# `$(` outside single quotes, and ahead of any heredoc, whose body may be plain text.
_SUBSTITUTION = (
    r"""(?s)^(?:(?!<<)[^'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")*?(?:"(?:[^"\\]|\\.)*?)?\$\((?!\()"""
)


def _ban(slots: Slots, line: Line) -> list[Draft]:
    signs = things_in(slots["signs"])
    if not all(sign.startswith("$(") for sign in signs):
        return []
    hit = [{"command": 'echo "$(date)"'}]
    miss = [{"command": "echo '$(date)' $((1 + 2))"}]
    return [Draft("bash", [("command", "regex_match", _SUBSTITUTION)], hit, miss)]


TEMPLATES = [
    Template(
        r"never use (?P<signs>(?:<thing> )?(?:shell )?command substitutions?(?: <thing>)?|<thing>)"
        r"(?: in <the>(?:(?:bash|shell|terminal) )?(?:commands?|tool calls?|calls))?",
        _ban,
    )
]
