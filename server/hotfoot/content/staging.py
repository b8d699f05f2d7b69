"""A scenario made into a chase, which copies the cards and spells that it names."""

from collections.abc import Callable

from msgspec.structs import replace

from hotfoot.rules import engine, roster
from hotfoot.rules.dice import NO_DICE
from hotfoot.rules.state import Chase
from hotfoot_protocol.decks import Deck
from hotfoot_protocol.scenario import Scenario
from hotfoot_protocol.sheets import Sheet
from hotfoot_protocol.terms import Edition

from .shipped import deck, spell


def whole(sheet: Sheet, edition: Edition) -> Sheet:
    """The sheet with its spells written out, so that a later catalogue cannot change them."""
    spells = tuple(spell(s, edition) if isinstance(s, str) else s for s in sheet.spells)
    return replace(sheet, spells=spells, mount=sheet.mount and whole(sheet.mount, edition))


def chosen_deck(events: str | Deck) -> Deck | None:
    if isinstance(events, Deck):
        return events
    return None if events.strip().lower() == "none" else deck(events)


def stage(scenario: Scenario, new_id: Callable[[], str]) -> Chase:
    """The chase in `setup`."""
    chase = roster.empty_chase(scenario, chosen_deck(scenario.events), new_id)
    play = engine.playing(chase, NO_DICE, new_id)
    (group,) = play.groups()
    roster.join(play, group, "quarry", tuple(whole(s, chase.edition) for s in scenario.quarry))
    roster.join(play, group, "pursuers", tuple(whole(s, chase.edition) for s in scenario.pursuers))
    engine.advance(play)
    return chase
