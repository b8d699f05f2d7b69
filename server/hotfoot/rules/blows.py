"""Effects on their way to a creature, from a spell, an attack, a card or a ruling."""

from hotfoot_protocol.effects import Damage, Effect, Heal
from hotfoot_protocol.events import Record
from hotfoot_protocol.spells import Spell
from hotfoot_protocol.terms import Ability

from .dice import Formula, formula


class Blow(Record):
    name: str
    effects: tuple[Effect, ...]
    # Whoever deals it, and so rolls its damage.
    source: str | None = None
    spell: Spell | None = None
    save: Ability | None = None
    dc: int = 0
    half_on_save: bool = False
    critical: bool = False

    @property
    def heals(self) -> bool:
        return isinstance(self.effects[0], Heal)

    @property
    def amount(self) -> Formula:
        """All of its damage or healing, as one throw."""
        parts = [formula(e.dice) for e in self.effects if isinstance(e, Damage | Heal)]
        whole = Formula(
            tuple(sides for part in parts for sides in part.dice),
            tuple(sign for part in parts for sign in part.signs),
            sum(part.flat for part in parts),
        )
        return whole.critical() if self.critical else whole
