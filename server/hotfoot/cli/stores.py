"""The options that say where tables are kept."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from hotfoot.store import Store, Unavailable
from hotfoot.store.redis import RedisStore
from hotfoot.store.sqlite import SqliteStore

from .failure import fail

DataOption = Annotated[
    Path | None,
    typer.Option(envvar="HOTFOOT_DATA", metavar="DIR", help="The folder that tables are kept in."),
]
RedisOption = Annotated[
    str | None,
    typer.Option(envvar="HOTFOOT_REDIS", metavar="URL", help="Tables are kept in Redis instead."),
]


def data_folder(data: Path | None) -> Path:
    return (data or user_data_path("hotfoot", appauthor=False)).expanduser()


async def open_store(redis: str | None, folder: Path, *, create: bool = True) -> Store:
    try:
        if redis:
            return await RedisStore.open(redis)
        return SqliteStore.open(folder / "hotfoot.db", create=create)
    except Unavailable as error:
        if redis:
            fail(
                f"Cannot use the Redis given by --redis or HOTFOOT_REDIS. {error}\nCheck that it"
                " is running, or leave that option out to keep tables in a file on this computer."
            )
        fail(f"{error}\nPick another folder with --data.")
