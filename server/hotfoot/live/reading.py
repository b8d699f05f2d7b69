"""The work on single files that is done `aside`."""

from collections.abc import Mapping

import msgspec

from hotfoot.sheets import read_file, write_file
from hotfoot_protocol.decks import Deck
from hotfoot_protocol.scenario import Scenario

from .aside import pieces


def contents_of(file: list[bytes], name: str) -> list[bytes]:
    """A `Contents`, as JSON."""
    return pieces(msgspec.json.encode(read_file(b"".join(file), name)))


def file_of(item: Scenario | Deck, pictures: Mapping[str, bytes]) -> list[bytes]:
    return pieces(write_file(item, pictures))
