"""A socket's transport, for writing frames that are built once and sent to many.

All use of uvicorn's internals is here, and tests/web/test_line.py covers each. Compression must
be off.
"""

import asyncio
import struct
import weakref
from collections.abc import Callable

import msgspec
from starlette.types import Scope
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

from .limits import REQUEST_SECONDS, UNSENT

_EXTENSION = "hotfoot.line"
_FINAL_TEXT = 0x81


def frame(message: object) -> bytes:
    """A message as a whole WebSocket text frame (RFC 6455, section 5.2)."""
    payload = msgspec.json.encode(message)
    size = len(payload)
    if size < 126:
        return bytes((_FINAL_TEXT, size)) + payload
    if size < 2**16:
        return struct.pack("!BBH", _FINAL_TEXT, 126, size) + payload
    return struct.pack("!BBQ", _FINAL_TEXT, 127, size) + payload


class Doorstep(H11Protocol):
    """HTTP. Unlike httptools, h11 bounds a request's headers; this bounds the wait for them."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Weakly, so that it is freed as soon as the connection becomes a socket.
        self.loop.call_later(REQUEST_SECONDS, _turn_away, weakref.ref(self))


def _turn_away(waiting: weakref.ref[Doorstep]) -> None:
    if (http := waiting()) and http in http.connections and http.cycle is None:
        http.transport.close()


class Line(WebSocketsSansIOProtocol):
    # The reader is not keeping up. `recovered` is called when it has.
    stalled = False
    recovered: Callable[[], None] | None = None
    _busy = False
    _leaving = False

    @staticmethod
    def of(scope: Scope) -> "Line":
        line: Line = scope["extensions"][_EXTENSION]["line"]
        return line

    @property
    def open(self) -> bool:
        return self.conn.state is State.OPEN and not self.transport.is_closing()

    def write(self, frames: bytes) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(frames)

    async def drained(self) -> None:
        await self.writable.wait()

    def hang_up(self, code: int, reason: str) -> None:
        """Close without waiting for the reader. The app's next `receive` is a disconnect."""
        if not self.open:
            return
        self.conn.send_close(code, reason)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        self.writable.set()
        if self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()
        self.close_timer = self.loop.call_later(self.close_timeout, self.transport.abort)

    def begin_answer(self) -> None:
        """Until `end_answer`, a server that is shutting down leaves this socket open."""
        self._busy = True

    def end_answer(self) -> None:
        self._busy = False
        if self._leaving and self.open:
            self.shutdown()

    # Called by uvicorn and asyncio.

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][_EXTENSION] = {"line": self}
            self.transport.set_write_buffer_limits(UNSENT)

    def handle_ping(self) -> None:
        if self.stalled and self.open:
            # Pongs for a peer that never reads would pile up without end.
            self.conn.data_to_send()
        else:
            super().handle_ping()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.stalled = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self.stalled = False
        if self.recovered:
            # Not at once: a transport must not be written to in the middle of its own flush.
            asyncio.get_running_loop().call_soon(self.recovered)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # A plain close waits for the buffer to drain, which for a stalled reader is never.
        self.transport.abort()

    def shutdown(self) -> None:
        if self._busy and not self.stalled:
            self._leaving = True
            return
        if not self.transport.is_closing():
            super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()
