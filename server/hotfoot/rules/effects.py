"""What effects do, whether they come from a spell, an attack, a card or a ruling (C7 to C10)."""

from typing import ClassVar, assert_never

from msgspec.structs import replace

from hotfoot_protocol.effects import (
    Bystander,
    Damage,
    Ground,
    Heal,
    Lasting,
    Sprint,
    Teleport,
    Tire,
)
from hotfoot_protocol.events import Rolled, Who
from hotfoot_protocol.terms import Control
from hotfoot_protocol.views import Option

from .agenda import NO, ROLL, YES, AskOne, Orders, Reply
from .blows import Blow
from .conditions import linger
from .d20 import Test
from .figures import defenceless, modifier, speed
from .harm import heal, hurt, tire
from .play import Play
from .rolls import Roll, kept
from .state import Group, Runner
from .to_hit import bystanders_roll
from .voice import Voice


def befall(play: Play, runners: list[Runner], blow: Blow) -> None:
    """Visit a blow's effects on creatures, in order."""
    for effect in blow.effects:
        running = [runner for runner in runners if runner.status == "running"]
        if not running:
            return
        if not isinstance(effect, Lasting):
            _happen(play, running, effect, blow)
    lasting = tuple(effect for effect in blow.effects if isinstance(effect, Lasting))
    for runner in runners:
        if lasting and runner.status == "running":
            linger(play, runner, lasting, blow)


def _happen(
    play: Play,
    runners: list[Runner],
    effect: Ground | Teleport | Sprint | Damage | Heal | Tire | Bystander,
    blow: Blow,
) -> None:
    match effect:
        case Ground():
            for runner in _movers(play, runners):
                play.rules.move(play, runner, effect.feet, blow.name)
        case Teleport():
            for first in _movers(play, runners):
                party = [r for r in runners if (r.group, r.side) == (first.group, first.side)]
                party = [first] if play.rules.own_positions else list(map(play.owner, party))
                play.rules.teleport(play, party, effect.feet, blow.name)
        case Sprint():
            for runner in _movers(play, runners):
                if speed(play, runner):
                    play.rules.dash(play, runner, bonus=True)
        case Damage() | Heal():
            _throw_for(play, runners, replace(blow, effects=(effect,), save=None))
        case Tire():
            for body in {one.id: one for one in map(play.body, runners)}.values():
                if effect.levels < 0 or not body.sheet.tireless:
                    tire(play, body, effect.levels)
        case Bystander():
            for runner in runners:
                _bystander(play, runner, effect)
        case _:
            assert_never(effect)


def _movers(play: Play, runners: list[Runner]) -> list[Runner]:
    """Where a side runs as one, it moves once however many of it are named."""
    movers: dict[object, Runner] = {}
    for runner in map(play.owner, runners):
        if play.rules.own_positions:
            movers.setdefault(runner.id, runner)
        elif not play.offstage(runner):
            movers.setdefault((runner.group, runner.side), runner)
    return list(movers.values())


# Damage and healing


def _throw_for(play: Play, targets: list[Runner], blow: Blow) -> None:
    """One throw serves every target. Whoever deals the blow is asked for it."""
    source = play.present(play.group_of(targets[0]), blow.source)
    if source and blow.amount.dice:
        play.ask(play.group_of(source), Throw(source.id, tuple(t.id for t in targets), blow))
    else:
        stranger = Who("", blow.name, targets[0].side, all(t.hidden for t in targets), open=True)
        _land(play, stranger, targets, blow, None)


def _land(
    play: Play, thrower: Who, targets: list[Runner], blow: Blow, typed: tuple[int, ...] | None
) -> None:
    dice = blow.amount
    faces = typed or dice.throw(play.dice)
    total = dice.total(faces)
    if faces:
        test = "Healing" if blow.heals else "Damage"
        flat = (("", dice.flat),) if dice.flat else ()
        play.tell(
            Rolled(thrower, test, blow.name, dice.dice, faces, total, flat, typed=bool(typed))
        )
    for target in targets:
        if blow.save:
            Resist(target.id, blow, total).open(play)
        else:
            (heal if blow.heals else hurt)(play, target, total, blow.name)


