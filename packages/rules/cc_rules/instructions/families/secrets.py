"""No hard-coded secrets."""

from cc_rules.instructions.grammar import AND, Draft, Line, Slots, Template
from cc_rules.instructions.lexicon import CODE_ENDINGS
from cc_rules.instructions.scopes import read_scope

# A secret's name, given a literal of letters and digits that is no sample and no joined words.
_ASSIGNED = (
    r"""(?:passw(?:or)?d|secret|token|(?:api|access|secret|private)[_-]?key)["']?"""
    r"""(?:\s*:\s*\w+)?\s*(?::=|=>|[:=])\s*["']"""
    r"""(?![^"']*(?:example|sample|test|fake|dummy|mock|your|change|xxx|1234|[$<{/]\W*[a-z_]+[/}>]))"""
    r"""(?![a-z]+\d{0,2}(?:[_/.-][a-z]+\d{0,2})+["'])"""
    r"""(?=[^"']*\d)(?=[^"']*[a-z])[^"'\s]{10,}["']"""
)
_ISSUED = (
    r"\b(?-i:AKIA(?!\w*EXAMPLE)[0-9A-Z]{16}|gh[pousr]_[A-Za-z0-9]{36}|sk_live_\w{20}"
    r"|sk-(?:ant|proj)-[\w-]{30}|xox[bp]-\d{8,}-[\w-]{20})"
    r"|-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\n)+[\w+/]{40}"
)
_SECRET = (
    r"(?:(?:real|api|access|auth|private|secret|database|other) )*"
    r"(?:secrets?|credentials?|passwords?|tokens?|keys?)"
)
_SECRETS = rf"<the>(?P<secrets>{_SECRET}(?:{AND}{_SECRET})*)(?:, etc)?"


def _ban(slots: Slots, line: Line) -> list[Draft]:
    if slots["secrets"] in ("keys", "key", "tokens", "token"):
        return []  # of a map, a lexer or a design system
    scope = read_scope(slots.get("scope", ""))
    conditions = scope.conditions(CODE_ENDINGS)
    conditions.append(("file_content", "regex_match", f"{_ASSIGNED}|{_ISSUED}"))
    path = scope.sample(CODE_ENDINGS)
    hit = [{"path": path, "text": 'password = "' + 'k8Rw3nVq5TzB"'}]
    miss = [{"path": path, "text": 'password = environ["DB_PASSWORD"]'}]
    return [Draft("file", conditions, hit, miss)]


TEMPLATES = [
    Template(
        rf"never (?:(?:use|put|add|write|include|store|embed|leave|commit) )?<the>"
        rf"(?:hardcoded?|inline) {_SECRETS}<scope:scope>",
        _ban,
    ),
    Template(
        rf"never (?:use|put|write|include|store|embed|leave) {_SECRETS}(?: <by_hand>)?"
        r"(?P<scope> in .+)",
        _ban,
    ),
    Template(
        rf"never (?:commit|check in) {_SECRETS}"
        r"(?: (?:to|into) <repository>)?",
        _ban,
    ),
]
