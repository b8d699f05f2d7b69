"""Effects in a few words, for previews."""

from collections.abc import Iterable
from typing import assert_never

from hotfoot_protocol import effects as fx

from .d20 import titled
from .voice import Voice, counted, in_line, signed

_SCOPES = {
    "any": "roll",
    "contest": "contest",
    "event": "event roll",
    "checks": "check",
    "saves": "save",
    "attacks": "attack",
}


def _rolls(effect: fx.Sway | fx.Bonus) -> str:
    if effect.on == "attacked":
        return "attacks against it"
    ability, _, save = effect.on.partition("_save")
    kind = f"{ability.title()} save" if _ and not save else f"{titled(effect.on)} check"
    kind = _SCOPES.get(effect.on, kind)
    return f"the next {kind}" if effect.once else f"{kind}s"


def _speed(effect: fx.Speed, say: Voice) -> str:
    parts = [f"fly {say.feet(effect.fly)}"] if effect.fly else []
    if effect.feet:
        parts.append(f"speed {'+' if effect.feet > 0 else '−'}{say.feet(abs(effect.feet))}")
    if effect.scale:
        parts.append(f"{effect.scale} speed")
    return ", ".join(parts) or "speed unchanged"


def _one(effect: fx.Effect, say: Voice) -> str:
    match effect:
        case fx.Ground():
            return f"{'gain' if effect.feet >= 0 else 'lose'} {say.feet(abs(effect.feet))}"
        case fx.Teleport():
            return f"teleport {say.feet(effect.feet)}"
        case fx.Sprint():
            return "Dash at once"
        case fx.Damage():
            return f"{effect.dice} damage"
        case fx.Heal():
            return f"heal {effect.dice}"
        case fx.Tire():
            return f"{signed(effect.levels)} exhaustion"
        case fx.Bystander():
            return f"{in_line(effect.name)} attacks"
        case fx.Speed():
            return _speed(effect, say)
        case fx.Hold():
            return "cannot move or act" if effect.helpless or effect.idle else "speed 0"
        case fx.Hamper():
            return "no reactions, and an action or a bonus action"
        case fx.BonusDash():
            return "Dash as a bonus action"
        case fx.Sway():
            return f"{effect.edge} on {_rolls(effect)}"
        case fx.Bonus() if effect.on == "attacked":
            return f"{signed(-effect.amount)} AC"
        case fx.Bonus():
            return f"{signed(effect.amount)} on {_rolls(effect)}"
        case fx.Cover():
            return "out of sight"
        case fx.LoseSight():
            return "lose sight of the quarry"
        case _:
            assert_never(effect)


def describe(effects: Iterable[fx.Effect], say: Voice, *, durations: bool = True) -> str:
    words = []
    for effect in effects:
        rounds = effect.rounds if durations and isinstance(effect, fx.Lasting) else None
        words.append(_one(effect, say) + (f" for {counted(rounds, 'round')}" if rounds else ""))
    return ", ".join(words) or "nothing changes"


def harmful(effect: fx.LastingEffect) -> bool:
    match effect:
        case fx.Speed():
            return effect.feet < 0 or effect.scale == "half"
        case fx.Sway():
            return (effect.edge == "disadvantage") != (effect.on == "attacked")
        case fx.Bonus():
            return (effect.amount < 0) != (effect.on == "attacked")
    return isinstance(effect, fx.Hold | fx.Hamper | fx.LoseSight)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
