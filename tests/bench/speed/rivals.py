"""The peers: their processes, and a party that speaks to each."""

import asyncio
import json
import socket
import sys
from pathlib import Path

from msgspec import msgpack
from msgspec.json import decode, encode

from tests.support.processes import Process

from .party import Party, intent_id
from .wire import BINARY, Wire

PEERS = Path(__file__).parent / "peers"
_ENGINE = "/socket.io/?EIO=4&transport=websocket"


def _intent():
    return {"id": intent_id(), "intent": {"type": "choose", "prompt": "8letters", "option": "dash"}}


class Peer(Process):
    """`settings` tell it what Hotfoot's commits and frames were like."""

    def __init__(self, folder, script, settings):
        super().__init__(folder)
        self._script = PEERS / script
        (folder / "settings.json").write_text(json.dumps(settings | {"port": self.port}))

    def command(self):
        program = sys.executable if self._script.suffix == ".py" else "node"
        return [program, self._script, self.folder / "settings.json"]

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def _hear_engine(wire, told, prefixes):
    def hear(payload):
        if payload.startswith(prefixes):
            told()
        elif payload == b"2":
            wire.send(b"3")

    wire.hear = hear


class SocketIo(Party):
    async def connect(self, role):
        wire = await Wire.open(self.server.port, _ENGINE)
        await wire.expect(b"0")
        wire.send(b"40" + encode({"table": self.id, "role": role}))
        await wire.expect(b"40")
        return wire

    def listen(self, wire, told):
        _hear_engine(wire, told, (b"42", b"43"))

    def send(self):
        self.wires[1].send(b"421" + encode(["intent", _intent()]))


class Boardgame(Party):
    acks = 0
    _state = 0

    async def connect(self, role):
        wire = await Wire.open(self.server.port, _ENGINE)
        await wire.expect(b"0")
        wire.send(b"40/chase,")
        await wire.expect(b"40")
        player = None if role == "spectator" else str(len(self.wires))
        wire.send(b"42/chase," + encode(["sync", self.id, player, None, 5]))
        await wire.expect(b'42/chase,["sync"')
        return wire

    def listen(self, wire, told):
        _hear_engine(wire, told, b'42/chase,["update"')

    def send(self):
        move = {"type": "MAKE_MOVE", "payload": {"type": "dash", "args": [], "playerID": "0"}}
        self.wires[0].send(b"42/chase," + encode(["update", move, self._state, self.id, "0"]))
        self._state += 1


class Colyseus(Party):
    _JOIN, _DATA = b"\x0a", b"\x0d"

    async def connect(self, role):
        seat = await self._reserve()
        room = seat["room"]
        path = f"/{room['processId']}/{room['roomId']}?sessionId={seat['sessionId']}"
        wire = await Wire.open(self.server.port, path)
        await wire.expect(self._JOIN)
        wire.send(self._JOIN, BINARY)
        return wire

    async def _reserve(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        body = encode({"table": self.id})
        request = "POST /matchmake/joinOrCreate/table HTTP/1.0\r\nContent-Length: {}\r\n\r\n"
        writer.write(request.format(len(body)).encode() + body)
        answer = await reader.readuntil(b"\r\n\r\n") and await reader.read()
        writer.close()
        return decode(answer)

    def listen(self, wire, told):
        wire.hear = lambda payload: payload.startswith(self._DATA) and told()

    def send(self):
        self.wires[1].send(
            self._DATA + b"".join(map(msgpack.encode, ("intent", _intent()))), BINARY
        )


class Bare(Party):
    acks = 0

    async def connect(self, role):
        return await Wire.open(self.server.port, "/")

    def listen(self, wire, told):
        wire.hear = lambda payload: told()

    def send(self):
        self.wires[1].send(b"now")
