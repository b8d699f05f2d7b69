"""Rolls in words, so that every number explains itself to those who may read it."""

from hotfoot.rules.rolls import kept
from hotfoot.rules.voice import Voice, in_line
from hotfoot_protocol.events import Moved, Rolled, Who
from hotfoot_protocol.log import ShownRoll

_AMOUNTS = ("Damage", "Healing")


def _dc(rolled: Rolled, say: Voice) -> int | None:
    known = rolled.dc is not None and say.reads(rolled.who) and (not rolled.dc_secret or say.gm)
    return rolled.dc if known else None


def shown_roll(rolled: Rolled, say: Voice) -> ShownRoll:
    if not say.reads(rolled.who):
        return ShownRoll(rolled.test, rolled.total, success=rolled.success)
    return ShownRoll(
        test=rolled.test,
        total=rolled.total,
        dice=rolled.dice,
        faces=rolled.faces,
        edge=rolled.edge,
        modifiers=tuple(modifier for modifier in rolled.modifiers if modifier[1]),
        dc=_dc(rolled, say),
        success=rolled.success,
        typed=rolled.typed,
    )


def _edges(rolled: Rolled) -> str:
    sources = ", ".join(dict.fromkeys(name for name, _ in rolled.edges))
    if rolled.edge == "none":
        return f"; edges cancel: {sources}" if sources else ""
    return f"; {rolled.edge} from {sources}, rolled {' and '.join(map(str, rolled.faces))}"


def _total(rolled: Rolled, say: Voice, *, edges: bool = True) -> str:
    """`17 (13 + 4 Dex)`, or the total alone, since with the die it would give the bonus away."""
    if not say.reads(rolled.who):
        return str(rolled.total)
    faces = rolled.faces if rolled.test in _AMOUNTS else (kept(rolled),)
    working = " + ".join(map(str, faces))
    for name, amount in rolled.modifiers:
        if amount:
            working += f" {'+' if amount > 0 else '−'} {abs(amount)} {name}".rstrip()
    working += _edges(rolled) if edges else ""
    return working if working == str(rolled.total) else f"{rolled.total} ({working})"


def roll_text(rolled: Rolled, say: Voice) -> str:
    name = say.name(rolled.who)
    if not rolled.faces:
        return f"{name} fails the {rolled.test} {rolled.cause} without a roll"
    if rolled.test in _AMOUNTS:
        return f"{rolled.test} from {in_line(rolled.cause)}: {_total(rolled, say)}"
    attack, dc = rolled.test == "Attack", _dc(rolled, say)
    test = "an attack" if attack else rolled.test
    if test.endswith((" save", " check")):
        test = f"{'an' if test.startswith('I') else 'a'} {test}"
    text = f"{name} rolls {test} {rolled.cause}: {_total(rolled, say)}"
    if dc is not None:
        text += f" against {'AC' if attack else 'DC'} {dc}"
    if rolled.success is not None:
        verdicts = ("a miss", "a hit") if attack else ("a failure", "a success")
        text += f", {verdicts[rolled.success]}"
    return text


def contest_text(moved: Moved, say: Voice) -> tuple[Who | None, str]:
    """The winner, and how it was won."""
    winner, loser = moved.contest
    if winner.total < loser.total:
        winner, loser = loser, winner
    first, second = say.name(winner.who), say.name(loser.who)
    if not winner.faces:
        if moved.cause == "tie":
            return None, f"Neither {first} nor {second} can run"
        return winner.who, f"{first} wins the contest, as {second} cannot run"
    first += f" {_total(winner, say, edges=False)}"
    second += f" {_total(loser, say, edges=False)}"
    if moved.cause == "tie":
        return None, f"{first} ties with {second}"
    return winner.who, f"{first} beats {second}"
