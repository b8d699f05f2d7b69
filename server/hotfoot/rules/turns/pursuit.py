"""Whom a pursuer is after, and how that race stands (F3)."""

from ..attacks import TOUCH, distance
from ..figures import speed
from ..play import Play
from ..state import OTHER, Runner
from ..voice import Voice, counted


def foes(play: Play, runner: Runner) -> list[Runner]:
    """The other side, nearest first."""
    others = play.active(play.group_of(runner), OTHER[runner.side])
    return sorted(others, key=lambda other: distance(runner, other))


def aim(play: Play, runner: Runner) -> Runner | None:
    """Whom it is after this turn, or else the nearest foe."""
    group = play.group_of(runner)
    chosen = play.present(group, group.aim) if group.turn == runner.id else None
    return chosen or next(iter(foes(play, runner)), None)


def within_move(play: Play, runner: Runner, quarry: Runner) -> bool:
    return distance(runner, quarry) - speed(play, runner) <= TOUCH


def advice(play: Play, runner: Runner, quarry: Runner, say: Voice) -> str:
    """F3: which of the three cases holds."""
    name, pace, theirs = say.name(quarry), speed(play, runner), speed(play, quarry)
    short = distance(runner, quarry) - 2 * pace - TOUCH
    if within_move(play, runner, quarry):
        return f"A move reaches {name}: attack, grapple or shove, and combat resumes"
    if short <= 0:
        return f"Only a Dash reaches {name}, and stops {say.feet(TOUCH)} away"
    falls = f"A Dash falls {say.feet(short)} short of {name}"
    if pace > theirs:
        rounds = -(-short // (2 * (pace - theirs)))
        return f"{falls}. Faster: there in {counted(rounds, 'more round')}"
    if pace == theirs:
        return f"{falls}. Matched for speed"
    furthest = max((a.long_range or a.range or 0 for a in runner.sheet.attacks), default=0)
    spare = furthest - (distance(runner, quarry) - pace)
    if spare < 0:
        return f"{falls}. Slower, and {'out of range' if furthest else 'with no ranged weapon'}"
    return f"{falls}. Slower: in range for {counted(spare // (2 * theirs - pace) + 1, 'turn')}"
