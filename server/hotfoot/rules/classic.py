"""`classic`: the chase that most 5e tables know (K1 to K4)."""

from .actions import DASH_DC, dash_cost
from .agenda import Step
from .dice import throw
from .figures import modifier, speed
from .harm import CON_CHECK, CON_SAVE, OweStrain, Strain
from .hiding import Hide
from .play import Play
from .state import Group, Runner
from .trials import Meet
from .turns import Turns


class Classic(Turns):
    blurb = "Turn by turn, with each creature's own Dashes and a chance of events."
    contests = False
    switches = ("free_bonus_dash",)

    def begin_round(self, play: Play, group: Group) -> list[Step]:
        return [*super().begin_round(play, group), Hide()]

    def before_turn(self, play: Play, runner: Runner) -> list[Step]:
        meets = play.chase.deck and throw(play.dice, 2) == 2 and speed(play, runner)
        return [Meet(runner.id)] if meets else []

    def own_dashes(self, play: Play, runner: Runner) -> int:
        body = play.body(runner)
        return max(0, _allowance(body) - body.dashes)

    def set_own_dashes(self, play: Play, runner: Runner, free: int) -> None:
        body = play.body(runner)
        body.dashes = _allowance(body) - free

    def count_dash(self, play: Play, runner: Runner, *, bonus: bool) -> None:
        if bonus and self.bonus_is_free(play):
            return
        if not self.own_dashes(play, runner):
            test = CON_SAVE if play.chase.edition == "2024" else CON_CHECK
            strain = Strain(runner.id, test, DASH_DC, "an extra Dash")
            play.later(play.group_of(runner), OweStrain(strain))
        play.body(runner).dashes += 1

    def dash_cost(self, play: Play, runner: Runner, *, main: bool, bonus: bool) -> str:
        dashes = main + (bonus and not self.bonus_is_free(play))
        roll = "Con save" if play.chase.edition == "2024" else "Con check"
        return dash_cost(play, runner, dashes, self.own_dashes(play, runner), roll)

    def bonus_is_free(self, play: Play) -> bool:
        return play.chase.switches.free_bonus_dash


def _allowance(body: Runner) -> int:
    return max(1, 3 + modifier(body.sheet, "con"))
