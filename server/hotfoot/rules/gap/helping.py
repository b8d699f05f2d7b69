"""The switch that lets each ally help its lead once (G5)."""

from typing import Literal

from hotfoot_protocol.effects import Sway
from hotfoot_protocol.views import Option

from ..conditions import attach
from ..figures import helpless
from ..play import Play
from ..state import Condition, Group, Runner
from ..trials import open_events
from .contest import SettleContest
from .leads import lead

HELP = "Help"


def _occasion(group: Group, leader: Runner) -> Literal["contest", "event"] | None:
    """The next roll of a lead's that help could bear on."""
    if leader.id in open_events(group).values():
        return "event"
    return "contest" if SettleContest() in group.agenda and leader.id not in group.rolls else None


def offers(play: Play, runner: Runner) -> list[Option]:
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


def help_lead(play: Play, runner: Runner) -> None:
    group = play.group_of(runner)
    leader = play.creatures[group.leads[runner.side]]
    sway = Sway(_occasion(group, leader) or "contest", "advantage", once=True)
    runner.helped = True
    play.did("helped", runner, leader)
    attach(play, leader, Condition(play.new_id(), HELP, (sway,), play.chase.round))
