"""`gap`: two groups and one distance."""

from .ruleset import Gap

__all__ = ["Gap"]
