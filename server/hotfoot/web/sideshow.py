"""What a table's sockets are told outside the log: the odds, the tension meter and the vote."""

from collections.abc import Callable, Iterable

from hotfoot.live.forecast import Forecast, Tension
from hotfoot.live.oracle import Oracle
from hotfoot.live.polling import Polling
from hotfoot.live.room import Room
from hotfoot_protocol.frames import Refusal
from hotfoot_protocol.odds import AskOdds, LiveOdds, Meter
from hotfoot_protocol.terms import Role
from hotfoot_protocol.vote import Vote, Voted

from .circle import Circle, Guest
from .line import frame


class Sideshow:
    """Nothing is worked out that nobody here would be sent."""

    def __init__(self, room: Room, oracle: Oracle, circles: Callable[[], Iterable[Circle]]) -> None:
        self._room = room
        self._circles = circles
        self._askers: set[Guest] = set()
        self._forecast = Forecast(room, oracle, self._tell_odds)
        self._tension = Tension(room, oracle, self._tell_meter)
        self.polling = Polling(room, self._tell_poll)
        # Once either has been shown, whoever missed its end must be told of that too.
        self._meter: Meter | None = None
        self._polled = False

    def hear(self, guest: Guest, role: Role, request: AskOdds | Vote) -> None:
        """Raises `Refusal`."""
        if isinstance(request, Vote):
            if role != "spectator":
                raise Refusal("forbidden", "Only spectators vote.")
            self.polling.cast(guest, request)
            guest.line.write(frame(Voted(request.ballot, request.option)))
        elif role != "gm":
            raise Refusal("forbidden", "Only the GM sees the odds.")
        elif request.wanted:
            self._askers.add(guest)
            self._forecast.wake()
        else:
            self.leave(guest)

    def welcome(self, role: Role) -> bytes:
        """What follows a snapshot that is sent to one socket."""
        frames = b""
        if role != "player" and (self._polled or self._room.scene.table.ballot):
            frames += frame(self.polling.poll())
        if role == "spectator" and self._meter:
            frames += frame(self._meter)
        if role == "spectator" and self._metered and self._meter is None:
            self._tension.wake()
        return frames

    def leave(self, guest: Guest) -> None:
        self.polling.withdraw(guest)
        self._askers.discard(guest)
        if not self._askers:
            self._forecast.stop()

    def moved(self) -> None:
        self.polling.moved()
        if self._askers:
            self._forecast.wake()
        watched = any(circle.actor.role == "spectator" for circle in self._circles())
        if watched and self._metered:
            self._tension.wake()
            return
        self._tension.stop()
        if not watched:
            self._meter = None
        elif self._meter:
            self._tell_meter(Meter())

    def end(self) -> None:
        for part in (self._forecast, self._tension, self.polling):
            part.stop()

    @property
    def _metered(self) -> bool:
        table = self._room.scene.table
        return table.meter and table.episode.chase.status == "running"

    def _tell(self, message: object, *roles: Role) -> None:
        frames = frame(message)
        for circle in self._circles():
            if circle.actor.role in roles:
                circle.tell(frames)

    def _tell_odds(self, odds: LiveOdds) -> None:
        frames = frame(odds)
        for guest in self._askers:
            if guest.circle and not guest.line.stalled:
                guest.circle.flush(guest)
                guest.line.write(frames)

    def _tell_meter(self, meter: Meter) -> None:
        if meter != self._meter:
            self._meter = meter
            self._tell(meter, "spectator")

    def _tell_poll(self) -> None:
        self._polled = True
        self._tell(self.polling.poll(), "gm", "spectator")
