"""What goes into a d20 roll: bonuses by name, advantage and disadvantage (C3 to C5, C11)."""

from typing import Literal, NamedTuple, cast

from msgspec.structs import replace

from hotfoot_protocol.effects import Bonus, LastingEffect, Sway
from hotfoot_protocol.events import Record
from hotfoot_protocol.sheets import Sheet
from hotfoot_protocol.terms import Ability, Edge, Skill

from .figures import defenceless, in_force, modifier
from .play import Play
from .state import Runner

ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
_SKILLS_BY_ABILITY: dict[Ability, tuple[Skill, ...]] = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight_of_hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal_handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
SKILLS: dict[Skill, Ability] = {
    skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills
}

Edges = tuple[tuple[str, Edge], ...]


def titled(skill: str) -> str:
    return skill.replace("_", " ").title().replace(" Of ", " of ")


class Test(Record):
    kind: Literal["checks", "saves", "attacks"]
    ability: Ability | None = None
    skill: Skill | None = None
    # What it is part of, for effects that bear on only that.
    occasion: Literal["contest", "event"] | None = None
    # For an attack: its bonus, and what the target and the range do to it.
    bonus: int = 0
    edges: Edges = ()
    # A rider makes it itself, even where its mount would make one that is part of running (C17).
    own: bool = False

    @classmethod
    def check(cls, name: Skill | Ability) -> "Test":
        if name in ABILITIES:
            return cls("checks", name)
        skill = cast(Skill, name)
        return cls("checks", SKILLS[skill], skill)

    @property
    def name(self) -> str:
        return self.skill or self.ability or "attack"

    @property
    def label(self) -> str:
        if self.ability is None:
            return "Attack"
        ability = ABILITIES[self.ability]
        if self.skill:
            return f"{ability} ({titled(self.skill)})"
        return f"{ability} {'save' if self.kind == 'saves' else 'check'}"

    def bears(self, effect: LastingEffect) -> bool:
        save = f"{self.ability}_save" if self.kind == "saves" else None
        scopes = ("any", self.kind, self.skill, self.occasion, save)
        return isinstance(effect, Sway | Bonus) and effect.on in scopes


class Weight(NamedTuple):
    """Everything about a roll but the dice."""

    roller: Runner
    modifiers: tuple[tuple[str, int], ...]
    bonus: int
    edges: Edges
    edge: Edge

    def chance(self, dc: int) -> float:
        once = min(1.0, max(0.0, (21 - dc + self.bonus) / 20))
        if self.edge == "advantage":
            return 1 - (1 - once) ** 2
        return once**2 if self.edge == "disadvantage" else once


def _from_sheet(sheet: Sheet, test: Test) -> list[tuple[str, int]]:
    ability, skill = test.ability, test.skill
    if ability is None:
        return [("to hit", test.bonus)]
    if test.kind == "saves" and ability in sheet.saves:
        return [(f"{ability.title()} save", sheet.saves[ability])]
    bare = (ability.title(), modifier(sheet, ability))
    if skill is None or skill not in sheet.skills:
        return [bare]
    if SKILLS[skill] == ability:
        return [(titled(skill), sheet.skills[skill])]
    return [bare, (titled(skill), sheet.skills[skill] - modifier(sheet, SKILLS[skill]))]


def _affected(runner: Runner, roller: Runner) -> tuple[Runner, ...]:
    return (runner,) if roller is runner else (runner, roller)


def weigh(play: Play, runner: Runner, test: Test) -> Weight:
    roller = runner
    if runner.mount and not test.own and test.name in ("athletics", "con"):
        roller = play.body(runner)
    modifiers = _from_sheet(roller.sheet, test)
    edges = test.edges
    chase = play.chase
    if roller.exhaustion:
        if chase.edition == "2024":
            modifiers.append(("exhaustion", -2 * roller.exhaustion))
        elif test.kind == "checks" or roller.exhaustion >= 3:
            edges += (("exhaustion", "disadvantage"),)
    if chase.quarry_edge != "none" and runner.side == "quarry" and test.kind == "checks":
        edges += (("circumstance", chase.quarry_edge),)
    if runner.conditions or roller.conditions:
        for condition in (c for one in _affected(runner, roller) for c in in_force(one)):
            for effect in filter(test.bears, condition.effects):
                if isinstance(effect, Sway):
                    edges += ((condition.name, effect.edge),)
                elif isinstance(effect, Bonus):
                    modifiers.append((condition.name, effect.amount))
    edge: Edge = "none"
    if edges and len({given for _, given in edges}) == 1:
        edge = edges[0][1]
    bonus = 0
    for _, amount in modifiers:
        bonus += amount
    return Weight(roller, tuple(modifiers), bonus, edges, edge)


def fails_outright(runner: Runner, test: Test) -> bool:
    return test.kind == "saves" and test.ability in ("str", "dex") and defenceless(runner)


def spend(runner: Runner, roller: Runner, test: Test) -> None:
    """Use up the one-roll effects that bore on this roll."""
    for one in _affected(runner, roller):
        kept = []
        for condition in one.conditions:
            left = tuple(
                effect
                for effect in condition.effects
                if not (isinstance(effect, Sway | Bonus) and effect.once and test.bears(effect))
            )
            if left:
                kept.append(replace(condition, effects=left))
        one.conditions = tuple(kept)
