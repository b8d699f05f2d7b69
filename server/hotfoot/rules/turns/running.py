"""The steps of a move, and the catch at its end (F2, F3)."""

from typing import TYPE_CHECKING, cast

from ..agenda import StepOne
from ..attacks import TOUCH, distance
from ..figures import speed
from ..play import Play
from ..state import Group

if TYPE_CHECKING:
    from .ruleset import Turns


def rules_of(play: Play) -> "Turns":
    return cast("Turns", play.rules)


class Run(StepOne):
    """Cover so many times one's speed: a move, a Dash, a bonus Dash or several at once."""

    move: bool = True
    dash: bool = False
    bonus: bool = False

    def run(self, play: Play, group: Group) -> None:
        runner, rules = play.present(group, self.who), rules_of(play)
        if runner is None or not speed(play, runner):
            return
        for bonus in [False] * self.dash + [True] * self.bonus:
            group.dashed += group.turn == runner.id
            rules.count_dash(play, runner, bonus=bonus)
        strides = self.move + self.dash + self.bonus
        cause = "bonus_dash" if self.bonus else "move"
        cause = ("double_dash" if self.bonus else "dash") if self.dash else cause
        rules.provoke(play, runner, strides * speed(play, runner))
        play.then(group, Stride(self.who, strides, cause))


class Stride(StepOne):
    """The movement itself, once any opportunity attack has had its say."""

    strides: int
    cause: str

    def run(self, play: Play, group: Group) -> None:
        runner = play.present(group, self.who)
        if runner and speed(play, runner):
            play.rules.move(play, runner, self.strides * speed(play, runner), self.cause)


class Catch(StepOne):
    quarry: str

    def run(self, play: Play, group: Group) -> None:
        runner, quarry = play.present(group, self.who), play.present(group, self.quarry)
        if runner and quarry and distance(runner, quarry) <= TOUCH:
            play.finish(quarry, "caught", "run_down")
