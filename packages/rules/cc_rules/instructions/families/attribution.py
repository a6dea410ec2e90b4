"""Never write "Generated with Claude Code" in commits or PR descriptions."""

import re

from cc_rules.instructions.clauses import shown, thing, things_in
from cc_rules.instructions.grammar import AND, Draft, Line, Slots, Template
from cc_rules.instructions.lexicon import EMOJI

_CREDIT = "Co-Authored-By: Claude <noreply@anthropic.com>"
_AI = r"(?:claude(?: code)?|ai|anthropic|yourself)"

# What a line may ban in a message: its regex, and a sample.
_BANS = {
    rf"(?:{_AI}(?:{AND}{_AI})* )?(?:attributions?|signatures?|credits?|branding)"
    rf"|{_AI} (?:as (?:a |the )?)?co-?author(?:ship)?": (
        r"co-authored-by:.*(claude|anthropic)|generated (with|by) \W?claude",
        _CREDIT,
    ),
    r"co-?author(?:ed[- ]by|s)?": ("co-authored-by:", _CREDIT),
    rf"(?:(?:mentions? of|references? to) )?claude(?: code)?(?:{AND}{_AI})*": (
        r"(?<![\w./-])claude(?![\w/-]|\.md)",
        _CREDIT,
    ),
    r"emojis?": (EMOJI, "Ship it \U0001f680"),
    r"em[- ]?dash(?:es)?": ("—", "Fix it — at last"),
}
_WHAT = rf"<the>(?:<quoted>|{'|'.join(_BANS)})(?: (?:lines?|trailers?|footers?|tags?|text))?"
_PLACE = (
    rf"<the>(?:commits?|{thing('git commit')}|{thing('git')} commits|prs?|pull requests?)"
    r"(?: (?:messages?|descriptions?|bod(?:y|ies)))?"
)
_VERB = r"(?:add|write|include|put|use|mention|append|leave|insert|list|credit)"


def _ban(slots: Slots, line: Line) -> list[Draft]:
    bans = [(_loosely(text), text) for text in things_in(slots["what"])]
    words = slots["what"]
    for wording, ban in _BANS.items():
        words, count = re.subn(wording, "", words)
        bans += [ban] * bool(count)
    places = shown(slots["places"]) or "commits"
    about_credit = re.search("co-?author|attribution|generated with", f"{bans} {slots}".lower())
    if not slots["places"] and not about_credit:
        return []
    regex, sample = "|".join(regex for regex, _ in bans), bans[0][1].replace("'", "")
    drafts = []
    if "commit" in places or not re.search(r"\bprs?\b|pull", places):
        conditions = [("commit_message", "regex_match", regex)]
        hit, miss = ({"command": f"git commit -m '{text}'"} for text in (sample, "Fix login"))
        drafts.append(Draft("commit", conditions, [hit], [miss]))
    if re.search(r"\bprs?\b|pull", places):
        conditions = [("command", "runs", "gh pr create|edit"), ("command", "regex_match", regex)]
        hit, miss = ({"command": f"gh pr create -b '{text}'"} for text in (sample, "Fix login"))
        drafts.append(Draft("bash", conditions, [hit], [miss]))
    return drafts


def _loosely(text: str) -> str:
    """The words of `text` with any marks between them, as in "with [Claude Code](…)"."""
    is_phrase = re.fullmatch(r"\w[\w :-]*", text)
    words = r"\W+".join(re.findall(r"\w+", text))
    return rf"\b{words}\b" if is_phrase else re.escape(text)


TEMPLATES = [
    Template(
        rf"never {_VERB} (?P<what>{_WHAT}(?:{AND}{_WHAT})*)"
        rf"(?: (?:in|to|on|into) (?P<places>{_PLACE}(?:{AND}{_PLACE})*))?",
        _ban,
    )
]
