"""The turn engine that `footrace` and `classic` share."""

from .pursuit import aim
from .ruleset import Turns

__all__ = ["Turns", "aim"]
