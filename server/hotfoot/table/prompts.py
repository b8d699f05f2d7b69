"""Open prompts, as each audience sees them."""

from msgspec.structs import replace

from hotfoot.rules.agenda import Ask
from hotfoot.rules.play import Play
from hotfoot.rules.state import Group
from hotfoot.rules.voice import Voice, Voices
from hotfoot_protocol.views import Option, Prompt

Prompts = dict[str, Prompt]


def secret(play: Play, group: Group, ask: Ask) -> bool:
    return all(runner.hidden for runner in ask.creatures(play, group))


def sorted_out(options: list[Option]) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """Those that are legal, and those that are barred."""
    legal, barred = [], []
    for one in options:
        if one.reason:
            barred.append(
                Option(one.id, one.label, "", one.reason, one.section, creature=one.creature)
            )
        else:
            legal.append(one)
    return tuple(legal), tuple(barred)


def _question(play: Play, group: Group, ask: Ask, say: Voice) -> Prompt:
    """Who is being waited for, and why."""
    runners = [runner for runner in ask.creatures(play, group) if say.sees(runner)]
    dice = ask.dice(play)
    return Prompt(
        kind=ask.kind,
        text=ask.text(play, group, say),
        creatures=tuple({play.owner(runner).id: None for runner in runners}),
        options=(),
        # Dice for damage are numbers on a sheet.
        dice=dice if dice.count(20) == len(dice) or all(map(say.reads, runners)) else (),
        test=ask.test_name(play),
        by=ask.by(play, group),
        group=group.id,
        card=ask.card(play, say),
    )


def _answerable(play: Play, group: Group, ask: Ask, question: Prompt, say: Voice) -> Prompt:
    prompt = replace(question, detail=ask.detail(play, group, say))
    prompt.options, prompt.barred = sorted_out(ask.options(play, group, say))
    if prompt.options and (reply := ask.obvious(play, group)):
        for option in prompt.options:
            if option.id == reply.option:
                prompt.obvious = option.id
                prompt.obvious_then = next((n.id for n in option.then if n.id == reply.then), None)
    return prompt


def prompts(play: Play, voices: Voices) -> tuple[Prompts, Prompts, Prompts]:
    """For spectators, players and the GM."""
    watched: Prompts = {}
    played: Prompts = {}
    run: Prompts = {}
    for group, id, ask in play.chase.asks():
        if secret(play, group, ask):
            question = replace(_question(play, group, ask, voices.gm), secret=True)
            run[id] = _answerable(play, group, ask, question, voices.gm)
            continue
        question, whole = voices.both(_question, play, group, ask)
        watched[id] = played[id] = question
        if question.by == "player":
            played[id], run[id] = voices.both(_answerable, play, group, ask, question)
            labels = tuple([Option(one.id, one.label) for one in played[id].options])
            watched[id] = replace(question, options=labels)
        if question.by != "player" or whole != question:
            run[id] = _answerable(play, group, ask, whole, voices.gm)
    return watched, played, run
