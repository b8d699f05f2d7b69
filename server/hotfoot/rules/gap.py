"""`gap`: two groups and one distance (G1 to G10, A1)."""

from typing import ClassVar, Literal

from hotfoot_protocol.effects import Sway
from hotfoot_protocol.events import Rolled
from hotfoot_protocol.terms import Side
from hotfoot_protocol.views import FollowUp, Option

from .actions import DASH, DASH_DC, DOUBLE_DASH, Action, DashNow, Deed, can_double, dash_cost
from .agenda import PASS, Ask, Orders, Reply, Step, Stored
from .carrying import review_burdens
from .conditions import attach, end_turn, start_turn
from .d20 import Test, weigh
from .figures import helpless, speed
from .harm import CON_SAVE, Strain
from .hiding import Hide
from .play import Play
from .rolls import brief, forfeit, open_contest
from .ruleset import Ruleset, out_of_rounds, starting_line, tell_move
from .state import SIDES, Condition, Group, Runner
from .trials import Meet, open_events
from .voice import Voice

FREE_DASHES = 3
HEAD_START = 5
HELP = "Help"
DEX_ATHLETICS = Test("checks", "dex", "athletics", "contest")


def lead(play: Play, group: Group, side: Side) -> Runner | None:
    runner = play.present(group, group.leads.get(side))
    stood_down = runner and (runner.hidden or runner.away != "no") and play.offstage(runner)
    return None if stood_down else runner


def _free(group: Group, side: Side) -> int:
    return max(0, FREE_DASHES - group.dashes.get(side, 0))


# G2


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


# G3 and G4


class Act(Stored, Step):
    stage: ClassVar[bool] = True

    side: Side

    def run(self, play: Play, group: Group) -> None:
        start_turn(play, group.members(self.side))
        runner = lead(play, group, self.side)
        if runner and not helpless(runner):
            play.ask(group, LeadAction(runner.id))


class Recover(Stored, Step):
    """The end of a side's turn."""

    stage: ClassVar[bool] = True

    side: Side

    def run(self, play: Play, group: Group) -> None:
        for runner in play.running(group, self.side):
            if runner.conditions or runner.mount:
                end_turn(play, runner, idle=runner.id != group.leads.get(self.side))


class LeadAction(Action):
    def text(self, play: Play, group: Group, say: Voice) -> str:
        return f"{say.name(play.creatures[self.who])} leads, and has an action"

    def dash_option(
        self, play: Play, runner: Runner, say: Voice, *, main: bool, bonus: bool
    ) -> Option:
        group = play.group_of(runner)
        feet = speed(play, runner) // 2 * (main + bonus)
        after = group.gap + feet if runner.side == "quarry" else max(0, group.gap - feet)
        spent = main + (bonus and not play.chase.switches.free_bonus_dash)
        cost = dash_cost(play, runner, spent, _free(group, runner.side), "Con save")
        caught = "" if after else ": a catch!"
        return Option("", "", f"{say.change(group.gap, after)}{caught or '.'} {cost}")

    def moves(self, play: Play, runner: Runner, say: Voice) -> list[Option]:
        return [Option("pass", "Hold back", "No action: straight to the contest")]

    def autopilot(self, play: Play, group: Group) -> Reply:
        runner, chase = play.creatures[self.who], play.chase
        tactic = chase.tactics.quarry if runner.side == "quarry" else chase.tactics.pursuers
        free = _free(group, runner.side)
        fresh = tactic == "careful" and play.body(runner).exhaustion < 2
        if tactic == "never" or not (free or fresh or tactic == "always"):
            return PASS
        if not speed(play, runner):
            return PASS
        bonus_is_free = free > 1 or chase.switches.free_bonus_dash
        return DOUBLE_DASH if bonus_is_free and not self.bonus_used and can_double(runner) else DASH

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        runner = play.creatures[self.who]
        if runner.plan and speed(play, runner) and (runner.plan == "dash" or can_double(runner)):
            return Reply(runner.plan)
        return None

    def take(self, play: Play, group: Group, runner: Runner, reply: Reply) -> list[Step]:
        if reply.option == "dash":
            return [DashNow(self.who)]
        if reply.option == "dash+dash":
            return [DashNow(self.who), DashNow(self.who, bonus=True)]
        return [Deed(self.who, reply)]


# G5 and G6


