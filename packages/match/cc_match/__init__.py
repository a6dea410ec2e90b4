"""Payloads and rules in, verdicts out.

`modes` say where events come from. All of them hand those to the one loop in `judgement`, so the
hook, the shell and CI agree. docs/design.md shows the layers below it.
"""

from cc_match.events.call import Call
from cc_match.judgement import Hit, Judgement, Verdict, judge
from cc_match.rulebook import Rulebook

__all__ = ["Call", "Hit", "Judgement", "Rulebook", "Verdict", "judge"]
