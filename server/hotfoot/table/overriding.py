"""The GM's intents: from the ids and names on the wire to the rules' overrides."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from hotfoot.content.staging import chosen_deck, whole
from hotfoot.rules import engine, overrides
from hotfoot.rules.play import illegal
from hotfoot_protocol import intents

from .draft import Draft


def _given(intent: Struct) -> dict[str, Any]:
    return {name: value for name, value in asdict(intent).items() if value is not None}


def start(draft: Draft, intent: intents.Start) -> None:
    engine.start(draft.play)
    draft.deed = "The start"


def end(draft: Draft, intent: intents.End) -> None:
    if draft.play.chase.status != "running":
        raise illegal("No chase is running.")
    engine.end(draft.play, called_off=True)
    draft.deed = "Calling it off"


def redraw(draft: Draft, intent: intents.Redraw) -> None:
    group = draft.group(intent.group) if intent.group else None
    overrides.redraw(draft.play, group, intent.card, skip=intent.skip)
    draft.deed = "Skipping an event" if intent.skip else "Swapping an event"


def apply(draft: Draft, intent: intents.Apply) -> None:
    runners = [draft.runner(id) for id in dict.fromkeys(intent.creatures)]
    overrides.visit(draft.play, runners, intent.name, intent.effects)
    draft.deed = intent.name


def lift(draft: Draft, intent: intents.Lift) -> None:
    name = overrides.dispel(draft.play, draft.runner(intent.creature), intent.effect)
    draft.deed = f"Ending {name}"


def adjust(draft: Draft, intent: intents.Adjust) -> None:
    given = _given(intent)
    for name in ("title", "notes", "show_notes", "typed_dice", "terrain", "map"):
        if name in given:
            setattr(draft.episode, name, given[name])
    if intent.map == "none":
        draft.episode.map = None
    if intent.events is not None:
        overrides.change_deck(draft.play, chosen_deck(intent.events))
    overrides.adjust(draft.play, intent)
    draft.deed = "A change of settings"


def adjust_group(draft: Draft, intent: intents.AdjustGroup) -> None:
    overrides.adjust_group(draft.play, draft.group(intent.group), intent)
    draft.deed = "A change to the group" if intent.gap is None else "Setting the gap"


def edit(draft: Draft, intent: intents.Edit) -> None:
    runner = draft.runner(intent.creature)
    sheet = intent.sheet and whole(intent.sheet, draft.play.chase.edition)
    overrides.edit(draft.play, runner, replace(intent, sheet=sheet))
    draft.deed = f"A change to {runner.sheet.name}"


def add(draft: Draft, intent: intents.Add) -> None:
    play = draft.play
    first = min(play.groups(), key=lambda group: group.over)
    sheets = tuple(whole(sheet, play.chase.edition) for sheet in intent.sheets)
    overrides.add(play, draft.group(intent.group) if intent.group else first, intent.side, sheets)
    others = f" and {len(sheets) - 1} more" if len(sheets) > 1 else ""
    draft.deed = f"Adding {sheets[0].name}{others}"


def remove(draft: Draft, intent: intents.Remove) -> None:
    runner = draft.runner(intent.creature)
    overrides.remove(draft.play, runner)
    draft.deed = f"Removing {runner.sheet.name}"


def regroup(draft: Draft, intent: intents.Regroup) -> None:
    runners = [draft.runner(id) for id in dict.fromkeys(intent.creatures)]
    overrides.regroup(draft.play, runners, draft.group(intent.into) if intent.into else None)
    draft.deed = "The regrouping" if intent.into else "The split"


def merge(draft: Draft, intent: intents.Merge) -> None:
    overrides.merge(draft.play, draft.group(intent.group), draft.group(intent.into))
    draft.deed = "The merge"


def pause(draft: Draft, intent: intents.Pause) -> None:
    draft.table.paused = intent.paused


def save_party(draft: Draft, intent: intents.SaveParty) -> None:
    # A spell that no chase could look up is refused now, not on the night.
    for sheet in intent.party:
        whole(sheet, draft.play.chase.edition)
    draft.table.party = intent.party


def configure(draft: Draft, intent: intents.Configure) -> None:
    for name, value in _given(intent).items():
        setattr(draft.table, name, value)
    if intent.pace is not None:
        draft.table.due = None
