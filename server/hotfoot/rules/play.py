"""A chase being played: its state, the dice, and the events so far."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hotfoot_protocol.events import Did, Event, Finished, Reason
from hotfoot_protocol.frames import Refusal
from hotfoot_protocol.terms import Side, Status

from .agenda import Ask, Step
from .dice import Dice
from .state import Chase, Group, Runner

if TYPE_CHECKING:
    from .ruleset import Ruleset


def illegal(message: str) -> Refusal:
    return Refusal("illegal", message)


class Play:
    __slots__ = ("chase", "creatures", "dice", "events", "new_id", "rules", "unsettled", "watched")

    def __init__(
        self,
        chase: Chase,
        rules: Ruleset,
        dice: Dice,
        new_id: Callable[[], str],
        *,
        watched: bool = True,
    ) -> None:
        self.chase = chase
        self.creatures = chase.creatures
        self.rules = rules
        self.dice = dice
        self.new_id = new_id
        # Nobody reads a simulated chase's events, so the commonest ones are not made.
        self.watched = watched
        self.events: list[Event] = []
        # Something has changed who can run, so endings and open prompts need another look.
        self.unsettled = False

    def groups(self) -> list[Group]:
        return [self.chase.groups[id] for id in self.chase.lanes]

    def group_of(self, runner: Runner) -> Group:
        return self.chase.groups[runner.group]

    def present(self, group: Group, id: str | None) -> Runner | None:
        """That creature, if it is still running in this group."""
        runner = self.creatures.get(id) if id else None
        return (
            runner if runner and runner.status == "running" and runner.group == group.id else None
        )

    def running(self, group: Group, side: Side) -> list[Runner]:
        creatures = self.creatures
        return [r for id in group.members(side) if (r := creatures[id]).status == "running"]

    def active(self, group: Group, side: Side) -> list[Runner]:
        """Those who take part. The hidden and the absent only keep pace while anyone else runs,
        so that nothing the players see depends on them.
        """
        running = self.running(group, side)
        for runner in running:
            if runner.hidden or runner.away == "sitting_out":
                seen = [r for r in running if not r.hidden] or running
                return [r for r in seen if r.away != "sitting_out"] or seen
        return running

    def offstage(self, runner: Runner) -> bool:
        runner = self.owner(runner)
        if not runner.hidden and runner.away != "sitting_out":
            return False
        active = self.active(self.group_of(runner), runner.side)
        return runner.status == "running" and all(other is not runner for other in active)

    def body(self, runner: Runner) -> Runner:
        """Whoever does the running: its mount, or itself (C17)."""
        return self.creatures[runner.mount] if runner.mount else runner

    def owner(self, runner: Runner) -> Runner:
        """Whoever decides for it: its rider, or itself."""
        return self.creatures[runner.rider] if runner.rider else runner

    def place(self, runner: Runner, position: int) -> None:
        runner.position = position
        if runner.mount:
            self.creatures[runner.mount].position = position

    def ask(self, group: Group, ask: Ask) -> None:
        group.asks[self.new_id()] = ask

    def then(self, group: Group, *steps: Step) -> None:
        """Run these next, once the group's open prompts have been answered."""
        group.agenda[:0] = steps

    def later(self, group: Group, *steps: Step) -> None:
        """Run these when the turn in hand is over, before the round moves on."""
        agenda = group.agenda
        stage = next((number for number, step in enumerate(agenda) if step.stage), len(agenda))
        agenda[stage:stage] = steps

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def did(
        self,
        deed: str,
        who: Runner | None = None,
        target: Runner | None = None,
        detail: str = "",
        *,
        feet: int | None = None,
        secret: bool = False,
    ) -> None:
        if self.watched:
            doer, other = who.who() if who else None, target.who() if target else None
            self.tell(Did(deed, doer, other, detail, feet, secret))

    def did_to(self, deed: str, who: Runner | None, targets: Sequence[Runner], detail: str) -> None:
        if self.watched:
            first, *others = (target.who() for target in targets)
            self.tell(Did(deed, who.who() if who else None, first, detail, others=tuple(others)))

    def finish(self, runner: Runner, status: Status, reason: Reason) -> None:
        """Take a creature out of the running."""
        if runner.status != "running":
            return
        runner.status, runner.reason, runner.finished_in = status, reason, self.chase.round
        self.unsettled = True
        self.tell(Finished(runner.who(), status, reason))
        if runner.rider:
            self.creatures[runner.rider].mount = None
        if runner.burdened and status == "escaped":
            for other in self.running(self.group_of(runner), runner.side):
                if other.carried_by == runner.id:
                    self.finish(other, status, "carried")

    def drop_out(self, runner: Runner, reason: Reason) -> None:
        lost = runner.side == "quarry" and not runner.rider
        self.finish(runner, "caught" if lost else "out", reason)
