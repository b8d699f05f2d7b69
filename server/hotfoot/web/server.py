"""Runs the application on uvicorn."""

import signal
import socket

import uvicorn
from starlette.types import ASGIApp

from .limits import FRAME_CUTOFF
from .line import Doorstep, Line

BACKLOG = 8192
_DRAIN_SECONDS = 10
# A socket is pinged this often, and has as long to answer.
PING_SECONDS = 20


def make_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        http=Doorstep,
        ws=Line,
        ws_max_size=FRAME_CUTOFF,
        ws_per_message_deflate=False,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        backlog=BACKLOG,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
        lifespan="on",
        log_config=None,
        log_level="warning",
        # An image's address is its key, so no path is logged.
        access_log=False,
        server_header=False,
        proxy_headers=False,
    )
    return uvicorn.Server(config)


async def run(app: ASGIApp, listener: socket.socket) -> None:
    """Serve until Ctrl+C or SIGTERM, answer the intents in hand, and return."""
    server = make_server(app)
    # Having drained, uvicorn raises the signal again, which would otherwise skip our own closing.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    await server.serve([listener])
