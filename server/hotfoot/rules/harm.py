"""Exhaustion and hit points (C5, C7)."""

from typing import ClassVar

from hotfoot_protocol.events import Hurt, Rolled, Tired

from .agenda import Step, Stored
from .conditions import break_concentration, concentration
from .d20 import Test
from .figures import COLLAPSE, down, max_hp
from .play import Play
from .rolls import Roll
from .state import Group, Runner

CON_SAVE = Test("saves", "con")
CON_CHECK = Test("checks", "con")


def tire(play: Play, runner: Runner, levels: int) -> None:
    level = min(6, max(0, runner.exhaustion + levels))
    if level != runner.exhaustion:
        runner.exhaustion = level
        play.unsettled = True
        play.tell(Tired(runner.who(), level))
        if level >= COLLAPSE and play.chase.status == "running":
            play.drop_out(runner, "collapsed")


def hurt(play: Play, runner: Runner, amount: int, cause: str) -> None:
    runner.damage += amount
    if runner.hp is not None:
        runner.hp = max(0, runner.hp - amount)
    play.unsettled = True
    play.tell(Hurt(runner.who(), amount, cause, runner.hp))
    if down(runner):
        break_concentration(play, runner)
    elif amount and concentration(play, runner):
        cap = 30 if play.chase.edition == "2024" else amount
        KeepFocus(runner.id, max(10, min(cap, amount // 2))).open(play)


def heal(play: Play, runner: Runner, amount: int, cause: str) -> None:
    if runner.hp is not None:
        amount = max(0, min(amount, (max_hp(runner) or runner.hp + amount) - runner.hp))
        runner.hp += amount
    runner.damage = max(0, runner.damage - amount)
    play.unsettled = True
    if amount:
        play.tell(Hurt(runner.who(), -amount, cause, runner.hp))


class KeepFocus(Roll):
    against: int

    def test(self, play: Play) -> Test:
        return Test("saves", "con", own=True)

    def cause(self, play: Play) -> str:
        return "to keep concentration"

    def dc(self, play: Play) -> int:
        return self.against

    def rolled(self, play: Play, group: Group, runner: Runner, rolled: Rolled) -> None:
        if not rolled.success:
            break_concentration(play, runner)


class Strain(Roll):
    """A Constitution roll against a level of exhaustion. A catch does not cancel it (G4)."""

    owed: ClassVar[bool] = True

    constitution: Test
    against: int
    why: str

    def test(self, play: Play) -> Test:
        return self.constitution

    def cause(self, play: Play) -> str:
        return f"for {self.why}"

    def dc(self, play: Play) -> int:
        return self.against

    def rolled(self, play: Play, group: Group, runner: Runner, rolled: Rolled) -> None:
        if not rolled.success:
            tire(play, play.body(runner), 1)


class OweStrain(Stored, Step):
    """A `Strain` for later, so that each one counts the exhaustion from the one before."""

    owed: ClassVar[bool] = True

    strain: Strain

    def doer(self) -> str:
        return self.strain.who

    def run(self, play: Play, group: Group) -> None:
        runner = play.creatures.get(self.strain.who)
        if runner and runner.status == "running" and not play.body(runner).sheet.tireless:
            play.ask(play.group_of(runner), self.strain)
