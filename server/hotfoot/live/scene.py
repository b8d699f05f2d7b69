"""A table at one commit, as each audience sees it."""

import msgspec

from hotfoot.table import Commit, Table, tell, view
from hotfoot_protocol.frames import Delta
from hotfoot_protocol.log import Entry
from hotfoot_protocol.patch import Document, diff
from hotfoot_protocol.terms import Role

# How many commits' worth of log a snapshot carries.
RECENT = 48


class Scene:
    """Whatever is asked of it is worked out once, and only for the audiences that ask."""

    __slots__ = ("_deltas", "_views", "recent", "table")

    def __init__(self, table: Table, recent: tuple[Commit, ...]) -> None:
        self.table = table
        self.recent = recent[-RECENT:]
        self._views: dict[Role, Document] = {}
        self._deltas: dict[Role, Delta] = {}

    def then(self, table: Table, commit: Commit) -> "Scene":
        same_chase = table.chase_id == self.table.chase_id
        return Scene(table, (*self.recent, commit) if same_chase else (commit,))

    def view(self, role: Role) -> Document:
        if role not in self._views:
            self._views[role] = msgspec.to_builtins(view(self.table, role))
        return self._views[role]

    def delta(self, before: "Scene", role: Role) -> Delta:
        """What the last commit did to `before`, the scene that this one followed."""
        if role not in self._deltas:
            patch = diff(before.view(role), self.view(role))
            events = tell(self.table, self.recent[-1], role)
            self._deltas[role] = Delta(self.table.seq, patch, events)
        return self._deltas[role]

    def log(self, role: Role) -> list[Entry]:
        return [entry for commit in self.recent for entry in tell(self.table, commit, role)]
