"""Stand-ins for functools and importlib, which are too slow to import on the hook path."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from functools import cached_property as cached
    from typing import Any
else:

    class cached:
        def __init__(self, compute):
            self.compute = compute

        def __get__(self, instance, owner):
            value = instance.__dict__[self.compute.__name__] = self.compute(instance)
            return value


__all__ = ["cached", "load"]


def load(module: str, name: str) -> Any:
    """Import a module of this package on first use, so that a call pays only for what it needs."""
    module = f"cc_match.{module}"
    if module not in sys.modules:
        __import__(module)
    return getattr(sys.modules[module], name)
