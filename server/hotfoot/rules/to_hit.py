"""Whether an attack roll hits (C3, C7, C10)."""

from hotfoot_protocol.effects import Bystander, Sway
from hotfoot_protocol.events import Rolled, Who
from hotfoot_protocol.terms import Edge

from .d20 import Edges
from .dice import throw
from .figures import armour_class, defenceless, in_force
from .play import Play
from .rolls import kept
from .state import Runner


def exposure(target: Runner) -> Edges:
    """The edges that a target gives to those who attack it."""
    given = tuple(
        (condition.name, effect.edge)
        for condition in in_force(target)
        for effect in condition.effects
        if isinstance(effect, Sway) and effect.on == "attacked"
    )
    return (*given, ("helpless", "advantage")) if defenceless(target) else given


def hits(rolled: Rolled) -> bool | None:
    natural = kept(rolled)
    if natural in (1, 20):
        return natural == 20
    return None if rolled.dc is None else rolled.total >= rolled.dc


def bystanders_roll(play: Play, target: Runner, attack: Bystander) -> Rolled:
    """A bystander has no sheet and no seat, so its roll is made at once."""
    edges = exposure(target)
    edge: Edge = edges[0][1] if len({given for _, given in edges}) == 1 else "none"
    dice = (20,) if edge == "none" else (20, 20)
    faces = tuple(throw(play.dice, sides) for sides in dice)
    who = Who("", attack.name, target.side, target.hidden, open=True)
    bonus = (("to hit", attack.bonus),)
    rolled = Rolled(who, "Attack", "in passing", dice, faces, 0, bonus, edge, edges)
    rolled.total = kept(rolled) + attack.bonus
    rolled.dc, rolled.dc_secret = armour_class(target), not target.open
    rolled.success = hits(rolled)
    return rolled
