"""The action prompt, as far as every ruleset shares it: attacks, spells, stunts, bonus actions."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from hotfoot_protocol.decks import Card
from hotfoot_protocol.effects import BonusDash, Hamper
from hotfoot_protocol.views import FollowUp, Option

from . import attacks
from .agenda import Ask, AskOne, Reply, Step, StepOne, Stored
from .conditions import ShakeOff
from .d20 import Test
from .figures import effects, helpless, speed
from .hiding import out_of_sight, try_to_hide
from .play import Play
from .state import Group, Runner
from .trials import Ruling
from .voice import Voice

DASH, DOUBLE_DASH = Reply("dash"), Reply("dash+dash")
DASH_DC = 10
NO_SPEED = "Speed 0: cannot Dash"


def has_bonus_dash(play: Play, runner: Runner) -> bool:
    body = play.body(runner) if runner.mount else runner
    return body.sheet.bonus_dash or bool(body.conditions and effects(body, BonusDash))


def hampered(runner: Runner) -> bool:
    return bool(effects(runner, Hamper))


def can_double(play: Play, runner: Runner) -> bool:
    return has_bonus_dash(play, runner) and not hampered(runner)


def dash_cost(play: Play, runner: Runner, dashes: int, free: int, roll: str) -> str:
    """What so many Dashes cost, where the first few are free."""
    if dashes <= free:
        return f"Free ({free - dashes} left after this)"
    if play.body(runner).sheet.tireless:
        return "Tireless: no roll"
    rolls = f"DC {DASH_DC} {roll}" if dashes - free == 1 else f"two DC {DASH_DC} {roll}s"
    return f"One free Dash left, then a {rolls}" if free else f"No free Dashes left: {rolls}"


class Action(AskOne):
    """A ruleset adds its ways of moving, and says what a Dash would do."""

    kind: ClassVar[str] = "action"

    bonus_used: bool = False

    def open(self, play: Play, group: Group) -> None:
        play.ask(group, self)

    def moves(self, play: Play, runner: Runner, say: Voice) -> list[Option]:
        """The options besides Dashing that only these rules have."""
        raise NotImplementedError

    def dash_option(
        self, play: Play, runner: Runner, say: Voice, *, main: bool, bonus: bool
    ) -> Option:
        """A Dash with the action, the bonus action or both. Only its preview and targets count."""
        raise NotImplementedError

    def ruler(self, play: Play, runner: Runner) -> attacks.Ruler:
        return partial(attacks.distance, runner)

    def take(self, play: Play, group: Group, runner: Runner, reply: Reply) -> list[Step]:
        """The steps that the chosen action comes to."""
        raise NotImplementedError

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return [r for r in super().creatures(play, group) if not (helpless(r) or play.offstage(r))]

    def dashes(self, play: Play, runner: Runner, say: Voice) -> list[Option]:
        kinds = [("dash", "Dash", True, False)]
        if has_bonus_dash(play, runner) and not self.bonus_used:
            kinds += [
                ("dash+dash", "Dash twice", True, True),
                ("bonus:dash", "Bonus Dash", False, True),
            ]
        options = []
        for id, label, main, bonus in kinds:
            if not speed(play, runner):
                option = Option(id, label, reason=NO_SPEED)
            elif main and bonus and hampered(runner):
                option = Option(id, label, reason="Only an action or a bonus action, not both")
            else:
                option = self.dash_option(play, runner, say, main=main, bonus=bonus)
            options.append(replace(option, id=id, label=label, section="main" if main else "bonus"))
        return options

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        runner = play.creatures[self.who]
        ruler, here = self.ruler(play, runner), partial(attacks.distance, runner)
        deeds = [
            attacks.attack_option(play, runner, number, ruler, say)
            for number in range(len(runner.sheet.attacks))
        ]
        for number, spell in enumerate(attacks.spells(runner)):
            measure = here if spell.bonus_action or spell.aim != "foe" else ruler
            deeds.append(attacks.spell_option(play, runner, number, measure, say))
        deeds += [
            Option(f"free:{c.id}", f"Break free of {c.name}", Test.check(c.spell.escape).label)
            for c in runner.conditions
            if c.spell and c.spell.escape
        ]
        stunt = "Describe it, and the GM rules"
        deeds.append(Option("stunt", "Stunt", stunt, section="other", asks_text=True))
        if can_double(play, runner) and not self.bonus_used and speed(play, runner):
            for deed in deeds:
                if deed.section != "bonus":
                    deed.then = (FollowUp("bonus:dash", f"{deed.label}, then Dash"),)
        options = [
            *self.dashes(play, runner, say),
            *self.moves(play, runner, say),
            *deeds,
            *self._bonus_options(play, group, runner),
        ]
        if self.bonus_used:
            for option in options:
                if option.section == "bonus":
                    option.reason = "The bonus action is spent"
        return options

    def _bonus_options(self, play: Play, group: Group, runner: Runner) -> list[Option]:
        options = []
        if runner.sheet.bonus_disengage:
            detail = "No opportunity attacks this round"
            options.append(Option("bonus:disengage", "Bonus Disengage", detail, section="bonus"))
        if runner.sheet.bonus_hide and runner.side == "quarry":
            hide = Option("bonus:hide", "Bonus Hide", "Try Stealth now", section="bonus")
            if not speed(play, runner):
                hide.reason = "Speed 0: cannot hide"
            elif play.chase.cover == "never" and not out_of_sight(play, group, runner):
                hide.reason = "In plain sight: nowhere to hide"
            options.append(hide)
        return options

    def check(self, play: Play, reply: Reply, say: Voice) -> None:
        kind, _, number = reply.option.partition(":")
        if kind == "spell":
            spell = attacks.spells(play.creatures[self.who])[int(number)]
            attacks.check_area(spell, [play.creatures[id] for id in reply.targets], say)

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        runner = play.creatures[self.who]
        runner.plan = None
        kind, _, number = reply.option.partition(":")
        if kind == "bonus" or (
            kind == "spell" and attacks.spells(runner)[int(number)].bonus_action
        ):
            again = [] if hampered(runner) else [Reopen(replace(self, bonus_used=True))]
            play.then(group, *self.bonus(play, group, runner, reply), *again)
        else:
            after = [DashNow(self.who, bonus=True)] if reply.then else []
            play.then(group, *self.take(play, group, runner, reply), *after)

    def bonus(self, play: Play, group: Group, runner: Runner, reply: Reply) -> list[Step]:
        if reply.option == "bonus:dash":
            return [DashNow(self.who, bonus=True)]
        return [Deed(self.who, reply)]


class Reopen(Stored, Step):
    """Ask for the action again, after a bonus action or a split."""

    action: Ask

    def doer(self) -> str | None:
        return self.action.who if isinstance(self.action, Action) else None

    def run(self, play: Play, group: Group) -> None:
        if isinstance(self.action, Action) and self.action.creatures(play, group):
            self.action.open(play, group)


class DashNow(StepOne):
    bonus: bool = False

    def run(self, play: Play, group: Group) -> None:
        runner = play.present(group, self.who)
        if runner and speed(play, runner):
            play.rules.dash(play, runner, bonus=self.bonus)


class Deed(StepOne):
    """Carry out an option that is not a move."""

    reply: Reply

    def run(self, play: Play, group: Group) -> None:
        runner = play.present(group, self.who)
        if runner is None or helpless(runner):
            return
        targets = [one for id in self.reply.targets if (one := play.present(group, id))]
        kind, _, which = self.reply.option.rpartition(":")
        if kind == "attack" and targets:
            feet = attacks.distance(runner, targets[0])
            attacks.attack(play, runner, runner.sheet.attacks[int(which)], targets, feet)
        elif kind == "spell":
            attacks.cast(play, runner, attacks.spells(runner)[int(which)], targets)
        elif kind == "free":
            for condition in runner.conditions:
                if condition.id == which and condition.spell and condition.spell.escape:
                    ShakeOff(runner.id, which, Test.check(condition.spell.escape)).open(play)
        elif which == "stunt":
            play.did("stunt", runner, detail=self.reply.text)
            play.ask(group, Ruling(runner.id, Card("the stunt", self.reply.text), stunt=True))
        elif which == "disengage":
            runner.disengaged_in = play.chase.round
            play.did("disengaged", runner)
        elif which == "hide":
            try_to_hide(play, group, [runner], chosen=True)
        elif which == "pass":
            play.did("passed", runner)
