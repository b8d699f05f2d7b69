"""`footrace`: combat movement, with a contest and a stamina save (F2, F4, F5)."""

from typing import ClassVar

from hotfoot_protocol.views import Option

from . import attacks
from .actions import hampered
from .agenda import PASS, YES, AskOne, Orders, Reply, Step, StepOne
from .attacks import TOUCH, distance
from .blows import Blow
from .d20 import Test, weigh
from .effects import Hit
from .figures import helpless
from .harm import CON_SAVE, OweStrain, Strain
from .play import Play
from .rolls import brief, open_contest
from .state import Group, Runner
from .turns import Turns, aim
from .voice import Voice, signed

STR_ATHLETICS = Test("checks", "str", "athletics", "contest")
STAKE = 5


class Opportunity(AskOne):
    """F2."""

    kind: ClassVar[str] = "reaction"

    quarry: str

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return super().creatures(play, group) if play.present(group, self.quarry) else []

    def _melee(self, play: Play) -> list[int]:
        weapons = play.creatures[self.who].sheet.attacks
        return [n for n, weapon in enumerate(weapons) if attacks.reach(weapon) and not weapon.save]

    def text(self, play: Play, group: Group, say: Voice) -> str:
        runner, quarry = play.creatures[self.who], play.creatures[self.quarry]
        return f"{say.name(runner)}: an opportunity attack on {say.name(quarry)}?"

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        weapons = play.creatures[self.who].sheet.attacks
        listed = [
            Option(f"attack:{n}", weapons[n].name, f"{signed(weapons[n].bonus)} to hit")
            for n in self._melee(play)
        ]
        unlisted = Option("attack", "Attack", "Roll it at the table; the GM says whether it hits")
        return [*(listed or [unlisted]), Option("pass", "Let them go", "Keep the reaction")]

    def autopilot(self, play: Play, group: Group) -> Reply:
        melee = self._melee(play)
        return Reply(f"attack:{melee[0]}") if melee else PASS

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        if reply.option == "pass":
            return
        runner, quarry = play.creatures[self.who], play.creatures[self.quarry]
        runner.reacted = True
        if reply.option == "attack":
            play.did("attacked", runner, quarry, "an opportunity attack")
            play.ask(group, Hit(quarry.id, Blow("Opportunity attack", (), runner.id)))
        else:
            weapon = runner.sheet.attacks[int(reply.option.removeprefix("attack:"))]
            attacks.attack(play, runner, weapon, [quarry], TOUCH, deed="opportunity")


class CallContest(AskOne):
    """F4."""

    kind: ClassVar[str] = "contest"

    against: str

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return super().creatures(play, group) if play.present(group, self.against) else []

    def text(self, play: Play, group: Group, say: Voice) -> str:
        runner, other = play.creatures[self.who], play.creatures[self.against]
        return f"{say.name(runner)}: call a contest against {say.name(other)}?"

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        athletics = brief(weigh(play, play.creatures[self.who], STR_ATHLETICS))
        stakes = f"{STR_ATHLETICS.label} {athletics}: gain {say.feet(STAKE)}, or lose it"
        return [Option("yes", "Call it", stakes), Option("no", "Leave it")]

    def autopilot(self, play: Play, group: Group) -> Reply:
        return YES

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        return YES if orders.always_call else None

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        if reply.option == "yes":
            runner, other = play.creatures[self.who], play.creatures[self.against]
            open_contest(play, group, STR_ATHLETICS, runner, other)
            play.then(group, SettleCall(self.who, self.against))


class SettleCall(StepOne):
    against: str

    def run(self, play: Play, group: Group) -> None:
        rolls, group.rolls = group.rolls, {}
        runner = play.present(group, self.who)
        if runner and self.who in rolls and self.against in rolls:
            pair = rolls[self.who], rolls[self.against]
            margin = pair[0].total - pair[1].total
            feet = STAKE if margin > 0 else -STAKE if margin else 0
            play.rules.move(play, runner, feet, "contest" if margin else "tie", pair)


def _stamina_dc(body: Runner, streak: int) -> int | None:
    """F5: the DC at the end of that many turns of running, if a save is due."""
    extra = streak - body.sheet.endurance
    return 15 + 2 * extra if extra >= 0 and not body.sheet.tireless else None


class Footrace(Turns):
    blurb = "Combat movement, turn by turn, with opportunity attacks and stamina."
    has_events = False
    splits = False
    opportunity_attacks = True
    switches = ("contest", "fleeing_contest", "stamina")

    def _in_reach(self, play: Play, runner: Runner, feet: int) -> list[Runner]:
        if runner.side != "quarry" or runner.disengaged_in == play.chase.round:
            return []
        start, end = runner.position - TOUCH, runner.position + feet + TOUCH
        pursuers = play.active(play.group_of(runner), "pursuers")
        return [one for one in pursuers if start <= one.position <= end and not helpless(one)]

    def provoked(self, play: Play, runner: Runner, feet: int) -> list[Runner]:
        return [one for one in self._in_reach(play, runner, feet) if not _no_reaction(one)]

    def provoke(self, play: Play, runner: Runner, feet: int) -> None:
        for pursuer in self._in_reach(play, runner, feet):
            if _no_reaction(pursuer):
                play.did("no_reaction", pursuer, runner)
            else:
                play.ask(play.group_of(runner), Opportunity(pursuer.id, runner.id))

    def calls_contests(self, play: Play, runner: Runner) -> bool:
        switches = play.chase.switches
        fleeing = switches.fleeing_contest and runner.sheet.control == "player"
        return switches.contest and (runner.side == "pursuers" or fleeing)

    def after_turn(self, play: Play, runner: Runner) -> list[Step]:
        group, body = play.group_of(runner), play.body(runner)
        body.streak = body.streak + 1 if group.dashed else 0
        if not group.dashed:
            return []
        other = aim(play, runner)
        calls = other and self.calls_contests(play, runner)
        if other and calls and distance(runner, other) > TOUCH and not helpless(other):
            play.ask(group, CallContest(runner.id, other.id))
        dc = _stamina_dc(body, body.streak) if play.chase.switches.stamina else None
        return [OweStrain(Strain(runner.id, CON_SAVE, dc, "stamina"))] if dc else []

    def dash_cost(self, play: Play, runner: Runner, *, main: bool, bonus: bool) -> str:
        body = play.body(runner)
        dc = _stamina_dc(body, body.streak + 1) if play.chase.switches.stamina else None
        return f"Turn {body.streak + 1} of running: DC {dc} Con save" if dc else ""

    def bonus_is_free(self, play: Play) -> bool:
        return True

    def offers(self, play: Play, runner: Runner, say: Voice) -> list[Option]:
        reason = _no_reaction(runner) if runner.side == "pursuers" else ""
        return [Option("reaction", "Opportunity attack", reason=reason)] if reason else []


def _no_reaction(runner: Runner) -> str:
    if runner.reacted:
        return "The reaction is spent until their next turn"
    return "Slowed: no reactions" if hampered(runner) else ""
