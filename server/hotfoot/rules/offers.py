"""What a creature may do without being asked: stop, split off, help (C12, G9, G5)."""

from hotfoot_protocol.views import Option, Target

from .conditions import break_concentration, concentration
from .engine import aim, pick
from .figures import COLLAPSE, down
from .play import Play, illegal
from .splitting import dividing, split
from .state import Runner
from .voice import Voice

_STOP = {
    side: Option("stop", "Stop running", fate, grave=True)
    for side, fate in (("quarry", "Be caught"), ("pursuers", "Drop out of the chase"))
}


def _on_foot(play: Play, runner: Runner) -> list[Runner]:
    return [one for one in play.active(play.group_of(runner), runner.side) if not one.carried_by]


def _split_options(play: Play, runner: Runner, say: Voice) -> list[Option]:
    if not play.rules.splits or runner.side != "quarry" or runner.carried_by:
        return []
    others = [one for one in _on_foot(play, runner) if one is not runner]
    if not others:
        return []
    options = [Option("split", "Split off", "Each pursuer picks whom to follow")]
    if len(others) > 1:
        options[0].targets = tuple(Target(one.id, say.name(one), "comes too") for one in others)
        options[0].max_targets = len(others) - 1
        options.append(
            Option("scatter", "Scatter", "Every quarry goes a different way", grave=True)
        )
    if dividing(play.group_of(runner)):
        reason = "The pursuers are still choosing whom to follow"
    else:
        reason = "" if play.rules.before_action(play, runner) else "Only before the quarry acts"
    for option in options:
        option.reason = reason
    return options


def why_not_running(play: Play, runner: Runner) -> str:
    """What stands in the way of putting it back in the chase."""
    if play.chase.called_off:
        return "The chase was called off: undo that first"
    if runner.exhaustion >= COLLAPSE:
        return f"Nobody runs with {COLLAPSE} levels of exhaustion"
    if down(runner):
        return "Nobody runs at 0 hit points"
    if runner.rider and play.owner(runner).mount:
        return "Its rider has another mount"
    pursued = runner.rider or play.running(play.group_of(runner), "pursuers")
    return "Bring a pursuer back first" if runner.side == "quarry" and not pursued else ""


def run_on(play: Play, runner: Runner) -> None:
    if reason := why_not_running(play, runner):
        raise illegal(reason)
    if runner.rider:
        rider = play.owner(runner)
        rider.mount, runner.position = runner.id, rider.position
    else:
        play.rules.admit(play, play.group_of(runner), runner)
    runner.status, runner.reason, runner.finished_in = "running", None, 0
    play.unsettled = True
    play.did("ran_on", runner)


def offers(play: Play, runner: Runner, say: Voice) -> list[Option]:
    if runner.rider or play.chase.status == "setup":
        return []
    if runner.status == "caught" and say.gm:
        return [Option("run_on", "Let them run on", reason=why_not_running(play, runner))]
    if runner.status != "running" or play.group_of(runner).over or play.offstage(runner):
        return []
    options = play.rules.offers(play, runner, say) + _split_options(play, runner, say)
    if spell := concentration(play, runner):
        options.append(Option("release", f"End {spell}", "Stop concentrating"))
    if runner.burdened:
        options.append(Option("set_down", "Set them down", "The side picks again: carry or leave"))
        if not runner.burden_waived and say.gm:
            options.append(Option("waive", "Carry at full speed"))
    if runner.mount:
        options.append(Option("dismount", "Dismount", "Run on, on foot", grave=True))
    return [*options, _STOP[runner.side]]


def take(play: Play, runner: Runner, id: str, targets: tuple[str, ...], say: Voice) -> str:
    """Returns the option's label."""
    option = pick(offers(play, runner, say), id)
    targets = aim(option, targets)
    group = play.group_of(runner)
    play.unsettled = True
    match id:
        case "run_on":
            run_on(play, runner)
        case "split":
            split(play, group, ((runner.id, *targets),))
        case "scatter":
            split(play, group, tuple((one.id,) for one in _on_foot(play, runner)[1:]))
        case "release":
            break_concentration(play, runner)
        case "set_down":
            for one in play.creatures.values():
                if one.carried_by == runner.id:
                    one.carried_by = None
        case "waive":
            runner.burden_waived = True
            play.did("waived", runner)
        case "dismount":
            play.finish(play.body(runner), "out", "left")
        case "stop":
            play.drop_out(runner, "stopped")
        case _:
            play.rules.take_offer(play, runner, id)
    return option.label
