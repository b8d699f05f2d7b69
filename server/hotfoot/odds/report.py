"""A study's findings, as the GM is told them."""

from hotfoot.rules.ending import REASONS
from hotfoot.rules.engine import RULESETS
from hotfoot.rules.state import SIDES, Chase
from hotfoot.rules.wording import sentence
from hotfoot_protocol.odds import GapOdds, Odds, OptionOdds, Way
from hotfoot_protocol.scenario import Scenario
from hotfoot_protocol.terms import Tactic

from .batches import Answer
from .playing import Tally
from .study import GLANCE, Study

_DASHES: dict[Tactic, str] = {
    "careful": "until tired",
    "always": "every round",
    "free": "while it is free",
    "never": "never",
}
_LABELS: dict[str, str] = {reason: sentence(words) for reason, words in REASONS.items()} | {
    "collapsed": "Collapsed",
    "down": "Struck down",
    "outlasted": "Outlasted them",
    "outran": "Outran them",
    "hid": "Slipped away",
}


def assumptions(chase: Chase | Scenario) -> str:
    """A1 to A3 in one line."""
    quarry, pursuers = chase.tactics.quarry, chase.tactics.pursuers
    if RULESETS[chase.rules].own_positions:
        dashes = "everyone Dashes"
    elif quarry == pursuers:
        dashes = "nobody Dashes" if quarry == "never" else f"leads Dash {_DASHES[quarry]}"
    else:
        dashes = f"the quarry Dashes {_DASHES[quarry]}, pursuers {_DASHES[pursuers]}"
    absent = "spells or stunts" if chase.cover == "always" else "spells, stunts or cover"
    return f"Assumes {dashes}; no {absent}."


def _ways(tally: Tally) -> tuple[Way, ...]:
    return tuple(
        Way(_LABELS[reason], caught, round(runs / tally.runs, 4))
        for caught, counts in ((True, tally.catches), (False, tally.escapes))
        # Always in one order, so that nothing changes places as an estimate sharpens.
        for reason in _LABELS
        if (runs := counts[reason])
    )


def _warning(tally: Tally) -> str:
    likely = tally.everyone_leads is not None and tally.everyone_leads < 0.5
    return "It will likely be over before every player has led." if likely else ""


def _option(study: Study, answer: Answer) -> OptionOdds:
    catch, margin = study.after(answer)
    return OptionOdds(answer.prompt, answer.option, round(catch, 4), round(margin, 4), answer.then)


def report(study: Study) -> Odds | None:
    """Nothing, until there has been a run."""
    # This comes first, since a study that seeks a gap moves to it when it is found.
    settled = not study.orders()
    tally, chase = study.tally(study.gap), study.chase
    if not tally.runs:
        return None
    curve = sorted({*study.curve(), study.gap}) if study.gap else []
    return Odds(
        catch=round(tally.catch, 4),
        margin=round(tally.margin, 4),
        runs=tally.runs,
        settled=settled,
        ways=_ways(tally),
        rounds=(tally.ended_by(0.1), tally.ended_by(0.5), tally.ended_by(0.9)),
        exhaustion={side: round(tally.exhaustion[side] / tally.runs, 2) for side in SIDES},
        assumes=assumptions(chase),
        further=isinstance(chase, Chase)
        and any(runner.status == "caught" for runner in chase.creatures.values()),
        options=tuple(
            _option(study, answer) for answer in study.answers if study.tally(answer).runs >= GLANCE
        ),
        gap=study.gap,
        curve=tuple(GapOdds(gap, round(study.tally(gap).catch, 4)) for gap in curve)
        if all(study.tally(gap).runs for gap in curve)
        else (),
        everyone_leads=tally.everyone_leads,
        warning=_warning(tally),
    )
