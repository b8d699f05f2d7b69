"""What each audience sees. A view is built field by field, so a new field is secret by default."""

from hotfoot.rules import figures
from hotfoot.rules.agenda import Orders
from hotfoot.rules.ending import REASONS, ending
from hotfoot.rules.engine import looking_at
from hotfoot.rules.offers import offers
from hotfoot.rules.play import Play
from hotfoot.rules.state import SIDES, Chase, Condition, Group, Runner
from hotfoot.rules.voice import Voice
from hotfoot.rules.wording import describe, sentence
from hotfoot_protocol.terms import Role
from hotfoot_protocol.views import (
    CreatureView,
    DeckView,
    EffectView,
    Figures,
    GrantedSeat,
    GroupView,
    Screen,
    View,
)

from .prompts import prompts, sorted_out
from .seats import holder, playable, seated
from .state import Table


def _effect(condition: Condition, say: Voice) -> EffectView:
    detail = sentence(describe(condition.effects, say, durations=False))
    until = "" if condition.until is None else f", until round {condition.until}"
    return EffectView(condition.id, condition.name, detail + until)


def _creature(table: Table, play: Play, runner: Runner, role: Role, say: Voice) -> CreatureView:
    sheet, carrier = runner.sheet, play.creatures.get(runner.carried_by or "")
    shown = CreatureView(
        name=sheet.name,
        side=runner.side,
        control=sheet.control,
        status=runner.status,
        exhaustion=runner.exhaustion,
        position=runner.position,
        portrait=sheet.portrait,
        icon=sheet.icon,
        fate=REASONS[runner.reason] if runner.reason else "",
        led=runner.led,
        down=figures.down(runner),
        effects=tuple(_effect(condition, say) for condition in runner.conditions),
        mount=runner.mount,
        rider=runner.rider,
        carried_by=carrier.id if carrier and say.sees(carrier) else None,
        claimed=holder(table, runner) is not None,
        away=runner.away,
        ref=None if role == "spectator" else sheet.ref,
    )
    readable = say.reads(play.body(runner))
    if readable and not runner.rider:
        shown.dashes = play.rules.own_dashes(play, runner)
    if role == "spectator" or not say.reads(runner):
        return shown
    shown.figures = Figures(
        figures.speed(play, runner),
        figures.passive_perception(play, runner),
        figures.armour_class(runner),
        runner.hp,
        figures.max_hp(runner),
    )
    if say.gm or playable(runner):
        orders = table.orders.get(runner.key, Orders())
        shown.roll_for_me = orders.roll_for_me
        if not runner.rider and play.rules.calls_contests(play, runner):
            shown.always_call = orders.always_call
        shown.options, shown.barred = sorted_out(offers(play, runner, say))
    if say.gm:
        shown.hidden, shown.show_sheet, shown.sheet = runner.hidden, runner.show_sheet, sheet
    return shown


def _group(play: Play, group: Group, seen: dict[str, CreatureView]) -> GroupView:
    shown = GroupView(
        gap=group.gap,
        creatures=tuple(id for id in (*group.quarry, *group.pursuers) if id in seen),
        leads={side: id for side, id in group.leads.items() if id in seen},
        dashes=play.rules.side_dashes(group),
        turn=group.turn if group.turn in seen and not group.over else None,
        route=group.route,
        over=group.over,
    )
    for side in SIDES:
        active = play.active(group, side)
        if active and active[0].id not in seen:
            nearest = min if side == "quarry" else max
            shown.unseen[side] = nearest(runner.position for runner in active)
    return shown


def _deck(chase: Chase) -> DeckView | None:
    if chase.deck is None:
        return None
    titles = tuple([card.title for card in chase.deck.cards])
    undrawn = tuple([number for number in range(len(titles)) if number not in chase.drawn])
    return DeckView(chase.deck.name, titles, undrawn, chase.next_card)


def _screen(table: Table, play: Play) -> Screen:
    chase, rules = play.chase, play.rules
    return Screen(
        tokens=table.tokens,
        party=table.party,
        pace=table.pace,
        gm_dice=table.gm_dice,
        tactics=chase.tactics,
        switches=chase.switches,
        switchable=rules.switches,
        own_positions=rules.own_positions,
        splits=rules.splits,
        rounds=chase.rounds,
        shelter=chase.shelter,
        show_rounds=chase.show_limit,
        show_notes=table.episode.show_notes,
        deck=_deck(chase),
        undo=table.episode.undo,
        meter=table.meter,
        vote_seconds=table.vote_seconds,
        seats={
            seat.holder: GrantedSeat(seat.token, seated(table, [id]))
            for id, seat in table.seats.items()
            if seat.holder
        },
    )


def view(table: Table, role: Role) -> View:
    episode, say = table.episode, Voice(role == "gm", table.units)
    chase = episode.chase
    play = looking_at(chase)
    creatures = {
        id: _creature(table, play, runner, role, say)
        for id, runner in chase.creatures.items()
        if say.sees(runner)
    }
    groups = {group.id: _group(play, group, creatures) for group in play.groups()}
    # A group in which nobody can be seen is itself a secret, unless it is the whole chase.
    groups = {id: group for id, group in groups.items() if group.creatures} or dict(
        list(groups.items())[:1]
    )
    start = min((r.start for r in chase.creatures.values() if _marks_shelter(r, say)), default=0)
    return View(
        status=chase.status,
        round=chase.round,
        creatures=creatures,
        groups=groups,
        prompts=prompts(play, role, say),
        chase=table.chase_id,
        title=episode.title,
        order=tuple(id for id in chase.order if id in creatures),
        lanes=tuple(groups),
        rules=chase.rules,
        edition=chase.edition,
        terrain=episode.terrain,
        units=table.units,
        long_range=chase.long_range,
        cover=chase.cover,
        quarry_edge=chase.quarry_edge,
        table=table.name,
        shelter=chase.shelter and start + chase.shelter,
        typed_dice=episode.typed_dice,
        paused=table.paused,
        map=episode.map,
        ending=ending(play, say) if chase.status == "ended" else None,
        rounds=chase.limit if say.gm or chase.show_limit else None,
        notes=episode.notes if say.gm or episode.show_notes else "",
        gm=_screen(table, play) if say.gm else None,
    )


def _marks_shelter(runner: Runner, say: Voice) -> bool:
    return runner.side == "quarry" and say.sees(runner)
