"""The least that a delivery can cost: one `send()` a socket, in a loop."""

import json
import selectors
import socket
import struct
import sys
from pathlib import Path

settings = json.loads(Path(sys.argv[1]).read_text())
size = settings["sizes"]["spectator"]
frame = struct.pack("!BBH", 0x81, 126, size) + b"x" * size
listener = socket.create_server(("127.0.0.1", settings["port"]), backlog=8192)
selector = selectors.DefaultSelector()
selector.register(listener, selectors.EVENT_READ)
sockets = {}

while True:
    for key, _ in selector.select():
        if key.fileobj is listener:
            accepted = listener.accept()[0]
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(accepted, selectors.EVENT_READ)
        elif not key.fileobj.recv(4096):
            selector.unregister(key.fileobj)
            sockets.pop(key.fileobj, None)
            key.fileobj.close()
        elif key.fileobj not in sockets:
            key.fileobj.send(b"HTTP/1.1 101 Switching Protocols\r\n\r\n")
            sockets[key.fileobj] = key.fileobj.send
        else:
            for send in sockets.values():
                send(frame)
