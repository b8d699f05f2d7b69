"""A chase as an onlooker knows it, for the tension meter."""

from msgspec.structs import replace

from hotfoot.rules import roster
from hotfoot.rules.dice import NO_DICE
from hotfoot.rules.engine import playing
from hotfoot.rules.state import SIDES, Chase

from .state import Table


def public_chase(table: Table) -> Chase | None:
    """With no hidden creature, an unstacked deck, and for a secret limit the ruleset's usual dice.

    There is none while a side that is known to be running cannot be seen.
    """
    chase = table.episode.chase
    if chase.status != "running":
        return None
    # Even which cards are gone is a secret, if a hidden creature drew one.
    chase = replace(chase.copy(), drawn=(), next_card=None)
    play = playing(chase, NO_DICE, str, watched=False)
    if chase.show_limit:
        chase.rounds = ""
    else:
        chase.rounds, chase.limit = play.rules.rounds, None

    lanes = []
    for group in play.groups():
        members = (play.creatures[id] for side in SIDES for id in group.members(side))
        if all(runner.hidden for runner in members):
            continue
        if not group.over and any(play.active(group, side)[0].hidden for side in SIDES):
            return None
        lanes.append(group.id)
    for id in chase.order:
        if play.creatures[id].hidden:
            roster.remove(play, play.creatures[id])
    for runner in play.creatures.values():
        runner.plan = None
    chase.lanes, chase.groups = tuple(lanes), {id: chase.groups[id] for id in lanes}
    for group in play.groups():
        group.asks = {id: ask for id, ask in group.asks.items() if ask.creatures(play, group)}
    return chase if not all(group.over for group in play.groups()) else None
