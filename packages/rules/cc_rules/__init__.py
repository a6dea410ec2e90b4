"""Rule files in, rule sets out.

This package owns where rules live, how they are read and whether they are valid. It never judges
an event. Its product is the rule set, plain JSON that cc-match takes from a pipe or a call.
"""

__version__ = "0.1.0"
