"""Who is connected to a table, across every process."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from hotfoot.table import Table, seated
from hotfoot_protocol.frames import Presence

# By ballot, the votes for each of its options.
Votes = dict[str, tuple[int, int]]


class Attendance(Struct, frozen=True):
    """One process's sockets on a table. It is what that process's lease holds."""

    gm: bool = False
    seats: frozenset[str] = frozenset()
    spectators: int = 0
    votes: Votes = {}


dump_attendance = msgspec.json.Encoder(order="deterministic").encode
load_attendance = msgspec.json.Decoder(Attendance).decode


def total(parts: Iterable[Attendance]) -> Attendance:
    parts = list(parts)
    votes: Votes = {}
    for ballot, (one, other) in (count for part in parts for count in part.votes.items()):
        so_far = votes.get(ballot, (0, 0))
        votes[ballot] = so_far[0] + one, so_far[1] + other
    return Attendance(
        any(part.gm for part in parts),
        frozenset().union(*(part.seats for part in parts)),
        sum(part.spectators for part in parts),
        votes,
    )


def presence(table: Table, everyone: Attendance) -> Presence:
    return Presence(everyone.gm, seated(table, everyone.seats), everyone.spectators)
