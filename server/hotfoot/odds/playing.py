"""Playing a chase to its end with nobody watching, and counting how it went."""

from collections import Counter
from itertools import count
from math import sqrt

from msgspec import Struct, field

from hotfoot.rules import engine
from hotfoot.rules.dice import Dice
from hotfoot.rules.play import Play
from hotfoot.rules.state import Chase

# A chase that is still running after so many rounds counts as an escape.
MAX_ROUNDS = 100


class Tally(Struct):
    """Counts of runs, which can be added up."""

    runs: int = 0
    # By the reason of the first quarry caught, or if none was, of the last to escape.
    catches: Counter[str] = field(default_factory=Counter)
    escapes: Counter[str] = field(default_factory=Counter)
    # By the round in which it ended.
    lengths: Counter[int] = field(default_factory=Counter)
    # Levels gained in all runs together, by side.
    exhaustion: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.runs + other.runs,
            self.catches + other.catches,
            self.escapes + other.escapes,
            self.lengths + other.lengths,
            self.exhaustion + other.exhaustion,
        )

    @property
    def catch(self) -> float:
        return self.catches.total() / self.runs

    @property
    def margin(self) -> float:
        """Of `catch`, at 95%. Agresti and Coull's, which is not 0 when no run has differed."""
        runs = self.runs + 4
        chance = (self.catches.total() + 2) / runs
        return 1.96 * sqrt(chance * (1 - chance) / runs)


def _finish(play: Play, last_round: int) -> None:
    chase = play.chase
    if chase.status == "setup":
        engine.start(play)
    while True:
        engine.advance(play)
        if chase.status == "ended" or chase.round > last_round:
            return
        group, prompt, ask = next(chase.asks())
        engine.answer(play, group, prompt, ask.autopilot(play, group))


def _count(tally: Tally, before: Chase, after: Chase) -> None:
    quarry = [runner for id in after.order if (runner := after.creatures[id]).side == "quarry"]
    quarry.sort(key=lambda runner: runner.finished_in)
    if caught := [runner for runner in quarry if runner.status == "caught"]:
        tally.catches[caught[0].reason or "ruled"] += 1
    else:
        ended = after.status == "ended"
        tally.escapes[(ended and quarry and quarry[-1].reason) or "outlasted"] += 1
    tally.runs += 1
    tally.lengths[after.round - (after.status != "ended")] += 1
    for id, runner in after.creatures.items():
        tally.exhaustion[runner.side] += runner.exhaustion - before.creatures[id].exhaustion


def play_out(chase: Chase, runs: int, dice: Dice) -> Tally:
    """From wherever the chase stands, which is left as it is."""
    tally, new_id = Tally(), map(str, count()).__next__
    for _ in range(runs):
        play = engine.playing(chase.copy(), dice, new_id, watched=False)
        _finish(play, max(0, chase.round - 1) + MAX_ROUNDS)
        _count(tally, chase, play.chase)
    return tally
