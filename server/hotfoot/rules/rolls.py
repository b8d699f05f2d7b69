"""Asking for dice, and reading them (C3)."""

from typing import ClassVar

from hotfoot_protocol.events import Rolled

from .agenda import ROLL, AskOne, Orders, Reply
from .d20 import Test, Weight, fails_outright, spend, weigh
from .dice import throw
from .play import Play
from .state import Group, Runner
from .voice import Voice, signed


def terms(weight: Weight) -> str:
    """Each modifier by name, then the edge and what gives it."""
    words = " ".join(f"{signed(amount)} {name}" for name, amount in weight.modifiers if amount)
    sources = ", ".join(name for name, edge in weight.edges if edge == weight.edge)
    return (words or "+0") + (f", {weight.edge} ({sources})" if sources else "")


def brief(weight: Weight) -> str:
    """`+2 with advantage`"""
    return signed(weight.bonus) + ("" if weight.edge == "none" else f" with {weight.edge}")


def kept(rolled: Rolled) -> int:
    """The face of the d20 that counts."""
    return min(rolled.faces) if rolled.edge == "disadvantage" else max(rolled.faces)


def forfeit(runner: Runner, test: Test, cause: str) -> Rolled:
    return Rolled(runner.who(), test.label, cause, (), (), 0, success=False)


class Roll(AskOne):
    """A d20 roll. What goes into it is worked out when it is made, so late effects count."""

    kind: ClassVar[str] = "roll"
    personal: ClassVar[bool] = True

    def test(self, play: Play) -> Test:
        raise NotImplementedError

    def cause(self, play: Play) -> str:
        """The words that follow the test's name: "for the contest", "against Fireball"."""
        raise NotImplementedError

    def dc(self, play: Play) -> int | None:
        return None

    def dc_secret(self, play: Play) -> bool:
        return False

    def judge(self, play: Play, rolled: Rolled) -> bool | None:
        return None if rolled.dc is None else rolled.total >= rolled.dc

    def rolled(self, play: Play, group: Group, runner: Runner, rolled: Rolled) -> None:
        raise NotImplementedError

    def open(self, play: Play) -> None:
        """Ask for the roll, unless it cannot be made."""
        runner, test = play.creatures[self.who], self.test(play)
        if fails_outright(runner, test):
            failed = forfeit(runner, test, self.cause(play))
            play.tell(failed)
            self.rolled(play, play.group_of(runner), runner, failed)
        else:
            play.ask(play.group_of(runner), self)

    def weight(self, play: Play) -> Weight:
        return weigh(play, play.creatures[self.who], self.test(play))

    def text(self, play: Play, group: Group, say: Voice) -> str:
        roller = say.name(self.weight(play).roller)
        return f"{roller}: {self.test(play).label} {self.cause(play)}"

    def detail(self, play: Play, group: Group, say: Voice) -> str:
        weight, dc = self.weight(play), self.dc(play)
        if not say.reads(weight.roller):
            return ""
        shown = dc is not None and (not self.dc_secret(play) or say.gm)
        return f"d20 {terms(weight)}" + (f". Needs {dc}" if shown else "")

    def dice(self, play: Play) -> tuple[int, ...]:
        return (20,) if self.weight(play).edge == "none" else (20, 20)

    def test_name(self, play: Play) -> str:
        return self.test(play).name

    def autopilot(self, play: Play, group: Group) -> Reply:
        return ROLL

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        return ROLL if orders.roll_for_me else None

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        runner, test = play.creatures[self.who], self.test(play)
        roller, modifiers, bonus, edges, edge = weigh(play, runner, test)
        if edge == "none":
            dice: tuple[int, ...] = (20,)
            faces = reply.faces or (throw(play.dice, 20),)
        else:
            dice = (20, 20)
            faces = reply.faces or (throw(play.dice, 20), throw(play.dice, 20))
        rolled = Rolled(
            roller.who(), test.label, self.cause(play), dice, faces, 0, modifiers, edge, edges
        )
        rolled.total = kept(rolled) + bonus
        rolled.dc, rolled.dc_secret = self.dc(play), self.dc_secret(play)
        rolled.typed = reply.faces is not None
        rolled.success = self.judge(play, rolled)
        if runner.conditions or roller.conditions:
            spend(runner, roller, test)
        play.tell(rolled)
        self.rolled(play, group, runner, rolled)


class ContestRoll(Roll):
    """One of the two rolls of a contest, which waits in the group for the other."""

    personal: ClassVar[bool] = False

    athletics: Test
    against: str

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return super().creatures(play, group) if play.present(group, self.against) else []

    def test(self, play: Play) -> Test:
        return self.athletics

    def cause(self, play: Play) -> str:
        return "for the contest"

    def rolled(self, play: Play, group: Group, runner: Runner, rolled: Rolled) -> None:
        group.rolls[self.who] = rolled


def open_contest(play: Play, group: Group, test: Test, one: Runner, other: Runner) -> None:
    group.rolls = {}
    play.ask(group, ContestRoll(one.id, test, other.id))
    play.ask(group, ContestRoll(other.id, test, one.id))
