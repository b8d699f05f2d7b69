"""Open prompts, as each audience sees them."""

from hotfoot.rules.agenda import Ask
from hotfoot.rules.play import Play
from hotfoot.rules.state import Group
from hotfoot.rules.voice import Voice
from hotfoot_protocol.terms import Role
from hotfoot_protocol.views import Option, Prompt


def secret(play: Play, group: Group, ask: Ask) -> bool:
    return all(runner.hidden for runner in ask.creatures(play, group))


def sorted_out(options: list[Option]) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """Those that are legal, and those that are barred."""
    legal = tuple(option for option in options if not option.reason)
    barred = tuple(
        Option(one.id, one.label, reason=one.reason, section=one.section, creature=one.creature)
        for one in options
        if one.reason
    )
    return legal, barred


def _prompt(play: Play, group: Group, ask: Ask, role: Role, say: Voice) -> Prompt:
    runners = [runner for runner in ask.creatures(play, group) if say.sees(runner)]
    dice = ask.dice(play)
    prompt = Prompt(
        kind=ask.kind,
        text=ask.text(play, group, say),
        creatures=tuple(dict.fromkeys(play.owner(runner).id for runner in runners)),
        options=(),
        # Dice for damage are numbers on a sheet.
        dice=dice if set(dice) == {20} or all(map(say.reads, runners)) else (),
        test=ask.test_name(play),
        by=ask.by(play, group),
        group=group.id,
        card=ask.card(play, say),
        secret=secret(play, group, ask),
    )
    if role != "gm" and prompt.by != "player":
        return prompt
    options = ask.options(play, group, say)
    if role == "spectator":
        prompt.options = tuple(Option(one.id, one.label) for one in options if not one.reason)
        return prompt
    prompt.options, prompt.barred = sorted_out(options)
    prompt.detail = ask.detail(play, group, say)
    if reply := ask.obvious(play, group):
        for option in prompt.options:
            if option.id == reply.option:
                prompt.obvious = option.id
                prompt.obvious_then = next((n.id for n in option.then if n.id == reply.then), None)
    return prompt


def prompts(play: Play, role: Role, say: Voice) -> dict[str, Prompt]:
    return {
        id: _prompt(play, group, ask, role, say)
        for group, id, ask in play.chase.asks()
        if say.gm or not secret(play, group, ask)
    }
