"""What effects do, whether they come from a spell, an attack, a card or a ruling (C7 to C10)."""

from typing import ClassVar, assert_never

from msgspec.structs import replace

from hotfoot_protocol.effects import (
    Bonus,
    Bystander,
    Cover,
    Damage,
    Effect,
    Ground,
    Heal,
    Hold,
    Lasting,
    LastingEffect,
    LoseSight,
    Speed,
    Sprint,
    Sway,
    Teleport,
    Tire,
)
from hotfoot_protocol.events import Record, Rolled, Who
from hotfoot_protocol.spells import Spell
from hotfoot_protocol.terms import Ability, Control, Edge
from hotfoot_protocol.views import Option

from .agenda import NO, ROLL, YES, AskOne, Orders, Reply
from .conditions import attach, break_concentration, give_away, last_round
from .d20 import Edges, Test
from .dice import Formula, formula, throw
from .figures import armour_class, defenceless, in_force, modifier, speed
from .harm import heal, hurt, tire
from .play import Play
from .rolls import Roll, kept
from .state import Condition, Group, Runner
from .voice import Voice


class Blow(Record):
    """Effects on their way to a creature."""

    name: str
    effects: tuple[Effect, ...]
    # Whoever deals it, and so rolls its damage.
    source: str | None = None
    spell: Spell | None = None
    save: Ability | None = None
    dc: int = 0
    half_on_save: bool = False
    critical: bool = False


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
            _linger(play, runner, lasting, blow)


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
            for body in map(play.body, runners):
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


def _linger(play: Play, runner: Runner, effects: tuple[LastingEffect, ...], blow: Blow) -> None:
    now = max(1, play.chase.round)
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


# Damage and healing


def _formula(blow: Blow) -> Formula:
    parts = [formula(e.dice) for e in blow.effects if isinstance(e, Damage | Heal)]
    whole = Formula(
        tuple(sides for part in parts for sides in part.dice),
        tuple(sign for part in parts for sign in part.signs),
        sum(part.flat for part in parts),
    )
    return whole.critical() if blow.critical else whole


def _heals(blow: Blow) -> bool:
    return isinstance(blow.effects[0], Heal)


def _throw_for(play: Play, targets: list[Runner], blow: Blow) -> None:
    """One throw serves every target. Whoever deals the blow is asked for it."""
    source = play.present(play.group_of(targets[0]), blow.source)
    if source and _formula(blow).dice:
        play.ask(play.group_of(source), Throw(source.id, tuple(t.id for t in targets), blow))
    else:
        stranger = Who("", blow.name, targets[0].side, all(t.hidden for t in targets), open=True)
        _land(play, stranger, targets, blow, None)


def _land(
    play: Play, thrower: Who, targets: list[Runner], blow: Blow, typed: tuple[int, ...] | None
) -> None:
    dice = _formula(blow)
    faces = typed or dice.throw(play.dice)
    total = dice.total(faces)
    if faces:
        test = "Healing" if _heals(blow) else "Damage"
        flat = (("", dice.flat),) if dice.flat else ()
        play.tell(
            Rolled(thrower, test, blow.name, dice.dice, faces, total, flat, typed=bool(typed))
        )
    for target in targets:
        if blow.save:
            Resist(target.id, blow, total).open(play)
        else:
            (heal if _heals(blow) else hurt)(play, target, total, blow.name)


class Throw(AskOne):
    """Dice for damage or healing."""

    kind: ClassVar[str] = "roll"
    personal: ClassVar[bool] = True

    targets: tuple[str, ...]
    blow: Blow

    def text(self, play: Play, group: Group, say: Voice) -> str:
        return f"{say.name(play.creatures[self.who])}: {self.test_name(play)} for {self.blow.name}"

    def dice(self, play: Play) -> tuple[int, ...]:
        return _formula(self.blow).dice

    def test_name(self, play: Play) -> str:
        return "healing" if _heals(self.blow) else "damage"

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
        return Test("saves", self.blow.save)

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


# Attack rolls


def exposure(target: Runner) -> Edges:
    """The edges that a target gives to those who attack it."""
    given = tuple(
        (condition.name, effect.edge)
        for condition in in_force(target)
        for effect in condition.effects
        if isinstance(effect, Sway) and effect.on == "attacked"
    )
    return (*given, ("helpless", "advantage")) if defenceless(target) else given


def _hits(rolled: Rolled) -> bool | None:
    natural = kept(rolled)
    if natural in (1, 20):
        return natural == 20
    return None if rolled.dc is None else rolled.total >= rolled.dc


def _strike(play: Play, target: Runner, blow: Blow, rolled: Rolled, *, close: bool) -> None:
    blow = replace(blow, critical=kept(rolled) == 20 or (close and defenceless(target)))
    if rolled.success is None:
        play.ask(play.group_of(target), Hit(target.id, blow, rolled.total))
    elif rolled.success:
        befall(play, [target], blow)


class AttackRoll(Roll):
    target: str
    blow: Blow
    bonus: int
    # What the range does to it, and whether the target is within 5 ft.
    edges: Edges = ()
    close: bool = False

    def creatures(self, play: Play, group: Group) -> list[Runner]:
        return super().creatures(play, group) if play.present(group, self.target) else []

    def test(self, play: Play) -> Test:
        edges = self.edges + exposure(play.creatures[self.target])
        return Test("attacks", bonus=self.bonus, edges=edges)

    def cause(self, play: Play) -> str:
        return f"with {self.blow.name}"

    def dc(self, play: Play) -> int | None:
        return armour_class(play.creatures[self.target])

    def dc_secret(self, play: Play) -> bool:
        return not play.creatures[self.target].open

    def judge(self, play: Play, rolled: Rolled) -> bool | None:
        return _hits(rolled)

    def rolled(self, play: Play, group: Group, runner: Runner, rolled: Rolled) -> None:
        give_away(play, runner)
        _strike(play, play.creatures[self.target], self.blow, rolled, close=self.close)


def _bystander(play: Play, target: Runner, attack: Bystander) -> None:
    if play.owner(target).disengaged_in == play.chase.round > 0:
        play.did("evaded", target, detail=attack.name)
        return
    play.did("bystander", target=target, detail=attack.name)
    edges = exposure(target)
    edge: Edge = edges[0][1] if len({given for _, given in edges}) == 1 else "none"
    dice = (20,) if edge == "none" else (20, 20)
    faces = tuple(throw(play.dice, sides) for sides in dice)
    who = Who("", attack.name, target.side, target.hidden, open=True)
    bonus = (("to hit", attack.bonus),)
    rolled = Rolled(who, "Attack", "in passing", dice, faces, 0, bonus, edge, edges)
    rolled.total = kept(rolled) + attack.bonus
    rolled.dc, rolled.dc_secret = armour_class(target), not target.open
    rolled.success = _hits(rolled)
    play.tell(rolled)
    _strike(play, target, Blow(attack.name, (Damage(attack.damage),)), rolled, close=True)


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
