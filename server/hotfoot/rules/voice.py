"""How to put things to one audience: in its units, and without its being told a secret."""

from collections.abc import Sequence

from msgspec import Struct

from hotfoot_protocol.events import Who
from hotfoot_protocol.terms import Units

from .state import Runner

UNSEEN = "Someone unseen"


class Voice(Struct, frozen=True):
    gm: bool
    units: Units = "ft"

    def sees(self, creature: Runner | Who) -> bool:
        return self.gm or not creature.hidden

    def reads(self, creature: Runner | Who) -> bool:
        """Whether this audience may know the numbers on a creature's sheet."""
        return self.gm or (creature.open and not creature.hidden)

    def name(self, creature: Runner | Who) -> str:
        if not self.sees(creature):
            return UNSEEN
        return creature.name if isinstance(creature, Who) else creature.sheet.name

    def names(self, creatures: Sequence[Runner]) -> str:
        return listed(list(dict.fromkeys(map(self.name, creatures))))

    def feet(self, feet: int) -> str:
        return f"{self._number(feet)} {self.units}"

    def change(self, before: int, after: int) -> str:
        return f"{self._number(before)} → {self.feet(after)}"

    def _number(self, feet: int) -> str:
        return str(feet) if self.units == "ft" else f"{feet * 3 / 10:.1f}".removesuffix(".0")


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
