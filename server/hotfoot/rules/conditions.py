"""Lasting effects: how they begin, how they are shaken off and when they lapse (C8)."""

from collections.abc import Callable

from hotfoot_protocol.effects import Lasting
from hotfoot_protocol.events import Affected, Rolled

from .d20 import Test
from .play import Play
from .rolls import Roll
from .state import Condition, Group, Runner


def attach(play: Play, runner: Runner, condition: Condition) -> None:
    # Two castings of one spell do not add up.
    others = (c for c in runner.conditions if not (c.spell and c.spell == condition.spell))
    runner.conditions = (*others, condition)
    play.unsettled = True
    play.tell(Affected(runner.who(), condition.name, effects=condition.effects))


def lift(play: Play, runner: Runner, ends: Callable[[Condition], object]) -> None:
    for condition in [c for c in runner.conditions if ends(c)]:
        runner.conditions = tuple(c for c in runner.conditions if c is not condition)
        play.unsettled = True
        if condition.spell is None or runner.status != "running":
            continue
        play.tell(Affected(runner.who(), condition.name, ended=True))
        after = tuple(e for e in condition.spell.afterwards if isinstance(e, Lasting))
        if after:
            until = last_round(play, runner, max(e.rounds or 1 for e in after))
            name = f"After {condition.name.lower()}"
            attach(play, runner, Condition(play.new_id(), name, after, until))


def lift_all(play: Play, ends: Callable[[Condition], object]) -> None:
    for id in play.chase.order:
        runner = play.creatures[id]
        if runner.conditions:
            lift(play, runner, ends)
        if runner.mount:
            lift(play, play.body(runner), ends)


def last_round(play: Play, runner: Runner, rounds: int) -> int:
    """The round that holds the last of a creature's next so many turns."""
    spent = play.rules.has_acted(play, play.owner(runner))
    return max(1, play.chase.round + rounds - (not spent))


def _held_by(condition: Condition, caster: Runner) -> bool:
    return bool(condition.caster == caster.id and condition.spell and condition.spell.concentration)


def concentration(play: Play, caster: Runner) -> str | None:
    """The spell that it is concentrating on."""
    for runner in play.creatures.values():
        for condition in runner.conditions:
            if _held_by(condition, caster):
                return condition.name
    return None


def break_concentration(play: Play, caster: Runner) -> None:
    lift_all(play, lambda condition: _held_by(condition, caster))


def give_away(play: Play, runner: Runner) -> None:
    """End the spells that attacking or casting ends."""
    lift(play, runner, lambda condition: condition.spell and condition.spell.ends_on_attack)


def start_turn(play: Play, casters: tuple[str, ...]) -> None:
    """Spells run out at the start of their caster's turn."""
    now = play.chase.round
    lift_all(play, lambda c: c.until == now and c.caster in casters)


def end_turn(play: Play, runner: Runner, *, idle: bool = False) -> None:
    """Repeat saves. An `idle` creature, which had no action to spend, also tries to break free."""
    for one in (runner, play.body(runner)) if runner.mount else (runner,):
        for condition in one.conditions:
            spell = condition.spell
            if spell and spell.repeat_save and spell.save:
                ShakeOff(one.id, condition.id, Test("saves", spell.save)).open(play)
            elif spell and spell.escape and idle:
                ShakeOff(one.id, condition.id, Test.check(spell.escape)).open(play)


def end_round(play: Play) -> None:
    now = play.chase.round
    lift_all(play, lambda condition: condition.until is not None and condition.until <= now)


class ShakeOff(Roll):
    """A save or check to end a spell."""

    condition: str
    attempt: Test

    def _find(self, play: Play) -> list[Condition]:
        return [c for c in play.creatures[self.who].conditions if c.id == self.condition]

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return [runner for runner in super().creatures(play, group) if self._find(play)]

    def test(self, play: Play) -> Test:
        return self.attempt

    def cause(self, play: Play) -> str:
        return f"to shake off {self._find(play)[0].name}"

    def dc(self, play: Play) -> int:
        return self._find(play)[0].dc

    def dc_secret(self, play: Play) -> bool:
        caster = play.creatures.get(self._find(play)[0].caster or "")
        return not (caster and caster.open)

    def rolled(self, play: Play, group: Group, runner: Runner, rolled: Rolled) -> None:
        if rolled.success:
            lift(play, runner, lambda condition: condition.id == self.condition)
