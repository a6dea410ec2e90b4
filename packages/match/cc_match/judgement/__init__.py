"""The one loop: events and rules in, a verdict out. No step before it decides anything."""

from cc_match.judgement.loop import Judgement, judge
from cc_match.judgement.verdict import Hit, Verdict

__all__ = ["Hit", "Judgement", "Verdict", "judge"]
