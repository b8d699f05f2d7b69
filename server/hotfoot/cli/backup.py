"""`hotfoot backup` and `hotfoot restore`. A backup is a SQLite store, whichever it came from."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from hotfoot.live.host import stored_host_key
from hotfoot.store import Store, Unavailable
from hotfoot.store.sqlite import SqliteStore

from .failure import fail
from .stores import DataOption, RedisOption, data_folder, open_store


def backup(
    file: Annotated[Path, typer.Argument(help="A new file to write.")],
    data: DataOption = None,
    redis: RedisOption = None,
) -> None:
    """Copy every table to one file. The server may be running."""
    if file.exists():
        fail(f"{file} already exists. Give a new name.")
    try:
        # Written aside, so that half a backup is never taken for a whole one.
        with TemporaryDirectory(dir=file.parent, prefix=".hotfoot-") as aside:
            draft = Path(aside, file.name)
            copied = asyncio.run(_backup(draft, data_folder(data), redis))
            draft.rename(file)
    except OSError as error:
        fail(f"Cannot write {file}: {error.strerror}.")
    except Unavailable as error:
        fail(f"Cannot back up. {error}")
    typer.echo(f"Saved {_tables(copied)} to {file}. It holds every link, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `hotfoot backup` wrote.")],
    data: DataOption = None,
    redis: RedisOption = None,
) -> None:
    """Bring back the tables in a backup. Those that still exist are left as they are."""
    try:
        copied, kept = asyncio.run(_restore(file, data_folder(data), redis))
    except Unavailable as error:
        fail(f"Cannot restore. {error}")
    typer.echo(f"Restored {_tables(copied)}.")
    if kept:
        typer.echo(f"Skipped {_tables(kept)} already here. To go back, delete a table first.")


async def _backup(file: Path, folder: Path, redis: str | None) -> int:
    async with AsyncExitStack() as stack:
        source = await open_store(redis, folder, create=False)
        stack.push_async_callback(source.close)
        target = SqliteStore.open(file)
        stack.push_async_callback(target.close)
        return (await _copy(source, target))[0]


async def _restore(file: Path, folder: Path, redis: str | None) -> tuple[int, int]:
    async with AsyncExitStack() as stack:
        source = SqliteStore.open(file, create=False)
        stack.push_async_callback(source.close)
        target = await open_store(redis, folder)
        stack.push_async_callback(target.close)
        return await _copy(source, target)


async def _copy(source: Store, target: Store) -> tuple[int, int]:
    """Returns how many tables it copied, and how many the target had already."""
    await stored_host_key(target, await stored_host_key(source))
    pasted = [
        await target.paste(table, copy)
        for table in await source.tables()
        if (copy := await source.copy(table))
    ]
    return pasted.count(True), pasted.count(False)


def _tables(count: int) -> str:
    return f"{count} table{'' if count == 1 else 's'}"
