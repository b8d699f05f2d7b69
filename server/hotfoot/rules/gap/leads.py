"""Each side's lead, and the action that it takes (G2 to G4, A1)."""

from typing import ClassVar

from hotfoot_protocol.terms import Side
from hotfoot_protocol.views import FollowUp, Option

from ..actions import DASH, DOUBLE_DASH, Action, DashNow, Deed, can_double, dash_cost
from ..agenda import PASS, Ask, Orders, Reply, Step, Stored
from ..conditions import end_turn, start_turn
from ..d20 import Test, weigh
from ..figures import helpless, speed
from ..play import Play
from ..rolls import brief
from ..state import SIDES, Group, Runner
from ..voice import Voice

FREE_DASHES = 3
DEX_ATHLETICS = Test("checks", "dex", "athletics", "contest")


def lead(play: Play, group: Group, side: Side) -> Runner | None:
    runner = play.present(group, group.leads.get(side))
    stood_down = runner and (runner.hidden or runner.away != "no") and play.offstage(runner)
    return None if stood_down else runner


def free_dashes(group: Group, side: Side) -> int:
    return max(0, FREE_DASHES - group.dashes.get(side, 0))


def _eligible(play: Play, group: Group, side: Side) -> list[Runner]:
    active = play.active(group, side)
    able = [runner for runner in active if not runner.carried_by] or active
    return [runner for runner in able if not runner.led] or able


def _appoint(play: Play, group: Group, runner: Runner) -> None:
    if runner.led:
        for ally in play.running(group, runner.side):
            ally.led = False
    runner.led = True
    group.leads[runner.side] = runner.id


class Leads(Stored, Step):
    """Each side that has no lead picks one: at the top of the round, and before the contest."""

    stage: ClassVar[bool] = True

    def run(self, play: Play, group: Group) -> None:
        for side in SIDES:
            if lead(play, group, side) is None:
                eligible = _eligible(play, group, side)
                if len(eligible) == 1:
                    _appoint(play, group, eligible[0])
                    if play.watched and len(play.active(group, side)) > 1:
                        play.did("led", eligible[0])
                else:
                    play.ask(group, PickLead(side))


class PickLead(Stored, Ask):
    kind: ClassVar[str] = "lead"

    side: Side

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return play.active(group, self.side)

    def text(self, play: Play, group: Group, say: Voice) -> str:
        return f"Who leads the {self.side}?"

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        eligible = _eligible(play, group, self.side)
        options = []
        for runner in self.creatures(play, group):
            option = Option(runner.id, say.name(runner), creature=runner.id)
            if runner not in eligible:
                turn = "has led already: everyone leads once before anyone leads again"
                option.reason = (
                    f"{option.label} {'is being carried' if runner.carried_by else turn}"
                )
            elif say.reads(runner):
                athletics = weigh(play, runner, DEX_ATHLETICS)
                option.detail = f"Speed {say.feet(speed(play, runner))}, contest {brief(athletics)}"
                if Act(self.side) in group.agenda:
                    option.then = tuple(
                        FollowUp(dash.id, f"Lead and {dash.label}", dash.detail)
                        for dash in LeadAction(runner.id).dashes(play, runner, say)
                        if dash.section == "main" and not dash.reason
                    )
            options.append(option)
        return options

    def autopilot(self, play: Play, group: Group) -> Reply:
        return Reply(_eligible(play, group, self.side)[0].id)

    def obvious(self, play: Play, group: Group) -> Reply:
        first = self.autopilot(play, group).option
        action = LeadAction(first).autopilot(play, group)
        dashes = action is not PASS and Act(self.side) in group.agenda
        return Reply(first, then=action.option if dashes else None)

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        return self.autopilot(play, group) if len(_eligible(play, group, self.side)) == 1 else None

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        runner = play.creatures[reply.option]
        _appoint(play, group, runner)
        runner.plan = reply.then
        play.did("led", runner)


class Act(Stored, Step):
    stage: ClassVar[bool] = True

    side: Side

    def run(self, play: Play, group: Group) -> None:
        # Asked first, so that the aftermath of a spell that lapses now counts this turn.
        if runner := lead(play, group, self.side):
            play.ask(group, LeadAction(runner.id))
        start_turn(play, group.members(self.side))
        if runner and helpless(runner):
            play.unsettled = True


class Recover(Stored, Step):
    """The end of a side's turn."""

    stage: ClassVar[bool] = True

    side: Side

    def run(self, play: Play, group: Group) -> None:
        for runner in play.running(group, self.side):
            if runner.conditions or runner.mount:
                end_turn(play, runner, idle=runner.id != group.leads.get(self.side))


class LeadAction(Action):
    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return super().creatures(play, group) if self.who in group.leads.values() else []

    def text(self, play: Play, group: Group, say: Voice) -> str:
        return f"{say.name(play.creatures[self.who])} leads, and has an action"

    def dash_option(
        self, play: Play, runner: Runner, say: Voice, *, main: bool, bonus: bool
    ) -> Option:
        group = play.group_of(runner)
        feet = speed(play, runner) // 2 * (main + bonus)
        after = group.gap + feet if runner.side == "quarry" else max(0, group.gap - feet)
        spent = main + (bonus and not play.chase.switches.free_bonus_dash)
        cost = dash_cost(play, runner, spent, free_dashes(group, runner.side), "Con save")
        if runner.side == "pursuers" and Act("quarry") in group.agenda:
            # The quarry has yet to act, so the gap may be another by then.
            return Option("", "", f"{say.feet(feet)} closer. {cost}")
        caught = "" if after else ": a catch!"
        return Option("", "", f"{say.change(group.gap, after)}{caught or '.'} {cost}")

    def moves(self, play: Play, runner: Runner, say: Voice) -> list[Option]:
        return [Option("pass", "Hold back", "No action: straight to the contest")]

    def autopilot(self, play: Play, group: Group) -> Reply:
        runner, chase = play.creatures[self.who], play.chase
        tactic = chase.tactics.quarry if runner.side == "quarry" else chase.tactics.pursuers
        free = free_dashes(group, runner.side)
        fresh = tactic == "careful" and play.body(runner).exhaustion < 2
        if tactic == "never" or not (free or fresh or tactic == "always"):
            return PASS
        if not speed(play, runner):
            return PASS
        free_bonus = (free > 1 or chase.switches.free_bonus_dash) and not self.bonus_used
        return DOUBLE_DASH if free_bonus and can_double(play, runner) else DASH

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        runner = play.creatures[self.who]
        if not (runner.plan and speed(play, runner)):
            return None
        return Reply(runner.plan) if runner.plan == "dash" or can_double(play, runner) else None

    def take(self, play: Play, group: Group, runner: Runner, reply: Reply) -> list[Step]:
        if reply.option == "dash":
            return [DashNow(self.who)]
        if reply.option == "dash+dash":
            return [DashNow(self.who), DashNow(self.who, bonus=True)]
        return [Deed(self.who, reply)]