def _both_leads(play: Play, group: Group) -> tuple[Runner, Runner] | None:
    quarry, pursuer = lead(play, group, "quarry"), lead(play, group, "pursuers")
    return (quarry, pursuer) if quarry and pursuer else None


class Contest(Stored, Step):
    stage: ClassVar[bool] = True

    def run(self, play: Play, group: Group) -> None:
        leads = _both_leads(play, group)
        if leads and speed(play, leads[0]) and speed(play, leads[1]):
            open_contest(play, group, DEX_ATHLETICS, *leads)


class SettleContest(Stored, Step):
    stage: ClassVar[bool] = True

    def run(self, play: Play, group: Group) -> None:
        leads, rolls, group.rolls = _both_leads(play, group), group.rolls, {}
        if leads is None:
            return play.then(group, Leads(), Contest(), self)
        one, other = leads
        speeds = speed(play, one), speed(play, other)
        if not all(speeds):
            pair = tuple(forfeit(runner, DEX_ATHLETICS, "the contest") for runner in leads)
            margin = speeds[0] - speeds[1]
        elif one.id in rolls and other.id in rolls:
            pair = rolls[one.id], rolls[other.id]
            margin = pair[0].total - pair[1].total
        else:
            return play.then(group, Contest(), self)
        if margin < 0:
            one, pair = other, pair[::-1]
        feet = speeds[margin < 0] // 2 if margin else 0
        play.rules.move(play, one, feet, "contest" if margin else "tie", pair)
        if margin and play.chase.deck:
            play.then(group, Meet(one.id))
        return None


# G7


class GetAway(Stored, Step):
    stage: ClassVar[bool] = True

    def run(self, play: Play, group: Group) -> None:
        if group.gap <= play.chase.long_range:
            return out_of_rounds(play, group)
        for pursuer in play.running(group, "pursuers"):
            play.finish(pursuer, "out", "outpaced")
        for runner in play.running(group, "quarry"):
            play.finish(runner, "escaped", "outran")
        return None


ROUND: tuple[Step, ...] = (
    Leads(),
    Act("quarry"),
    Recover("quarry"),
    Act("pursuers"),
    Recover("pursuers"),
    Leads(),
    Contest(),
    SettleContest(),
    GetAway(),
    Hide(),
)


def _catch(play: Play, group: Group) -> None:
    """G8."""
    caught = play.running(group, "quarry")
    if caught and play.chase.switches.catch_slowest:
        on_foot = [runner for runner in play.active(group, "quarry") if not runner.carried_by]
        slowest = min(on_foot or caught, key=lambda runner: speed(play, runner))
        caught = [one for one in caught if one is slowest or one.carried_by == slowest.id]
    for runner in caught:
        play.finish(runner, "caught", "run_down")


def _widen(play: Play, group: Group, feet: int) -> list[Runner]:
    """Nobody runs backwards: a narrowing gap is the pursuers moving up."""
    group.gap += feet
    movers = play.running(group, "quarry" if feet > 0 else "pursuers")
    for mover in movers:
        play.place(mover, mover.position + abs(feet))
    return movers if feet else []


def _opening(play: Play, group: Group) -> bool:
    """Whether the quarry's lead has yet to do anything this round."""
    quarry = group.leads.get("quarry")
    return Act("quarry") in group.agenda or LeadAction(quarry or "") in group.asks.values()


