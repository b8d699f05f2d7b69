"""A table at one commit, as each audience sees it."""

from hotfoot.table import Commit, Table, between, load_story, narrate, views
from hotfoot_protocol.frames import Delta
from hotfoot_protocol.log import Entry
from hotfoot_protocol.terms import Role

# How many commits' worth of log a snapshot carries.
RECENT = 48


class Scene:
    """Making one words the table for every audience, so it raises whatever telling would.

    `recent` is the last commits as they are stored, which the garbage collector need not visit.
    """

    __slots__ = ("_events", "recent", "table", "views")

    def __init__(self, table: Table, recent: tuple[bytes, ...], last: Commit | None = None) -> None:
        self.table = table
        self.recent = recent[-RECENT:]
        self.views = views(table)
        self._events = narrate(table, table.seq, last.events if last else ())

    def then(self, table: Table, commit: Commit, stored: bytes) -> "Scene":
        same_chase = table.chase_id == self.table.chase_id
        return Scene(table, (*self.recent, stored) if same_chase else (stored,), commit)

    def delta(self, before: "Scene", role: Role) -> Delta:
        """What the last commit did to `before`, the scene that this one followed."""
        patch = between(before.views[role], self.views[role])
        return Delta(self.table.seq, patch, self._events[role])

    def logs(self) -> dict[Role, list[Entry]]:
        told = [narrate(self.table, one.seq, one.events) for one in map(load_story, self.recent)]
        return {role: [entry for each in told for entry in each[role]] for role in self.views}
