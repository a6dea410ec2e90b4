"""Rule files in, rule sets out.

This package owns where rules live, how they are read and whether they are valid. It never judges
an event. Its product is the rule set, plain JSON that cc-match takes from a pipe or a call.
"""

from cc_rules.discovery import discover
from cc_rules.reader import read_rule
from cc_rules.ruleset import origins_of, read_rule_set
from cc_rules.shapes import Condition, Problem, Rule, RuleSet

__version__ = "0.2.0"
__all__ = [
    "Condition",
    "Problem",
    "Rule",
    "RuleSet",
    "__version__",
    "discover",
    "origins_of",
    "read_rule",
    "read_rule_set",
]
