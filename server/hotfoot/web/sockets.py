"""The life of one socket: hello, then intents, each answered once."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.websockets import WebSocket

from hotfoot.live.host import Host
from hotfoot.live.ledger import NoSuchTable
from hotfoot.live.room import Room
from hotfoot.store import Unavailable
from hotfoot.table import NewerFormat
from hotfoot_protocol.frames import (
    PROTOCOL,
    Ack,
    Hello,
    IntentFrame,
    Ping,
    Refusal,
    Refused,
)
from hotfoot_protocol.odds import AskOdds
from hotfoot_protocol.vote import Vote

from .circle import Guest
from .decoding import id_of, read_frame
from .gallery import HEARTBEAT, Gallery, farewell
from .limits import FRAMES_A_SECOND, Allowance, Limits
from .line import Line, frame
from .metrics import Metrics

log = logging.getLogger(__name__)

NO_HELLO = 4408
# A flood is read no faster than this, so that refusing it takes little from other tables.
_FLOOD_PAUSE = 0.001


class Inbox:
    """A socket's frames. Those that need no table, the unreadable among them, it answers itself."""

    def __init__(self, socket: WebSocket, metrics: Metrics) -> None:
        self.line = Line.of(socket.scope)
        self._socket = socket
        self._metrics = metrics
        self._allowance = Allowance()

    async def next(self) -> Hello | IntentFrame | AskOdds | Vote | None:
        """None once the socket has closed."""
        while True:
            # Nothing more is read from a client that is not reading its answers.
            await self.line.drained()
            message = await self._socket.receive()
            if message["type"] == "websocket.disconnect" or not self.line.open:
                return None
            data: str | bytes = message["text"] if "text" in message else message["bytes"]
            try:
                if not self._allowance.spend(len(data)):
                    await asyncio.sleep(_FLOOD_PAUSE)
                    raise Refusal(
                        "rate_limited", f"Slow down: the limit is {FRAMES_A_SECOND} a second."
                    )
                received = read_frame(data)
            except Refusal as refusal:
                self.refuse(id_of(data), refusal)
                continue
            if not isinstance(received, Ping):
                return received
            self.line.write(HEARTBEAT)

    def refuse(self, intent_id: str | None, refusal: Refusal) -> None:
        self.answer(Refused(intent_id, refusal.code, refusal.message))

    def answer(self, answer: Ack | Refused) -> None:
        self._metrics.answers["ack" if isinstance(answer, Ack) else answer.code].inc()
        self.line.write(frame(answer))


class Sockets:
    def __init__(self, host: Host, limits: Limits, metrics: Metrics) -> None:
        self._host = host
        self._limits = limits
        self._metrics = metrics
        self._galleries: dict[str, Gallery] = {}
        self._inside = Counter[str]()
        metrics.tables.set_function(lambda: len(self._galleries))
        metrics.sockets.set_function(lambda: sum(g.sockets for g in self._galleries.values()))

    def wake(self, table_id: str | None) -> None:
        """Something may have happened to a table, or if None, to any."""
        for name in self._galleries if table_id is None else [table_id]:
            if gallery := self._galleries.get(name):
                gallery.vigil.wake()

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        inbox = Inbox(socket, self._metrics)
        table_id = socket.path_params["table"]
        hello = await self._hello(inbox)
        if hello is None:
            return
        try:
            async with self._host.visit(table_id) as room, self._enter(room) as gallery:
                guest = Guest(hello.token, inbox.line)
                try:
                    if (actor := guest.identify(room.scene.table)) and actor.seat:
                        await room.mark_used(guest.token)
                    gallery.admit(guest)
                    await self._converse(inbox, room, gallery, guest)
                finally:
                    gallery.dismiss(guest)
        except Exception as error:
            inbox.line.hang_up(*farewell(error, table_id))

    async def _hello(self, inbox: Inbox) -> Hello | None:
        seconds = self._limits.hello_seconds
        deadline = asyncio.get_running_loop().call_later(
            seconds, inbox.line.hang_up, NO_HELLO, f"No hello came within {seconds:g} seconds."
        )
        try:
            while received := await inbox.next():
                if not isinstance(received, Hello):
                    id = received.id if isinstance(received, IntentFrame) else None
                    inbox.refuse(id, Refusal("forbidden", "Send `hello` first."))
                elif received.protocol != PROTOCOL:
                    mismatch = f"This server speaks protocol {PROTOCOL} only."
                    inbox.refuse(None, Refusal("malformed", mismatch))
                else:
                    return received
            return None
        finally:
            deadline.cancel()

    @asynccontextmanager
    async def _enter(self, room: Room) -> AsyncIterator[Gallery]:
        if room.id not in self._galleries:
            self._galleries[room.id] = Gallery(room, self._limits, self._host.oracle)
        self._inside[room.id] += 1
        try:
            yield self._galleries[room.id]
        finally:
            self._inside[room.id] -= 1
            if not self._inside[room.id]:
                del self._inside[room.id]
                await self._galleries.pop(room.id).end()

    async def _converse(self, inbox: Inbox, room: Room, gallery: Gallery, guest: Guest) -> None:
        while (received := await inbox.next()) and guest.circle:
            if isinstance(received, Hello):
                inbox.refuse(None, Refusal("malformed", "This socket has already said hello."))
            elif not isinstance(received, IntentFrame):
                try:
                    gallery.sideshow.hear(guest, guest.circle.actor.role, received)
                    gallery.vigil.stir()
                except Refusal as refusal:
                    inbox.refuse(None, refusal)
            elif guest.circle.actor.role == "spectator":
                # Answered here, so that a crowd cannot queue for the table's turn.
                inbox.refuse(received.id, Refusal("forbidden", "Spectators can only watch."))
            else:
                began = time.perf_counter()
                inbox.line.begin_answer()
                gallery.heirs.add(guest)
                answer = await self._submit(room, guest, received)
                if guest.offered and guest.circle:
                    gallery.admit(guest)
                self._metrics.intent_seconds.observe(time.perf_counter() - began)
                # The answer follows its delta, or the snapshot that stands in for it.
                await inbox.line.drained()
                if guest.circle:
                    guest.circle.flush(guest)
                inbox.answer(answer)
                inbox.line.end_answer()

    async def _submit(self, room: Room, guest: Guest, received: IntentFrame) -> Ack | Refused:
        try:
            return await room.submit(guest, received.id, received.intent)
        except Refusal as refusal:
            return Refused(received.id, refusal.code, refusal.message)
        except Unavailable as error:
            self._metrics.store_failed(error)
            # It may have counted, and a process is not woken for a commit of its own.
            self.wake(room.id)
            return Refused(received.id, "unavailable", "The server cannot save just now.")
        except (NoSuchTable, NewerFormat):
            raise
        except Exception:
            kind = type(received.intent).__name__
            log.exception("A %s intent met a bug.", kind, extra={"table": room.id})
            return Refused(received.id, "illegal", "Hotfoot met a bug there, so nothing changed.")
