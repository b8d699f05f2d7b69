"""Odds: the one rules core, played many times on autopilot (A3)."""

from .batches import Answer, play_batch
from .playing import Tally, play_out
from .report import report
from .study import Findings, Glimpse, Study

__all__ = ["Answer", "Findings", "Glimpse", "Study", "Tally", "play_batch", "play_out", "report"]
