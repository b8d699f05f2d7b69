"""Starlette routes, sockets, fan-out and limits."""
