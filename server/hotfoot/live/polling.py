"""The count of a table's open vote. Other processes' counts come in their presence leases."""

import asyncio
import logging
from collections.abc import Callable, Hashable

from hotfoot.store import Unavailable
from hotfoot_protocol.frames import Refusal
from hotfoot_protocol.vote import Ballot, Poll, Vote

from .chance import now
from .presence import Votes
from .room import Room

log = logging.getLogger(__name__)

# Seconds: for the last votes to reach every process, and between running counts.
GRACE = 0.4
_RECOUNT = 0.5
_RETRY = 1.0


class Polling:
    """A vote costs two additions. Nothing is written until the clock has run out."""

    def __init__(self, room: Room, tell: Callable[[], None]) -> None:
        self._room = room
        self._tell = tell
        self._ballot = room.scene.table.ballot
        self._voters: dict[Hashable, int] = {}
        self._here = [0, 0]
        self._everywhere = (0, 0)
        # Newcomers get this count too, since only a change from it is told.
        self._told = (0, 0)
        self._clock: asyncio.Task[None] | None = None
        self._wind()

    def cast(self, voter: Hashable, vote: Vote) -> None:
        ballot = self._ballot
        open = ballot and ballot.id == vote.ballot and ballot.winner is None
        if not (ballot and open and now() <= ballot.closes):
            raise Refusal("stale", "That vote is over.")
        self.withdraw(voter)
        self._voters[voter] = vote.option
        self._here[vote.option] += 1

    def withdraw(self, voter: Hashable) -> None:
        """A vote leaves with its socket, or else reconnecting would be a way to vote again."""
        if voter in self._voters:
            self._here[self._voters.pop(voter)] -= 1

    def here(self) -> Votes:
        return (
            {self._ballot.id: (self._here[0], self._here[1])}
            if self._voters and self._ballot
            else {}
        )

    def seen(self, everywhere: Votes) -> None:
        if self._ballot and self._ballot.winner is None:
            self._everywhere = everywhere.get(self._ballot.id, (0, 0))

    def poll(self) -> Poll:
        if (ballot := self._ballot) is None:
            return Poll()
        left = max(0, ballot.closes - now()) if ballot.winner is None else 0
        votes = ballot.votes or self._told
        shown = Ballot(ballot.id, ballot.titles, votes, ballot.clock, left)
        shown.winner, shown.overruled = ballot.winner, ballot.overruled
        return Poll(shown)

    def moved(self) -> None:
        was, ballot = self._ballot, self._room.scene.table.ballot
        if ballot == was:
            return
        self._ballot = ballot
        if not (ballot and was and ballot.id == was.id):
            self._voters, self._here, self._everywhere = {}, [0, 0], (0, 0)
        self._wind()
        self._announce()

    def stop(self) -> None:
        if self._clock:
            self._clock.cancel()

    def _announce(self) -> None:
        self._told = self._everywhere
        self._tell()

    def _wind(self) -> None:
        if self._clock is None and self._ballot and self._ballot.winner is None:
            self._clock = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while (ballot := self._ballot) and ballot.winner is None:
            if self._told != self._everywhere:
                self._announce()
            if (left := (ballot.closes - now()) / 1000 + GRACE) > 0:
                await asyncio.sleep(min(left, _RECOUNT))
                continue
            try:
                await self._room.close_vote(ballot.id, self._everywhere)
            except (Unavailable, Refusal):
                await asyncio.sleep(_RETRY)
            except Exception:
                log.exception("A vote could not be closed.", extra={"table": self._room.id})
                break
        self._clock = None
