"""Playing a chase to its end with nobody watching, and counting how it went."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import count, product
from math import sqrt

from msgspec import Struct, field

from hotfoot.rules import engine
from hotfoot.rules.agenda import Orders
from hotfoot.rules.dice import Dice, formula, throw
from hotfoot.rules.gap.ruleset import GetAway
from hotfoot.rules.play import Play
from hotfoot.rules.state import Chase

# A chase that is still running after so many rounds counts as an escape.
MAX_ROUNDS = 100
_ANSWERS_BETWEEN_CHECKS = 256
_NO_ORDERS = Orders()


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
    # By whether every player had led. Counted only from the start, and where that is in doubt.
    all_led: Counter[bool] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.runs + other.runs,
            self.catches + other.catches,
            self.escapes + other.escapes,
            self.lengths + other.lengths,
            self.exhaustion + other.exhaustion,
            self.all_led + other.all_led,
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

    @property
    def everyone_leads(self) -> float | None:
        return self.all_led[True] / self.runs if self.all_led else None

    def ended_by(self, share: float) -> int:
        """The round by which that share of the runs was over."""
        return sorted(self.lengths.elements())[int(share * (self.runs - 1))]


@cache
def _totals(text: str) -> tuple[int, ...]:
    dice = formula(text)
    return tuple(map(dice.total, product(*(range(1, sides + 1) for sides in dice.dice))))


def _possible_limits(chase: Chase) -> list[int]:
    """For a chase under way whose limit is known only by its dice: each roll that still fits."""
    usual = chase.rounds and chase.rounds == engine.RULESETS[chase.rules].rounds
    if chase.status != "running" or chase.limit is not None or not usual:
        return []
    survived = any(not g.over and GetAway() not in g.agenda for g in chase.groups.values())
    return [total for total in _totals(chase.rounds) if total >= chase.round + survived]


def _players_to_lead(chase: Chase) -> frozenset[str]:
    runners = [chase.creatures[id] for id in chase.order]
    players = [one for one in runners if one.sheet.control == "player" and one.away == "no"]
    shared = any(sum(one.side == player.side for one in runners) > 1 for player in players)
    has_leads = not engine.RULESETS[chase.rules].own_positions
    in_doubt = has_leads and chase.status == "setup" and shared
    return frozenset(player.id for player in players if in_doubt)


class Trials:
    """Runs from wherever one chase stands, which is left as it is.

    `opening` is played first in each. `patience` is called now and then in a long one, and may
    raise to give it up.
    """

    def __init__(
        self,
        chase: Chase,
        opening: Callable[[Play], None] | None = None,
        patience: Callable[[], None] = lambda: None,
    ) -> None:
        self.tally = Tally()
        self._chase, self._opening, self._patience = chase, opening, patience
        self._new_id = map("~{}".format, count()).__next__
        self._limits = _possible_limits(chase)
        self._players = _players_to_lead(chase)
        runners = map(chase.creatures.__getitem__, chase.order)
        self._quarry = [r.id for r in runners if r.side == "quarry" and r.status == "running"]

    def run(self, dice: Dice) -> bool:
        """Returns whether it ended in a catch."""
        chase = self._chase.copy()
        play = engine.playing(chase, dice, self._new_id, watched=False)
        if self._limits:
            chase.limit = self._limits[throw(dice, len(self._limits)) - 1]
        if chase.status == "setup":
            engine.start(play)
        # Creatures may have been taken out of it.
        play.unsettled = True
        if self._opening:
            self._opening(play)
        unled = self._finish(play, max(0, self._chase.round - 1) + MAX_ROUNDS)
        if self._players:
            self.tally.all_led[not unled] += 1
        return self._count(chase)

    def _finish(self, play: Play, last_round: int) -> set[str]:
        """Returns the players who never led."""
        chase, unled = play.chase, set(self._players)
        # A lead who has said "and Dash" is held to it, in this round.
        planned = chase.round if any(r.plan for r in chase.creatures.values()) else None
        for answers in count(1):
            engine.advance(play)
            if chase.status == "ended" or chase.round > last_round:
                break
            group, prompt, ask = next(chase.asks())
            if unled:
                unled.difference_update(group.leads.values())
            said = ask.standing(play, group, _NO_ORDERS) if chase.round == planned else None
            engine.answer(play, group, prompt, said or ask.autopilot(play, group))
            if not answers % _ANSWERS_BETWEEN_CHECKS:
                self._patience()
        return unled

    def _count(self, after: Chase) -> bool:
        tally, ended = self.tally, after.status == "ended"
        quarry = sorted(map(after.creatures.__getitem__, self._quarry), key=lambda r: r.finished_in)
        if caught := [runner for runner in quarry if runner.status == "caught"]:
            tally.catches[caught[0].reason or "ruled"] += 1
        else:
            tally.escapes[(ended and quarry and quarry[-1].reason) or "outlasted"] += 1
        tally.runs += 1
        tally.lengths[after.round - (not ended)] += 1
        before = self._chase.creatures
        for id, runner in after.creatures.items():
            tally.exhaustion[runner.side] += runner.exhaustion - before[id].exhaustion
        return bool(caught)


def play_out(chase: Chase, runs: int, dice: Dice) -> Tally:
    """Only a quarry that is still running counts."""
    trials = Trials(chase)
    for _ in range(runs):
        trials.run(dice)
    return trials.tally
