"""Carrying those who cannot run, or leaving them (C15)."""

from typing import ClassVar

from hotfoot_protocol.views import Option

from .agenda import Ask, Orders, Reply, Stored
from .figures import speed
from .play import Play
from .state import SIDES, Group, Runner
from .voice import Voice

LEAVE = Reply("leave")


def review_burdens(play: Play, group: Group) -> None:
    for side in SIDES:
        running = play.running(group, side)
        for runner in running:
            if runner.carried_by:
                carrier = play.present(group, runner.carried_by)
                if speed(play, runner) or not (carrier and speed(play, carrier)):
                    runner.carried_by = None
        carriers = {runner.carried_by for runner in running}
        for runner in running:
            runner.burdened = runner.id in carriers
        for runner in play.active(group, side):
            question = Carry(runner.id)
            if question.creatures(play, group) and question not in group.asks.values():
                play.ask(group, question)


class Carry(Stored, Ask):
    kind: ClassVar[str] = "carry"

    fallen: str

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        fallen = play.present(group, self.fallen)
        if fallen is None or fallen.carried_by or speed(play, fallen):
            return []
        side = play.active(group, fallen.side)
        return side if fallen in side and any(speed(play, ally) for ally in side) else []

    def _carriers(self, play: Play, group: Group) -> list[Runner]:
        return [one for one in self.creatures(play, group) if speed(play, one, burdened=True)]

    def text(self, play: Play, group: Group, say: Voice) -> str:
        name = say.name(play.creatures[self.fallen])
        return f"{name} cannot run. Carry {name}, or leave them behind?"

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        fallen = play.creatures[self.fallen]
        options = []
        for ally in self._carriers(play, group):
            slowed = say.change(speed(play, ally), speed(play, ally, burdened=True))
            detail = f"Speed {slowed}" if say.reads(ally) else "At half speed"
            label = f"{say.name(ally)} carries {say.name(fallen)}"
            options.append(Option(f"carry:{ally.id}", label, detail, creature=ally.id))
        fate = "They are caught" if fallen.side == "quarry" else "They are out of the chase"
        return [*options, Option("leave", f"Leave {say.name(fallen)}", fate, grave=True)]

    def autopilot(self, play: Play, group: Group) -> Reply:
        return LEAVE

    def obvious(self, play: Play, group: Group) -> None:
        return None

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        return None if self._carriers(play, group) else LEAVE

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        fallen = play.creatures[self.fallen]
        if reply.option == "leave":
            play.drop_out(fallen, "left")
        else:
            fallen.carried_by = reply.option.removeprefix("carry:")
            play.unsettled = True
            play.did("carried", play.creatures[fallen.carried_by], fallen)
