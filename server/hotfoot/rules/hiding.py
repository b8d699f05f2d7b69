"""Cover and Stealth (G7, K4), at the end of a round or as a bonus action (C16)."""

from typing import ClassVar

from hotfoot_protocol.effects import Cover, LoseSight
from hotfoot_protocol.events import Rolled
from hotfoot_protocol.terms import Control
from hotfoot_protocol.views import Option

from .agenda import NO, Ask, Orders, Reply, Step, Stored
from .d20 import Test
from .figures import down, effects, passive_perception, speed
from .play import Play
from .rolls import Roll
from .state import Group, Runner
from .voice import Voice

STEALTH = Test.check("stealth")


def out_of_sight(play: Play, group: Group, runner: Runner) -> bool:
    if play.chase.cover == "always" or effects(runner, Cover):
        return True
    return any(effects(pursuer, LoseSight) for pursuer in play.active(group, "pursuers"))


def try_to_hide(play: Play, group: Group, runners: list[Runner], *, chosen: bool = False) -> None:
    """Open Stealth for those who have cover, and ask the GM about the rest if that is the rule."""
    seen = []
    for runner in runners:
        if not speed(play, runner):
            continue
        if out_of_sight(play, group, runner):
            play.ask(group, Stealth(runner.id, chosen))
        else:
            seen.append(runner)
    if seen and play.chase.cover == "ask":
        question = AskCover(tuple(runner.id for runner in seen), chosen)
        if question.creatures(play, group):
            play.ask(group, question)


class Hide(Stored, Step):
    stage: ClassVar[bool] = True

    def run(self, play: Play, group: Group) -> None:
        try_to_hide(play, group, play.running(group, "quarry"))


class AskCover(Stored, Ask):
    kind: ClassVar[str] = "cover"

    runners: tuple[str, ...]
    chosen: bool = False

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return [runner for runner in play.active(group, "quarry") if runner.id in self.runners]

    def by(self, play: Play, group: Group) -> Control:
        return "gm"

    def text(self, play: Play, group: Group, say: Voice) -> str:
        runners = self.creatures(play, group)
        whom = say.name(runners[0]) if len(runners) == 1 else "the quarry"
        return f"Was {whom} out of sight this round?"

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        runners = self.creatures(play, group)
        alone = [
            Option(f"only:{one.id}", f"Only {say.name(one)}", section="other", creature=one.id)
            for one in runners
            if len(runners) > 1
        ]
        return [
            Option("no", "No", "In plain sight: no Stealth this round"),
            Option("yes", "Yes", "Stealth against the pursuers' passive Perception"),
            Option("never", "No, and stop asking"),
            Option("always", "Yes, and stop asking"),
            *alone,
        ]

    def autopilot(self, play: Play, group: Group) -> Reply:
        return NO

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        return None if play.chase.cover == "ask" else Reply(play.chase.cover)

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        if reply.option in ("always", "never"):
            play.chase.cover = "always" if reply.option == "always" else "never"
        if reply.option in ("no", "never"):
            seen = [runner for runner in self.creatures(play, group) if not runner.hidden]
            elsewhere = (one for one in play.creatures.values() if one.group != group.id)
            if seen and not all(one.hidden for one in elsewhere):
                play.did_to("in_sight_of_group", None, seen, "")
            else:
                play.did("in_sight", secret=play.chase.concealed(group.id))
            return
        for id in self.runners:
            runner = play.present(group, id)
            if runner and reply.option in ("yes", "always", f"only:{id}"):
                # For the GM's own creatures, granting cover is already the choice to use it.
                play.ask(group, Stealth(id, self.chosen or runner.control == "gm"))


class Stealth(Roll):
    # Its owner has already said that it tries.
    chosen: bool = False

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return [runner for runner in super().creatures(play, group) if speed(play, runner)]

    def _watchers(self, play: Play) -> list[Runner]:
        group = play.group_of(play.creatures[self.who])
        return [pursuer for pursuer in play.active(group, "pursuers") if not down(pursuer)]

    def test(self, play: Play) -> Test:
        return STEALTH

    def cause(self, play: Play) -> str:
        return "to slip away"

    def dc(self, play: Play) -> int:
        """A tie with passive Perception is not enough."""
        return 1 + max((passive_perception(play, one) for one in self._watchers(play)), default=0)

    def dc_secret(self, play: Play) -> bool:
        return not all(one.open and not one.hidden for one in self._watchers(play))

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        return [Option("pass", "Keep running", "Do not try to slip away this round")]

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        """Leaving the others is a decision, so it is asked even of those who roll by themselves."""
        if self.chosen or len(play.active(group, "quarry")) == 1:
            return super().standing(play, group, orders)
        return None

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        if reply.option == "pass":
            play.did("stayed", play.creatures[self.who])
        else:
            super().answer(play, group, reply)

    def rolled(self, play: Play, group: Group, runner: Runner, rolled: Rolled) -> None:
        if rolled.success:
            play.finish(runner, "escaped", "hid")
