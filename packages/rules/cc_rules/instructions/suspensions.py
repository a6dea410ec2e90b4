"""Recognise a note that takes a rule back, such as "This rule is suspended"."""

import re

_LIFTED = (
    r"(?:suspended|paused|on (?:hold|pause|ice)|revoked|rescinded|withdrawn|lifted|waived|repealed"
    r"|retracted|relaxed|inactive|deactivated|cancell?ed|void|unenforced|shelved|overruled|reverted"
    r"|(?:not|no longer|\w+n't) (?:\w+ ){0,2}(?:appl(?:y|ies|icable)|enforc\w+|active|binding"
    r"|in (?:effect|force)|holds?|stands?|valid|true|relevant|the case|a rule))"
)
# After "it", these describe the thing that is banned: "Never use `moment`; it is deprecated".
_GONE = (
    r"(?:deprecated|disabled|obsolete|outdated|out of date|retired|superseded|replaced|expired"
    r"|removed|dropped|archived|ignored|stale|overridden|(?:turned |switched )?off(?![ -]limits)"
    r"|(?:not|no longer) (?:needed|required|necessary|used))"
)
_STATE = rf"(?:{_LIFTED}|{_GONE})"
_RULE = r"(?:rule|line|ban|restriction|instruction|guideline|policy|requirement|item|section)"
_THIS_RULE = (
    rf"(?:(?:this|that|the|these|those|all|our)(?: \w+)? {_RULE}s?|^{_RULE}s?|(?:the|all) above"
    r"|enforcement)"
)
_IS = (
    r"(?:(?:is|are|was|were|has|have|been|does|do|now|currently|temporarily|hereby|for now|one"
    r"|also|officially|marked|as|should|can|may|be) )*"
)
_IGNORE = (
    r"(?:ignor(?:e|ing)|disregard|skip|forget|scratch"
    r"|(?:not|don't|no longer|stop) (?:enforc|follow|apply)\w*)"
)
_WHEN = (
    r"(?: (?:for|until|till|since|as of|by|in|on|during|while|pending|because|due|after|at|now"
    r"|today|temporarily|currently|here|any ?more|any longer|right now|this|please|\d+)\b.*)?"
)
_NOTE = re.compile(
    rf"(?:this|that)(?:'s)? {_IS}{_STATE}{_WHEN}"
    # "Ignored by git" and "deprecated in favour of" are reasons.
    rf"|{_IS}(?:{_LIFTED}|{_GONE}(?! (?:by|in|on) (?!v?\d)))(?: {_RULE}s?)?{_WHEN}"
    rf"|it(?:'s)? {_IS}(?:{_LIFTED}{_WHEN}|{_GONE} (?:for now|until .*|temporarily))"
    rf"|it(?:'s| is) temporarily {_GONE}{_WHEN}"
    rf"|(?:\w+ ){{0,3}}{_IGNORE} (?:this|that|these|it|the above)(?: one)?{_WHEN}"
    rf"|ignore(?: for now)?|disregard|never ?mind|not any ?more"
    rf"|.*\b{_THIS_RULE}\b.*\b{_STATE}\b.*"
    rf"|.*\b(?:{_IGNORE}|{_STATE}|suspend\w*|disabl\w+) {_THIS_RULE}\b.*"
)
_INSISTS = re.compile(
    r"\b(?:never|not|cannot|\w+n't) (?:ever |be )?(?:ignore|disregard|skip|forget|disable|waive"
    r"|suspend|relax|lift|overrid)\w*"
)
_SEVERAL = re.compile(rf"\b(?:{_RULE}s|section|following|below|these|all)\b")
_BREAK = re.compile(r"[.!;:,]+(?:\s|$)|[()\[\]—–]|\s-+\s|<!--|-->")
_LONGEST_CLAUSE = 200


def suspension_in(text: str) -> str:
    """The words that take a rule back, if there are any."""
    return next((clause for clause in _clauses(text) if _suspends(clause)), "")


def is_suspension(text: str) -> bool:
    """Whether it is such a note about its neighbour, and no rule with a note of its own."""
    for clause in _clauses(text):
        if _suspends(clause):
            return True
        if "`" in clause or re.match(r"(?:never|no|do not|don't|always|avoid|use|run) ", clause):
            break
    return False


def suspends_several(text: str) -> bool:
    return is_suspension(text) and bool(_SEVERAL.search(suspension_in(text)))


def _suspends(clause: str) -> bool:
    return bool(_NOTE.fullmatch(_INSISTS.sub("keep", clause[:_LONGEST_CLAUSE])))


def _clauses(text: str) -> list[str]:
    text = re.sub(r"`[^`]*`", "`x`", text.replace("’", "'"))
    # A line that lacks its full stop has been joined to the next.
    text = re.sub(r"(?<=[a-z`*]) (?=[*_]*(?:This|It|No|Not|Ignore|[A-Z][a-z]+ed)\b)", ". ", text)
    text = text.lower()
    words = (re.findall(r"[\w`'][\w`'-]*", part.replace("_", " ")) for part in _BREAK.split(text))
    return [" ".join(each) for each in words if each]
