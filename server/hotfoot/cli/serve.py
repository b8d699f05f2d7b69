"""`hotfoot serve`."""

import asyncio
import errno
import logging
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from hotfoot.live.host import stored_host_key
from hotfoot.store import Unavailable
from hotfoot.web.app import Settings, make_app
from hotfoot.web.lan import lan_address
from hotfoot.web.server import BACKLOG, run

from .failure import fail
from .logs import start_logging
from .stores import DataOption, RedisOption, data_folder, open_store

log = logging.getLogger(__name__)

_SHORTEST_SAFE_KEY = 22
_OPEN_FILES = 65_536


def serve(
    port: Annotated[
        int,
        typer.Option(envvar="HOTFOOT_PORT", min=0, max=65535, help="The port; 0 is any free one."),
    ] = 4747,
    data: DataOption = None,
    redis: RedisOption = None,
    lan: Annotated[
        bool,
        typer.Option("--lan", envvar="HOTFOOT_LAN", help="Let phones on this network join."),
    ] = False,
    no_browser: Annotated[
        bool,
        typer.Option("--no-browser", envvar="HOTFOOT_NO_BROWSER", help="Do not open the link."),
    ] = False,
) -> None:
    """Start the server, and open the GM's link."""
    start_logging()
    loop_factory = None
    if sys.platform != "win32":
        import resource

        import uvloop

        loop_factory = uvloop.new_event_loop
        # Every socket is an open file, and macOS allows only 256 until asked.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))

    folder = data_folder(data)
    with _listen(port, lan) as listener, asyncio.Runner(loop_factory=loop_factory) as runner:
        runner.run(_serve(listener, redis, folder, lan, browser=not no_browser))


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("" if lan else "127.0.0.1", port), backlog=BACKLOG)
    except OSError as error:
        another = f"hotfoot serve --port {4748 if port == 4747 else 4747}"
        if error.errno == errno.EADDRINUSE:
            fail(
                f"Port {port} is in use. If Hotfoot is already running in another window, use or"
                f" close that one. Otherwise pick another port: {another}"
            )
        fail(f"Cannot listen on port {port}: {error.strerror}. Pick another port: {another}")


async def _serve(
    listener: socket.socket, redis: str | None, folder: Path, lan: bool, browser: bool
) -> None:
    given_key = os.environ.get("HOTFOOT_HOST_KEY", "").strip()
    if not (given_key.isascii() and given_key.isprintable()):
        fail("HOTFOOT_HOST_KEY may hold only unaccented letters, digits and punctuation.")
    store = await open_store(redis, folder)
    try:
        host_key = given_key or await stored_host_key(store)
        for warning in await store.warnings():
            log.warning(warning)
        if len(host_key) < _SHORTEST_SAFE_KEY:
            log.warning("HOTFOOT_HOST_KEY is short enough to guess. Use 22 random characters.")

        app = make_app(store, Settings(host_key, lan))
        port = listener.getsockname()[1]
        link = f"http://127.0.0.1:{port}/#{quote(host_key, safe='')}"
        # Where the key is given, the output is probably a service's log, and must not hold it.
        shown = f"http://127.0.0.1:{port}/#YOUR_HOTFOOT_HOST_KEY" if given_key else link
        typer.echo(
            f"Hotfoot is running. Your link, for GMs only:\n\n    {shown}\n\n"
            f"{_reach(lan, port)}\nTables are kept in {'Redis' if redis else folder}.\n"
            "Leave this window open while you play. Ctrl+C stops Hotfoot; nothing is lost."
        )
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        log.info("Listening on port %d.", port)
        await run(app, listener)
        log.info("Stopped.")
    except Unavailable as error:
        fail(f"Cannot start. {error}")
    finally:
        await store.close()


def _reach(lan: bool, port: int) -> str:
    if not lan:
        return "Only this computer can connect. For phones on your Wi-Fi, add --lan."
    address = lan_address()
    if address is None:
        return "This computer is on no network. Join the Wi-Fi, then invite your players."
    return (
        f"Phones on this network can reach it at {address}:{port}; invite them from your table.\n"
        "If a firewall asks, allow Python on private networks."
    )
