"""Playing: answers to prompts, and what a creature does unasked."""

from hotfoot.rules import engine, offers, overrides
from hotfoot.rules.agenda import Ask, Reply
from hotfoot.rules.play import illegal
from hotfoot.rules.state import Group
from hotfoot_protocol import intents
from hotfoot_protocol.frames import Refusal

from .draft import Draft
from .prompts import secret
from .seats import own, plays

_PICKS_REMEMBERED = 4


def _find(draft: Draft, prompt: str) -> tuple[Group, Ask]:
    play = draft.play
    for group, id, ask in play.chase.asks():
        if id == prompt and (draft.say.gm or not secret(play, group, ask)):
            return group, ask
    lead = play.creatures.get(dict(draft.episode.picked).get(prompt, ""))
    if lead and draft.say.sees(lead):
        raise Refusal("stale", f"{lead.sheet.name} has already taken the lead.")
    if play.chase.status == "ended":
        raise Refusal("stale", "The chase is over.")
    raise Refusal("stale", "The chase has moved on: that is no longer being asked.")


def _check_unpaused(draft: Draft) -> None:
    if draft.table.paused and not draft.say.gm:
        raise illegal("The GM has paused the chase.")


def _authorise(draft: Draft, group: Group, ask: Ask, reply: Reply) -> None:
    play = draft.play
    if draft.say.gm:
        return
    if ask.by(play, group) != "player":
        raise Refusal("forbidden", "That is not a player's to answer.")
    runners = ask.creatures(play, group)
    if not any(plays(draft, runner) for runner in runners):
        raise Refusal("forbidden", f"That is for {draft.say.names(runners)} to answer.")
    if reply.faces is not None and not draft.episode.typed_dice:
        raise Refusal("forbidden", "Only the GM may type in dice at this table.")
    if ask.kind == "lead" and reply.then:
        # Anyone on a side may pick its lead, but the action is the lead's own.
        own(draft, reply.option)
    _check_unpaused(draft)


def _answer(draft: Draft, prompt: str, reply: Reply) -> None:
    play, say = draft.play, draft.say
    group, ask = _find(draft, prompt)
    _authorise(draft, group, ask, reply)
    for target in reply.targets if reply.trial else ():
        draft.runner(target)
    reply, label = engine.vet(play, group, ask, reply, say)
    if ask.kind == "lead":
        picked = (*draft.episode.picked, (prompt, reply.option))
        draft.episode.picked = picked[-_PICKS_REMEMBERED:]
        draft.deed = f"{say.name(play.creatures[reply.option])}: {label if reply.then else 'Lead'}"
    elif ask.kind in ("carry", "cover"):
        draft.deed = label if ask.kind == "carry" else f"Cover: {label}"
    else:
        draft.deed = f"{say.names(ask.creatures(play, group)[:1])}: {label}"
    engine.answer(play, group, prompt, reply)


def choose(draft: Draft, intent: intents.Choose) -> None:
    _answer(draft, intent.prompt, Reply(intent.option, intent.targets, intent.text, intent.then))


def roll(draft: Draft, intent: intents.Roll) -> None:
    _answer(draft, intent.prompt, Reply(faces=intent.faces))


def rule(draft: Draft, intent: intents.Rule) -> None:
    _answer(draft, intent.prompt, Reply(targets=intent.targets, trial=intent.trial))


def act(draft: Draft, intent: intents.Act) -> None:
    runner = own(draft, intent.creature)
    _check_unpaused(draft)
    label = offers.take(draft.play, runner, intent.option, intent.targets, draft.say)
    draft.deed = f"{runner.sheet.name}: {label}"


def stop(draft: Draft, intent: intents.Stop) -> None:
    play = draft.play
    groups = [draft.group(intent.group)] if intent.group else play.groups()
    side = play.running if draft.say.gm else play.active
    runners = [runner for group in groups if not group.over for runner in side(group, intent.side)]
    if not all(plays(draft, runner) for runner in runners):
        raise Refusal("forbidden", "Only the GM can stop a side on which others are running.")
    _check_unpaused(draft)
    overrides.stop(play, runners)
    draft.deed = f"The {intent.side} stopping"
