"""Tokens, and the characters that they hold."""

from collections.abc import Iterable
from hmac import compare_digest

from msgspec.structs import replace

from hotfoot.rules.agenda import Orders
from hotfoot.rules.play import illegal
from hotfoot.rules.state import Runner
from hotfoot_protocol import intents
from hotfoot_protocol.frames import Refusal, You

from .draft import Draft
from .state import Actor, Seat, Table

MAX_GRANTS = 100


def identify(table: Table, token: str) -> Actor | None:
    known = [
        (table.tokens.gm, Actor("gm")),
        (table.tokens.player, Actor("player")),
        (table.tokens.spectator, Actor("spectator")),
        *((seat.token, Actor("player", id)) for id, seat in table.seats.items()),
    ]
    given = token.encode()
    matches = [actor for real, actor in known if compare_digest(real.encode(), given)]
    return matches[0] if matches else None


def playable(runner: Runner) -> bool:
    return runner.sheet.control == "player" and not runner.rider


def holder(table: Table, runner: Runner) -> str | None:
    """The seat that plays it."""
    if playable(runner):
        for id, seat in table.seats.items():
            if runner.key in seat.keys:
                return id
    return None


def seated(table: Table, seats: Iterable[str]) -> tuple[str, ...]:
    """The creatures of the current chase that these seats play."""
    keys = {key for id in seats if id in table.seats for key in table.seats[id].keys}
    runners = map(table.episode.chase.creatures.__getitem__, table.episode.chase.order)
    return tuple(runner.id for runner in runners if runner.key in keys and playable(runner))


def seating(table: Table) -> object:
    """Equal for two tables at which every token has the same role and the same characters."""
    runners = map(table.episode.chase.creatures.__getitem__, table.episode.chase.order)
    return table.tokens, table.seats, [(one.id, one.key) for one in runners if playable(one)]


def you(table: Table, actor: Actor) -> You:
    return You(actor.role, seated(table, [actor.seat] if actor.seat else []))


def plays(draft: Draft, runner: Runner) -> bool:
    """Whether the sender may act for it."""
    seat = holder(draft.table, draft.play.owner(runner))
    return draft.say.gm or bool(seat and draft.actor and seat == draft.actor.seat)


def own(draft: Draft, id: str) -> Runner:
    runner = draft.runner(id)
    if not plays(draft, runner):
        raise Refusal("forbidden", f"{runner.sheet.name} is not yours to play.")
    return runner


def _character(draft: Draft, id: str) -> Runner:
    runner = draft.runner(id)
    if not playable(runner):
        raise Refusal("forbidden", f"{runner.sheet.name} is not a player's character.")
    return runner


def claim(draft: Draft, intent: intents.Claim) -> None:
    table, runner = draft.table, _character(draft, intent.creature)
    id = draft.actor.seat if draft.actor else None
    if holder(table, runner) not in (None, id):
        raise Refusal("stale", f"{runner.sheet.name} has already been taken.")
    if id is None:
        id = draft.context.new_id()
        table.seats = _occupied(table) | {id: Seat(draft.context.new_token(), ())}
    seat = table.seats[id]
    if runner.key not in seat.keys:
        table.seats = table.seats | {id: replace(seat, keys=(*seat.keys, runner.key))}
    draft.token = seat.token


def _occupied(table: Table) -> dict[str, Seat]:
    return {id: seat for id, seat in table.seats.items() if seat.keys or seat.holder}


def _unseat(table: Table, keys: tuple[str, ...]) -> None:
    table.seats = {
        id: replace(seat, keys=tuple(key for key in seat.keys if key not in keys))
        for id, seat in table.seats.items()
    }


def release(draft: Draft, intent: intents.Release) -> None:
    """A seat that the GM empties is revoked. One that empties itself may claim again."""
    table, key = draft.table, own(draft, intent.creature).key
    _unseat(table, (key,))
    table.orders = {held: orders for held, orders in table.orders.items() if held != key}
    if draft.say.gm:
        table.seats = _occupied(table)


def grant(draft: Draft, intent: intents.Grant) -> None:
    table, context = draft.table, draft.context
    keys = tuple(dict.fromkeys(_character(draft, id).key for id in intent.creatures))
    granted = {seat.holder: id for id, seat in table.seats.items() if seat.holder}
    if intent.holder not in granted and len(granted) >= MAX_GRANTS:
        raise illegal(f"A table can grant at most {MAX_GRANTS} seats.")
    id = granted.get(intent.holder) or context.new_id()
    token = table.seats[id].token if id in table.seats else context.new_token()
    _unseat(table, keys)
    table.seats = _occupied(table) | {id: Seat(token, keys, intent.holder)}


def set_orders(draft: Draft, intent: intents.SetOrders) -> None:
    table, runner = draft.table, draft.play.owner(own(draft, intent.creature))
    was = table.orders.get(runner.key, Orders())
    orders = Orders(
        roll_for_me=was.roll_for_me if intent.roll_for_me is None else intent.roll_for_me,
        always_call=was.always_call if intent.always_call is None else intent.always_call,
    )
    table.orders = table.orders | {runner.key: orders}
    draft.deed = f"{runner.sheet.name}: standing orders"


def rotate(draft: Draft, intent: intents.Rotate) -> None:
    table, token = draft.table, draft.context.new_token()
    table.tokens = replace(table.tokens, **{intent.link: token})
    if intent.link == "gm":
        draft.token = token
    if intent.link == "player":
        # An empty seat's token is as good as the old link, and a grant can be made again.
        table.seats = {id: s for id, s in table.seats.items() if s.keys and not s.holder}
