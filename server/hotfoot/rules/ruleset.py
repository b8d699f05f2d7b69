"""What a ruleset must say for itself. Everything else is common to all of them."""

from abc import ABC, abstractmethod
from typing import ClassVar

from hotfoot_protocol.events import Moved, Rolled
from hotfoot_protocol.terms import Side
from hotfoot_protocol.views import Option

from .agenda import Step
from .figures import speed
from .play import Play, illegal
from .state import OTHER, Group, Runner
from .voice import Voice


class Ruleset(ABC):
    # One line for the set-up form.
    blurb: ClassVar[str]
    # A scenario's defaults.
    long_range: ClassVar[int]
    rounds: ClassVar[str] = ""

    has_events: ClassVar[bool] = True
    contests: ClassVar[bool] = True
    splits: ClassVar[bool] = True
    own_positions: ClassVar[bool]
    switches: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def begin_round(self, play: Play, group: Group) -> list[Step]:
        """The round's agenda."""

    @abstractmethod
    def move(
        self, play: Play, runner: Runner, feet: int, cause: str, contest: tuple[Rolled, ...] = ()
    ) -> None:
        """Gain `feet` of ground for `runner`, or lose it."""

    @abstractmethod
    def dash(self, play: Play, runner: Runner, *, bonus: bool) -> None: ...

    @abstractmethod
    def teleport(self, play: Play, runners: list[Runner], feet: int, cause: str) -> None: ...

    @abstractmethod
    def review(self, play: Play, group: Group) -> None:
        """Catch up after a change in who can run."""

    @abstractmethod
    def has_acted(self, play: Play, runner: Runner) -> bool:
        """Whether its chance to act in this round has come and gone."""

    @abstractmethod
    def before_action(self, play: Play, runner: Runner) -> bool:
        """Whether a quarry is at the point in the round where it may split off."""

    @abstractmethod
    def rewind(self, play: Play, group: Group) -> None:
        """Take back whatever choices have not led to an action yet, as the group is dividing."""

    @abstractmethod
    def admit(self, play: Play, group: Group, runner: Runner) -> None:
        """Find a place for a creature that has come from another group."""

    @abstractmethod
    def set_gap(self, play: Play, group: Group, gap: int) -> None: ...

    def turn_order(self, play: Play, group: Group) -> list[Runner]:
        """Empty where creatures have no turns of their own."""
        return []

    def side_dashes(self, group: Group) -> dict[Side, int]:
        """Free Dashes left, where a side shares them."""
        return {}

    def set_side_dashes(self, group: Group, side: Side, free: int) -> None:
        raise illegal("Under these rules a side has no Dashes to share.")

    def own_dashes(self, play: Play, runner: Runner) -> int | None:
        """Free Dashes left, where each creature has its own."""
        return None

    def set_own_dashes(self, play: Play, runner: Runner, free: int) -> None:
        raise illegal("Under these rules a creature has no free Dashes of its own.")

    def calls_contests(self, play: Play, runner: Runner) -> bool:
        return False

    def offers(self, play: Play, runner: Runner, say: Voice) -> list[Option]:
        """What these rules let a running creature do out of turn."""
        return []

    def take_offer(self, play: Play, runner: Runner, option: str) -> None:
        raise NotImplementedError


def starting_line(play: Play, group: Group, side: Side) -> int:
    """Where a newcomer stands: with the one of its side who is nearest the other side."""
    ahead = side == "quarry"
    if allies := [runner.position for runner in play.active(group, side)]:
        return min(allies) if ahead else max(allies)
    if foes := [runner.position for runner in play.active(group, OTHER[side])]:
        return max(foes) + group.gap if ahead else min(foes) - group.gap
    return group.gap if ahead else 0


def tell_move(
    play: Play,
    runner: Runner,
    movers: list[Runner],
    cause: str,
    feet: int,
    before: int,
    contest: tuple[Rolled, ...],
) -> None:
    if play.watched:
        group = play.group_of(runner)
        positions = {mover.id: mover.position for mover in movers if not mover.hidden}
        play.tell(Moved(runner.who(), group.id, cause, feet, before, group.gap, positions, contest))


def out_of_rounds(play: Play, group: Group) -> None:
    """After the last round the quarry escapes, but for those who cannot run (G7, F1, C15)."""
    limit = play.chase.limit
    if limit is not None and play.chase.round >= limit:
        quarry = play.running(group, "quarry")
        for runner in quarry:
            if speed(play, runner):
                play.finish(runner, "escaped", "outlasted")
        for runner in quarry:
            play.finish(runner, "caught", "stranded")
