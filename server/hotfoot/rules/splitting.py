"""Splitting up and coming together (G9, K4)."""

from typing import ClassVar

from msgspec.structs import replace

from hotfoot_protocol.views import Option

from .actions import Action, Reopen
from .agenda import AskOne, Orders, Reply, Step, Stored
from .play import Play, illegal
from .state import SIDES, Group, Runner
from .voice import Voice

Parts = tuple[tuple[str, ...], ...]


def dividing(group: Group) -> bool:
    return any(isinstance(step, Divide) for step in group.agenda)


def _with_burdens(play: Play, group: Group, ids: tuple[str, ...]) -> tuple[str, ...]:
    """The carried go where their carriers go."""
    members = (play.creatures[id] for side in SIDES for id in group.members(side))
    return tuple(one.id for one in members if (one.carried_by or one.id) in ids)


def tell_split(play: Play, leavers: list[Runner], *, secret: bool = False) -> None:
    """It reads the same whether or not a hidden creature goes along."""
    if seen := [runner for runner in leavers if runner.side == "quarry" and not runner.hidden]:
        play.did_to("broke_away", None, seen, "")
    else:
        play.did("split", secret=secret)


def split(play: Play, group: Group, leaving: Parts) -> None:
    """Each of `leaving` goes its own way, once the pursuers have said whom they follow."""
    leaving = tuple(_with_burdens(play, group, part) for part in leaving)
    gone = {id for part in leaving for id in part}
    staying = tuple(runner.id for runner in play.running(group, "quarry") if runner.id not in gone)
    parts = (staying, *leaving)
    if not all(parts) or not any(runner.id in staying for runner in play.active(group, "quarry")):
        raise illegal("A split needs somebody on each way.")
    play.rules.rewind(play, group)
    tell_split(play, [play.creatures[id] for part in leaving for id in part])
    group.follows = {}
    for pursuer in play.active(group, "pursuers"):
        if not pursuer.carried_by:
            play.ask(group, Follow(pursuer.id, parts))
    play.later(group, Divide(parts))


class Follow(AskOne):
    kind: ClassVar[str] = "follow"

    parts: Parts

    def _ways(self, play: Play, group: Group) -> dict[int, list[Runner]]:
        active = play.active(group, "quarry")
        ways = ([runner for runner in active if runner.id in part] for part in self.parts)
        return {number: way for number, way in enumerate(ways) if way}

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return super().creatures(play, group) if self._ways(play, group) else []

    def text(self, play: Play, group: Group, say: Voice) -> str:
        return f"Whom does {say.name(play.creatures[self.who])} follow?"

    def detail(self, play: Play, group: Group, say: Voice) -> str:
        return "The quarry splits up"

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        options = []
        for number, way in self._ways(play, group).items():
            behind = [
                p for p in play.active(group, "pursuers") if group.follows.get(p.id) == number
            ]
            detail = f"Followed by {say.names(behind)}" if behind else "Nobody follows yet"
            options.append(Option(f"follow:{number}", say.names(way), detail, creature=way[0].id))
        return options

    def autopilot(self, play: Play, group: Group) -> Reply:
        """The way with the fewest on it."""
        taken = list(group.follows.values())
        return Reply(f"follow:{min(self._ways(play, group), key=taken.count)}")

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        return self.autopilot(play, group) if len(self._ways(play, group)) == 1 else None

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        number = group.follows[self.who] = int(reply.option.removeprefix("follow:"))
        play.did("followed", play.creatures[self.who], self._ways(play, group)[number][0])


class Divide(Stored, Step):
    parts: Parts

    def run(self, play: Play, group: Group) -> None:
        follows, group.follows = group.follows, {}
        pursuers = play.running(group, "pursuers")
        # Those who were not asked go the way of the first who was.
        usual = next((follows[one.id] for one in pursuers if one.id in follows), 0)
        ways = [
            (
                [runner for id in part if (runner := play.present(group, id))],
                [one for one in pursuers if follows.get(one.carried_by or one.id, usual) == number],
            )
            for number, part in enumerate(self.parts)
        ]
        for quarry, behind in ways:
            for runner in [] if behind else quarry:
                play.finish(runner, "escaped", "unfollowed")
        chased = [quarry + behind for quarry, behind in ways if quarry and behind]
        for runners in reversed(chased[1:]):
            branch(play, group, runners)


def branch(play: Play, group: Group, runners: list[Runner]) -> None:
    """Make these a group of their own, which inherits the gap, the round and spent Dashes."""
    ids = {runner.id for runner in runners}
    new = replace(
        Group(play.new_id(), group.gap),
        route=group.route,
        dashes=dict(group.dashes),
        leads={side: id for side, id in group.leads.items() if id in ids},
        agenda=[step for step in group.agenda if step.stage],
    )
    if group.turn in ids:
        new.turn, new.dashed, new.aim = group.turn, group.dashed, group.aim
    chase = play.chase
    after = chase.lanes.index(group.id) + 1
    chase.groups[new.id] = new
    chase.lanes = (*chase.lanes[:after], new.id, *chase.lanes[after:])
    for runner in runners:
        transfer(play, runner, new)


def transfer(play: Play, runner: Runner, into: Group) -> None:
    """Its open prompts go with it, and so does the rest of its turn."""
    old = play.group_of(runner)
    for one in play.creatures.values():
        if runner.id in (one.id, one.rider):
            one.group = into.id
    for id, ask in list(old.asks.items()):
        if isinstance(ask, Action) and ask.who == runner.id:
            play.then(old, Reopen(old.asks.pop(id)))
        elif ask.personal and isinstance(ask, AskOne) and play.present(into, ask.who):
            into.asks[id] = old.asks.pop(id)
    play.later(into, *(step for step in old.agenda if step.doer() == runner.id))
    old.agenda = [step for step in old.agenda if step.doer() != runner.id]
    enlist(play, old)
    enlist(play, into)


def enlist(play: Play, group: Group) -> None:
    """Bring a group's lists into line with who is in it."""
    members = [one for id in play.chase.order if (one := play.creatures[id]).group == group.id]
    group.quarry = tuple(one.id for one in members if one.side == "quarry")
    group.pursuers = tuple(one.id for one in members if one.side == "pursuers")
    play.unsettled = True