class Throw(AskOne):
    """Dice for damage or healing."""

    kind: ClassVar[str] = "roll"
    personal: ClassVar[bool] = True

    targets: tuple[str, ...]
    blow: Blow

    def text(self, play: Play, group: Group, say: Voice) -> str:
        return f"{say.name(play.creatures[self.who])}: {self.test_name(play)} for {self.blow.name}"

    def dice(self, play: Play) -> tuple[int, ...]:
        return self.blow.amount.dice

    def test_name(self, play: Play) -> str:
        return "healing" if self.blow.heals else "damage"

    def autopilot(self, play: Play, group: Group) -> Reply:
        return ROLL

    def standing(self, play: Play, group: Group, orders: Orders) -> Reply | None:
        return ROLL if orders.roll_for_me or not orders.real_dice else None

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        targets = [play.creatures[id] for id in self.targets if id in play.creatures]
        _land(play, play.creatures[self.who].who(), targets, self.blow, reply.faces)


# Saves


def force_saves(play: Play, targets: list[Runner], blow: Blow) -> None:
    if any(isinstance(effect, Damage) for effect in blow.effects):
        _throw_for(play, targets, blow)
    else:
        for target in targets:
            Resist(target.id, blow).open(play)


class Resist(Roll):
    """A save against a blow, whose damage has already been thrown."""

    blow: Blow
    damage: int = 0

    def test(self, play: Play) -> Test:
        return Test("saves", self.blow.save, own=True)

    def cause(self, play: Play) -> str:
        return f"against {self.blow.name}"

    def dc(self, play: Play) -> int:
        return self.blow.dc

    def dc_secret(self, play: Play) -> bool:
        source = play.creatures.get(self.blow.source or "")
        return not (source and source.open)

    def rolled(self, play: Play, group: Group, runner: Runner, rolled: Rolled) -> None:
        if self.damage and (not rolled.success or self.blow.half_on_save):
            hurt(play, runner, self.damage // 2 if rolled.success else self.damage, self.blow.name)
        if not rolled.success:
            rest = tuple(e for e in self.blow.effects if not isinstance(e, Damage))
            befall(play, [runner], replace(self.blow, effects=rest))


# Hits


def strike(play: Play, target: Runner, blow: Blow, rolled: Rolled, *, close: bool) -> None:
    blow = replace(blow, critical=kept(rolled) == 20 or (close and defenceless(target)))
    if rolled.success is None:
        play.ask(play.group_of(target), Hit(target.id, blow, rolled.total))
    elif rolled.success:
        befall(play, [target], blow)


def _bystander(play: Play, target: Runner, attack: Bystander) -> None:
    if play.owner(target).disengaged_in == play.chase.round > 0:
        play.did("evaded", target, detail=attack.name)
        return
    play.did("bystander", target=target, detail=attack.name)
    rolled = bystanders_roll(play, target, attack)
    play.tell(rolled)
    strike(play, target, Blow(attack.name, (Damage(attack.damage),)), rolled, close=True)


class Hit(AskOne):
    """The GM says whether an attack hits: the AC is unknown, or it was rolled at the table."""

    kind: ClassVar[str] = "hit"
    personal: ClassVar[bool] = True

    blow: Blow
    total: int | None = None

    def by(self, play: Play, group: Group) -> Control:
        involved = (play.creatures.get(id or "") for id in (self.who, self.blow.source))
        return "auto" if all(r.control == "auto" for r in involved if r) else "gm"

    def text(self, play: Play, group: Group, say: Voice) -> str:
        total = "" if self.total is None else f" ({self.total} to hit)"
        return f"{self.blow.name}{total}: is {say.name(play.creatures[self.who])} hit?"

    def options(self, play: Play, group: Group, say: Voice) -> list[Option]:
        return [Option("yes", "Hit"), Option("no", "Miss")]

    def autopilot(self, play: Play, group: Group) -> Reply:
        unarmoured = 10 + modifier(play.creatures[self.who].sheet, "dex")
        return YES if (self.total or 0) >= unarmoured else NO

    def answer(self, play: Play, group: Group, reply: Reply) -> None:
        target = play.creatures[self.who]
        play.did("hit" if reply.option == "yes" else "missed", target, detail=self.blow.name)
        if reply.option == "yes":
            befall(play, [target], self.blow)
