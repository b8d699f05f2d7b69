"""The contest, and the event that its winner meets (G5, G6)."""

from typing import ClassVar

from ..agenda import Step, Stored
from ..figures import speed
from ..play import Play
from ..rolls import forfeit, open_contest
from ..state import Group, Runner
from ..trials import Meet
from .leads import DEX_ATHLETICS, Leads, lead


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
            pair = tuple(forfeit(runner, DEX_ATHLETICS, "for the contest") for runner in leads)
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
