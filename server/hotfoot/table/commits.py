"""The stored format: commits, and the patches that lead from one table to the next."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from hotfoot.rules.agenda import revive
from hotfoot_protocol.events import Event
from hotfoot_protocol.patch import Document, apply, diff

from .state import Actor, Table

T = TypeVar("T")

FORMAT = 1


class NewerFormat(Exception):
    """A later Hotfoot wrote this, so this one must neither read it nor write after it."""


class Commit(Struct, frozen=True, omit_defaults=True):
    format: int
    seq: int
    id: str
    parent: str
    at: int
    # None is autopilot.
    actor: Actor | None
    # JSON Merge Patches: forwards for the whole table, backwards for the current episode.
    patch: Document
    inverse: Document
    events: tuple[Event, ...]


class _Stamp(Struct):
    format: int


def between(old: Any, new: Any) -> Any:
    """The merge patch from one stored value to another.

    It is `diff` without first turning both into documents: most of a table (sheets, cards) is
    shared between the two, and is passed over at the cost of comparing two pointers.
    """
    if isinstance(new, dict) and isinstance(old, dict):
        patch = {key: None for key in old if key not in new}
        return patch | {k: between(old.get(k), v) for k, v in new.items() if old.get(k) != v}
    if not (isinstance(new, Struct) and isinstance(old, Struct)):
        return msgspec.to_builtins(new)
    if type(old) is not type(new):
        return diff(msgspec.to_builtins(old), msgspec.to_builtins(new))
    olds, news = msgspec.structs.astuple(old), msgspec.structs.astuple(new)
    return {
        name: between(was, value)
        for name, was, value in zip(new.__struct_fields__, olds, news, strict=True)
        if was is not value and was != value
    }


def patched(value: T, *patches: Document) -> T:
    document = msgspec.to_builtins(value)
    for patch in patches:
        document = apply(document, patch)
    return msgspec.convert(document, type(value), dec_hook=revive)


def advance(table: Table, commit: Commit) -> Table:
    """The table after a commit made on it elsewhere. No rule is run."""
    return patched(table, commit.patch, {"seq": commit.seq, "head": commit.id, "at": commit.at})


def load(data: bytes, kind: type[T]) -> T:
    if (format := msgspec.json.decode(data, type=_Stamp).format) > FORMAT:
        raise NewerFormat(f"It is stored in format {format}, and this Hotfoot knows {FORMAT}.")
    return msgspec.json.decode(data, type=kind, dec_hook=revive)


def load_table(data: bytes) -> Table:
    return load(data, Table)


def load_commit(data: bytes) -> Commit:
    return load(data, Commit)


dump_table = dump_commit = msgspec.json.encode
