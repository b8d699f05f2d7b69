"""Answers that nobody has to give: standing orders, and autopilot at its pace."""

from hotfoot.rules import engine
from hotfoot.rules.agenda import Ask, Orders, Reply
from hotfoot.rules.state import Group, Runner
from hotfoot_protocol.events import Drew

from .draft import Draft
from .seats import holder

# A card has to be read aloud, so it stays up for this many of autopilot's steps.
_CARD_STEPS = 4


def _orders(draft: Draft, runner: Runner) -> Orders:
    table = draft.table
    given = table.orders.get(runner.key, Orders())
    if runner.control == "auto":
        return Orders()
    if runner.control == "gm":
        return Orders(not table.gm_dice, given.always_call, real_dice=table.gm_dice)
    real_dice = draft.episode.typed_dice or (table.gm_dice and not holder(table, runner))
    return Orders(given.roll_for_me, given.always_call, real_dice)


def _standing(draft: Draft, group: Group, ask: Ask) -> Reply | None:
    play = draft.play
    runners = ask.creatures(play, group)
    if all(map(play.offstage, runners)):
        # Nobody waits for the absent, and a wait for the hidden would give them away.
        return ask.autopilot(play, group)
    return ask.standing(play, group, _orders(draft, play.owner(runners[0])))


def settle(draft: Draft) -> None:
    """Play on until the chase is over, or every open prompt needs a person or autopilot."""
    play = draft.play
    while True:
        engine.advance(play)
        for group, prompt, ask in play.chase.asks():
            if reply := _standing(draft, group, ask):
                engine.answer(play, group, prompt, reply)
                break
        else:
            return


def _unmanned(draft: Draft) -> list[str]:
    play = draft.play
    return [prompt for group, prompt, ask in play.chase.asks() if ask.by(play, group) == "auto"]


def step(draft: Draft) -> None:
    """Answer the prompts that are autopilot's now, but not those that follow from them."""
    play = draft.play
    for prompt in _unmanned(draft):
        for group in play.groups():
            if ask := group.asks.get(prompt):
                engine.answer(play, group, prompt, ask.autopilot(play, group))
                settle(draft)


def schedule(draft: Draft, *, hold: int = 0) -> None:
    """Say when autopilot's next step is due. A step that is already awaited keeps its time."""
    table = draft.table
    if table.paused or not _unmanned(draft):
        table.due = None
    elif table.due is None or hold:
        card = any(isinstance(event, Drew) for event in draft.play.events)
        table.due = draft.context.now + max(hold, table.pace * (_CARD_STEPS if card else 1))
