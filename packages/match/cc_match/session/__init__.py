"""All that is remembered between calls. It is in the session's log, or rebuilt from it."""

from cc_match.session.memory import Session, problem_key

__all__ = ["Session", "problem_key"]
