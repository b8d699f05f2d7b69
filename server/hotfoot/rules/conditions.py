"""Lasting effects: how they begin, how they are shaken off and when they lapse (C8)."""

from collections.abc import Callable

from msgspec.structs import replace

from hotfoot_protocol.effects import (
    Bonus,
    Cover,
    Hold,
    Lasting,
    LastingEffect,
    LoseSight,
    Speed,
    Sway,
)
from hotfoot_protocol.events import Affected, Rolled

from .blows import Blow
from .d20 import Test
from .figures import defenceless
from .play import Play
from .rolls import Roll
from .state import Condition, Group, Runner


def attach(play: Play, runner: Runner, condition: Condition) -> None:
    runner.conditions = (*runner.conditions, condition)
    play.unsettled = True
    play.tell(Affected(runner.who(), condition.name, effects=condition.effects))


def linger(play: Play, runner: Runner, effects: tuple[LastingEffect, ...], blow: Blow) -> None:
    """Put a blow's lasting effects on a creature."""
    now = max(1, play.chase.round)
    if blow.spell:
        # Two castings of one spell do not add up.
        runner.conditions = tuple(c for c in runner.conditions if c.spell != blow.spell)
    # Effects that end together, on the same creature, are one condition.
    bundles: dict[tuple[str, int | None], list[LastingEffect]] = {}
    for effect in effects:
        bearer = runner
        if blow.spell:
            until: int | None = now + (effect.rounds or blow.spell.rounds)
        elif isinstance(effect, Cover | LoseSight):
            until = now + (effect.rounds or 1) - 1
        elif isinstance(effect, Sway | Bonus) and effect.once and not effect.rounds:
            until = None
        else:
            until = last_round(play, runner, effect.rounds or 1)
            bearer = play.body(runner) if isinstance(effect, Speed | Hold) else runner
        bundles.setdefault((bearer.id, until), []).append(effect)
    for (id, until), bundle in bundles.items():
        condition = Condition(
            play.new_id(), blow.name, tuple(bundle), until, blow.source, blow.spell, blow.dc
        )
        attach(play, play.creatures[id], condition)
    if defenceless(runner):
        break_concentration(play, runner)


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
    """Repeat saves. A mount or an `idle` creature, having no action, also tries to break free."""
    for one in (runner, play.body(runner)) if runner.mount else (runner,):
        for condition in one.conditions:
            spell = condition.spell
            if spell and spell.repeat_save and spell.save:
                ShakeOff(one.id, condition.id, Test("saves", spell.save)).open(play)
            elif spell and spell.escape and (idle or one.rider):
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
        return replace(self.attempt, own=True)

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
