"""A creature's numbers as they stand: its sheet, its effects and its exhaustion (C4 to C6)."""

from typing import TypeVar

from hotfoot_protocol.effects import Bonus, Hold, LastingEffect, Speed
from hotfoot_protocol.sheets import Sheet
from hotfoot_protocol.terms import Ability

from .play import Play
from .state import Condition, Runner

E = TypeVar("E", bound=LastingEffect)

COLLAPSE = 5


def in_force(runner: Runner) -> list[Condition]:
    foiled = {name.casefold() for c in runner.conditions if c.spell for name in c.spell.foils}
    return [c for c in runner.conditions if c.name.casefold() not in foiled]


def effects(runner: Runner, kind: type[E]) -> list[E]:
    if not runner.conditions:
        return []
    return [e for condition in in_force(runner) for e in condition.effects if isinstance(e, kind)]


def modifier(sheet: Sheet, ability: Ability) -> int:
    return (sheet.abilities.get(ability, 10) - 10) // 2


def down(runner: Runner) -> bool:
    return runner.hp == 0


def helpless(runner: Runner) -> bool:
    """It can take no action."""
    if runner.hp == 0:
        return True
    return bool(runner.conditions) and any(h.helpless or h.idle for h in effects(runner, Hold))


def defenceless(runner: Runner) -> bool:
    """Down or paralysed: easy to hit, and unable to dodge."""
    return runner.hp == 0 or any(hold.helpless for hold in effects(runner, Hold))


def speed(play: Play, runner: Runner, *, burdened: bool = False) -> int:
    """C6. With `burdened`, what it would be if it carried someone."""
    body = play.body(runner)
    if runner.hp == 0 or body.hp == 0:
        return 0
    sheet = body.sheet
    feet = sheet.speed if sheet.gait == "walk" else sheet.speeds[sheet.gait]
    if body.conditions:
        if effects(body, Hold):
            return 0
        changes = effects(body, Speed)
        feet = max([feet, *(change.fly for change in changes)])
        feet = max(0, feet + sum(change.feet for change in changes))
        scales = [change.scale for change in changes]
        feet = feet * 2 ** scales.count("double") // 2 ** scales.count("half")
    if (burdened or runner.burdened) and not runner.burden_waived:
        feet //= 2
    if not body.exhaustion:
        return feet
    if play.chase.edition == "2024":
        return max(0, feet - 5 * body.exhaustion)
    return 0 if body.exhaustion >= COLLAPSE else feet // 2 if body.exhaustion >= 2 else feet


def passive_perception(play: Play, runner: Runner) -> int:
    sheet = runner.sheet
    passive = sheet.passive_perception
    if passive is None:
        passive = 10 + sheet.skills.get("perception", modifier(sheet, "wis"))
    return passive - 5 if runner.exhaustion and play.chase.edition == "2014" else passive


def armour_class(runner: Runner) -> int | None:
    if runner.sheet.ac is None:
        return None
    return runner.sheet.ac - sum(e.amount for e in effects(runner, Bonus) if e.on == "attacked")


def max_hp(runner: Runner) -> int | None:
    return runner.sheet.max_hp if runner.sheet.max_hp is not None else runner.sheet.hp


def spell_attack(sheet: Sheet) -> int:
    if sheet.spell_attack is not None:
        return sheet.spell_attack
    if sheet.spell_dc is not None:
        return sheet.spell_dc - 8
    return 2 + max(modifier(sheet, "int"), modifier(sheet, "wis"), modifier(sheet, "cha"))


def spell_dc(sheet: Sheet) -> int:
    return sheet.spell_dc if sheet.spell_dc is not None else 8 + spell_attack(sheet)
