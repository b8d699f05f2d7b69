"""Odds: the one rules core, played many times on autopilot (A3)."""

from .playing import Tally, play_out

__all__ = ["Tally", "play_out"]
