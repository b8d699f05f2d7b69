"""The routes under /api, which docs/protocol.md lists."""

import re
from collections.abc import Callable
from functools import cache
from hmac import compare_digest

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hotfoot.content import catalog, read_scenario
from hotfoot.live.host import Host
from hotfoot.live.library import Kind, Librarian
from hotfoot.table import Table, identify
from hotfoot_protocol.api import Uploaded
from hotfoot_protocol.decks import Deck
from hotfoot_protocol.scenario import Scenario

from .decoding import decode
from .http import bearer, read_body, reply, unauthorised
from .imports import Imports
from .insight import Insight
from .invitation import invite
from .lan import lan_address
from .limits import IMAGE, MESSAGE
from .metrics import Metrics

_SAVED: dict[Kind, msgspec.json.Decoder[Scenario | Deck]] = {
    "scenarios": msgspec.json.Decoder(Scenario),
    "decks": msgspec.json.Decoder(Deck),
}
_KEY = re.compile(r"[\w-]{1,128}", re.ASCII)
_IMAGE_TYPES = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n....IHDR", re.DOTALL),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/webp": re.compile(rb"RIFF....WEBPVP8", re.DOTALL),
}


def _image_type(data: bytes) -> str | None:
    return next((name for name, start in _IMAGE_TYPES.items() if start.match(data)), None)


@cache
def _catalog() -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(catalog()))


def _key(request: Request) -> str:
    if not _KEY.fullmatch(key := request.path_params["key"]):
        raise HTTPException(400, "An id is up to 128 letters, digits, hyphens and underscores.")
    return str(key)


def _kind(request: Request) -> Kind:
    for kind in _SAVED:
        if kind == request.path_params["kind"]:
            return kind
    raise HTTPException(404, "A library keeps scenarios and decks.")


class Api:
    def __init__(
        self, host: Host, host_key: str, lan: bool, metrics: Metrics, wake: Callable[[str], None]
    ) -> None:
        self._host = host
        self._host_key = host_key.encode()
        self._lan = lan
        self._metrics = metrics
        self._wake = wake

    def routes(self) -> list[Route]:
        table = "/api/tables/{table}"
        return [
            Route(path, endpoint, methods=[method])
            for method, path, endpoint in [
                ("GET", "/healthz", self.health),
                ("GET", "/metrics", self.metrics),
                ("GET", "/api/catalog", self.catalog),
                ("GET", "/api/tables", self.list_tables),
                ("POST", "/api/tables", self.make_table),
                ("DELETE", table, self.delete_table),
                ("GET", table + "/invitation", self.invitation),
                ("GET", table + "/library", self.library),
                ("DELETE", table + "/library/shelf/{key}", self.discard_chase),
                ("PUT", table + "/library/{kind}/{key}", self.save),
                ("DELETE", table + "/library/{kind}/{key}", self.unsave),
                ("POST", table + "/images", self.upload),
                ("GET", table + "/images/{key}", self.image),
                *Imports(self._host, self._as_host, self._as_gm).routes(),
                *Insight(self._host, self._is_host, self._as_gm).routes(),
            ]
        ]

    async def health(self, request: Request) -> Response:
        await self._host.store.ping()
        return reply({"status": "ok"})

    async def metrics(self, request: Request) -> Response:
        self._as_host(request)
        return Response(generate_latest(self._metrics.registry), media_type=CONTENT_TYPE_LATEST)

    async def catalog(self, request: Request) -> Response:
        return reply(_catalog())

    async def list_tables(self, request: Request) -> Response:
        self._as_host(request)
        return reply(await self._host.tables())

    async def make_table(self, request: Request) -> Response:
        self._as_host(request)
        data = await read_body(request, MESSAGE, "scenario")
        scenario = read_scenario(data, "scenario.json") if data.strip() else None
        return reply(await self._host.found(scenario), 201)

    async def delete_table(self, request: Request) -> Response:
        if not self._is_host(request):
            await self._as_gm(request)
        await self._host.delete(request.path_params["table"])
        self._wake(request.path_params["table"])
        return Response(status_code=204)

    async def invitation(self, request: Request) -> Response:
        table = await self._as_gm(request)
        base = request.query_params.get("base", str(request.base_url))
        # Looked up each time, since a laptop may have changed networks.
        address = await run_in_threadpool(lan_address) if self._lan else None
        return reply(invite(base, request.path_params["table"], table.tokens, address))

    async def library(self, request: Request) -> Response:
        await self._as_gm(request)
        return reply(await self._librarian(request).library())

    async def save(self, request: Request) -> Response:
        await self._as_gm(request)
        kind, key = _kind(request), _key(request)
        what = kind.removesuffix("s")
        item = decode(_SAVED[kind], await read_body(request, MESSAGE, what), what)
        await self._librarian(request).save(kind, key, item)
        return Response(status_code=204)

    async def unsave(self, request: Request) -> Response:
        await self._as_gm(request)
        await self._librarian(request).save(_kind(request), _key(request), None)
        return Response(status_code=204)

    async def discard_chase(self, request: Request) -> Response:
        await self._as_gm(request)
        await self._librarian(request).discard(_key(request))
        return Response(status_code=204)

    async def upload(self, request: Request) -> Response:
        table = await self._as_gm(request)
        data = await read_body(request, IMAGE, "image")
        if _image_type(data) is None:
            raise HTTPException(415, "That file is not a PNG, JPEG or WebP image.")
        return reply(Uploaded(await self._librarian(request).add_image(data, table.tokens.gm)), 201)

    async def image(self, request: Request) -> Response:
        data = await self._librarian(request).image(_key(request))
        if data is None:
            raise HTTPException(404, "There is no such image.")
        for_ever = {"Cache-Control": "private, max-age=31536000, immutable"}
        return Response(data, headers=for_ever, media_type=_image_type(data))

    def _librarian(self, request: Request) -> Librarian:
        return self._host.librarian(request.path_params["table"])

    def _is_host(self, request: Request) -> bool:
        return compare_digest(bearer(request).encode("latin-1"), self._host_key)

    def _as_host(self, request: Request) -> None:
        if not self._is_host(request):
            raise unauthorised("the host key, which is in the link that `hotfoot serve` prints")

    async def _as_gm(self, request: Request, table_id: str | None = None) -> Table:
        async with self._host.visit(table_id or request.path_params.get("table", "")) as room:
            table = room.scene.table
        actor = identify(table, bearer(request))
        if actor is None or actor.role != "gm":
            raise unauthorised("the GM's link to this table")
        return table
