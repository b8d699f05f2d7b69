"""A short spell of runs: the part of the odds that is done in another process."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from random import Random
from time import process_time
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hotfoot.content.staging import stage
from hotfoot.rules import engine
from hotfoot.rules.agenda import Reply, revive
from hotfoot.rules.dice import NO_DICE
from hotfoot.rules.play import Play, illegal
from hotfoot.rules.state import Chase
from hotfoot.rules.voice import Voice
from hotfoot_protocol.scenario import Scenario

from .playing import Tally, Trials

# Seconds of CPU. No table waits behind another's batch for much longer than the two together.
BATCH_SECONDS = 0.12
LONGEST_RUN = 1.0


class Subject(NamedTuple):
    """A `Chase`, or a `Scenario` that has yet to be staged, as JSON."""

    staged: bool
    data: bytes


class Answer(NamedTuple):
    prompt: str
    option: str
    then: str | None = None


# The subject from another starting gap, after one answer, or as it stands.
Variant = int | Answer | None


class Order(NamedTuple):
    """Play these runs. Run n has the same dice in every variant and every process, so that an
    estimate can be repeated, and two variants differ by what sets them apart and less by luck."""

    variant: Variant
    runs: range


class Played(NamedTuple):
    tally: Tally
    seconds: float
    # Bit n is set if run n ended in a catch.
    caught: int = 0


def with_gap(chase: Chase, gap: int) -> Chase:
    play = engine.playing(chase.copy(), NO_DICE, str)
    play.rules.set_gap(play, play.groups()[0], gap)
    return play.chase


@lru_cache(maxsize=8)
def _load(subject: Subject) -> Chase | Scenario:
    if subject.staged:
        return msgspec.json.decode(subject.data, type=Chase, dec_hook=revive)
    return msgspec.json.decode(subject.data, type=Scenario)


def _chase(subject: Subject, gap: int | None) -> Chase:
    loaded = _load(subject)
    if isinstance(loaded, Scenario):
        return stage(replace(loaded, gap=gap or loaded.gap), map(str, count()).__next__)
    return loaded if gap is None else with_gap(loaded, gap)


def _opening(chase: Chase, answer: Answer) -> Callable[[Play], None]:
    group, ask = next((group, ask) for group, id, ask in chase.asks() if id == answer.prompt)
    given = Reply(answer.option, then=answer.then)
    reply, _ = engine.vet(engine.looking_at(chase), group, ask, given, Voice(gm=True))
    return lambda play: engine.answer(play, play.chase.groups[group.id], answer.prompt, reply)


def play_batch(subject: Subject, orders: list[Order]) -> list[Played]:
    """As much of the orders, in turn, as there is time for; and at least one run."""
    played: list[Played] = []
    deadline = None

    def patience() -> None:
        if process_time() - last > LONGEST_RUN:
            raise illegal("This chase is too large for its odds to be worked out.")

    for variant, runs in orders:
        chase = _chase(subject, variant if isinstance(variant, int) else None)
        opening = _opening(chase, variant) if isinstance(variant, Answer) else None
        trials, dice = Trials(chase, opening, patience), Random(0)
        began = last = process_time()
        deadline = deadline or began + BATCH_SECONDS
        caught = 0
        for number in runs:
            dice.seed(number)
            caught |= trials.run(dice) << number
            if (last := process_time()) > deadline:
                break
        played.append(Played(trials.tally, last - began, caught))
        if last > deadline:
            break
    return played
