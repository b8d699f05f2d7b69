"""A table at one commit, as each audience sees it."""

from typing import get_args

import msgspec

from hotfoot.table import Commit, Table, tell, view
from hotfoot_protocol.frames import Delta
from hotfoot_protocol.log import Entry
from hotfoot_protocol.patch import Document, diff
from hotfoot_protocol.terms import Role

# How many commits' worth of log a snapshot carries.
RECENT = 48
_ROLES: tuple[Role, ...] = get_args(Role)


class Scene:
    """Whatever is asked of it is worked out once for each audience."""

    __slots__ = ("_events", "_views", "recent", "table")

    def __init__(self, table: Table, recent: tuple[Commit, ...]) -> None:
        self.table = table
        self.recent = recent[-RECENT:]
        self._views: dict[Role, Document] = {}
        self._events: dict[Role, list[Entry]] = {}

    def then(self, table: Table, commit: Commit) -> "Scene":
        same_chase = table.chase_id == self.table.chase_id
        return Scene(table, (*self.recent, commit) if same_chase else (commit,))

    def view(self, role: Role) -> Document:
        if role not in self._views:
            self._views[role] = msgspec.to_builtins(view(self.table, role))
        return self._views[role]

    def events(self, role: Role) -> list[Entry]:
        if role not in self._events:
            self._events[role] = tell(self.table, self.recent[-1], role)
        return self._events[role]

    def delta(self, before: "Scene", role: Role) -> Delta:
        """What the last commit did to `before`, the scene that this one followed."""
        return Delta(self.table.seq, diff(before.view(role), self.view(role)), self.events(role))

    def rehearse(self) -> None:
        """Raise now whatever telling would, to any audience: some may be on other processes."""
        for role in _ROLES:
            self.view(role)
            self.events(role)

    def log(self, role: Role) -> list[Entry]:
        return [entry for commit in self.recent for entry in tell(self.table, commit, role)]
