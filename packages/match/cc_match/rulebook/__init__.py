"""Rules made ready for testing, and which of them govern a place."""

from cc_match.rulebook.book import Rulebook, is_rule_set

__all__ = ["Rulebook", "is_rule_set"]