class Gap(Ruleset):
    long_range = 150
    rounds = "3d6"
    own_positions = False
    switches = ("free_bonus_dash", "helping", "catch_slowest")

    def begin_round(self, play: Play, group: Group) -> list[Step]:
        # Only the gap is real. For show, both sides cover the ground of the last quarry lead.
        if play.watched and (last := play.creatures.get(group.leads.get("quarry", ""))):
            feet = 0 if last.hidden else speed(play, last)
            for runner in play.running(group, "quarry") + play.running(group, "pursuers"):
                play.place(runner, runner.position + feet)
                runner.plan = None
        group.leads = {}
        return list(ROUND)

    def move(
        self, play: Play, runner: Runner, feet: int, cause: str, contest: tuple[Rolled, ...] = ()
    ) -> None:
        group = play.group_of(runner)
        if not play.running(group, "quarry"):
            return
        before = group.gap
        movers = _widen(play, group, max(-before, feet if runner.side == "quarry" else -feet))
        tell_move(play, runner, movers, cause, feet, before, contest)
        if not group.gap:
            _catch(play, group)
            self._keep_ahead(play, group)

    def _keep_ahead(self, play: Play, group: Group) -> None:
        if not group.gap and play.running(group, "quarry"):
            _widen(play, group, HEAD_START)

    def dash(self, play: Play, runner: Runner, *, bonus: bool) -> None:
        group, side = play.group_of(runner), runner.side
        cause = "bonus_dash" if bonus else "dash"
        self.move(play, runner, speed(play, runner) // 2, cause)
        if bonus and play.chase.switches.free_bonus_dash:
            return
        free = _free(group, side)
        group.dashes[side] = group.dashes.get(side, 0) + 1
        if not free and not play.body(runner).sheet.tireless:
            why = "a bonus Dash, which counts like any other" if bonus else "an extra Dash"
            play.ask(group, Strain(runner.id, CON_SAVE, DASH_DC, why))

    def teleport(self, play: Play, runners: list[Runner], feet: int, cause: str) -> None:
        first = runners[0]
        if first.side == "quarry" and play.group_of(first).gap + feet > play.chase.long_range:
            for runner in runners:
                # Only those who teleport get away: not whom they were carrying.
                runner.burdened = False
                play.finish(runner, "escaped", "teleported")
        else:
            self.move(play, first, feet, cause)

    def review(self, play: Play, group: Group) -> None:
        self._keep_ahead(play, group)
        review_burdens(play, group)

    def has_acted(self, play: Play, runner: Runner) -> bool:
        return play.chase.round > 0 and Act(runner.side) not in play.group_of(runner).agenda

    def before_action(self, play: Play, runner: Runner) -> bool:
        return _opening(play, play.group_of(runner))

    def rewind(self, play: Play, group: Group) -> None:
        if _opening(play, group):
            for id in group.leads.values():
                if runner := play.creatures.get(id):
                    runner.led, runner.plan = False, None
            group.leads = {}
            group.agenda = [step for step in group.agenda if not step.stage] + list(ROUND)
            kinds = PickLead | LeadAction
            group.asks = {id: a for id, a in group.asks.items() if not isinstance(a, kinds)}

    def admit(self, play: Play, group: Group, runner: Runner) -> None:
        play.place(runner, starting_line(play, group, runner.side))

    def set_gap(self, play: Play, group: Group, gap: int) -> None:
        if play.chase.status == "setup":
            for runner in play.running(group, "quarry"):
                play.place(runner, gap)
            group.gap = gap
        else:
            _widen(play, group, gap - group.gap)
            if not gap:
                _catch(play, group)

    def side_dashes(self, group: Group) -> dict[Side, int]:
        return {side: _free(group, side) for side in SIDES}

    def set_side_dashes(self, group: Group, side: Side, free: int) -> None:
        group.dashes[side] = FREE_DASHES - free

    def offers(self, play: Play, runner: Runner, say: Voice) -> list[Option]:
        """Helping the lead (G5)."""
        group = play.group_of(runner)
        if not play.chase.switches.helping or len(play.active(group, runner.side)) < 2:
            return []
        leader = lead(play, group, runner.side)
        occasion = leader and _occasion(group, leader)
        option = Option("help", "Help the lead", f"Advantage on the {occasion or 'contest'}")
        if runner.helped:
            option.reason = "Already helped once in this chase"
        elif helpless(runner) or runner.carried_by:
            option.reason = "In no state to help"
        elif leader is None or leader is runner:
            option.reason = "Leading this round" if leader else "There is no lead yet"
        elif not occasion:
            option.reason = "The lead has nothing left to roll this round"
        elif any(condition.name == HELP for condition in leader.conditions):
            option.reason = "The lead already has help"
        return [option]

    def take_offer(self, play: Play, runner: Runner, option: str) -> None:
        group = play.group_of(runner)
        leader = play.creatures[group.leads[runner.side]]
        sway = Sway(_occasion(group, leader) or "contest", "advantage", once=True)
        runner.helped = True
        play.did("helped", runner, leader)
        attach(play, leader, Condition(play.new_id(), HELP, (sway,), play.chase.round))


def _occasion(group: Group, leader: Runner) -> Literal["contest", "event"] | None:
    """The next roll of a lead's that help could bear on."""
    if leader.id in open_events(group).values():
        return "event"
    return "contest" if SettleContest() in group.agenda and leader.id not in group.rolls else None
