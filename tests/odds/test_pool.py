"""The pool, with real processes."""

import asyncio
import os
import subprocess
import sys
from functools import partial

import pytest

from hotfoot.live import pool as pools
from hotfoot.live.pool import Pool, Shed


@pytest.fixture
async def pool(monkeypatch):
    monkeypatch.setattr(pools, "NICENESS", 0)
    made = Pool(1, "Busy.")
    yield made
    await made.close()


async def test_an_askers_newest_job_takes_its_place_and_the_queue_is_bounded(pool, monkeypatch):
    monkeypatch.setattr(pools, "MOST_WAITING", 2)
    jobs = [pool.run(asker, partial(str, n)) for n, asker in enumerate("abac")]
    assert [str(outcome) for outcome in await asyncio.gather(*jobs, return_exceptions=True)] == [
        "A newer request has taken the place of this one.",
        "1",
        "2",
        "Busy.",
    ]


async def test_a_process_outlives_a_bug_and_one_that_dies_is_replaced(pool):
    first = await pool.run("a", os.getpid)
    with pytest.raises(RuntimeError, match="ValueError"):
        await pool.run("a", partial(int, "x"))
    assert await pool.run("a", os.getpid) == first != os.getpid()
    with pytest.raises(Shed):
        await pool.run("a", partial(os._exit, 1))
    assert await pool.run("a", os.getpid) != first


async def test_an_idle_process_is_ended(pool, monkeypatch):
    monkeypatch.setattr(pools, "IDLE", 0)
    first = await pool.run("a", os.getpid)
    assert await pool.run("a", os.getpid) != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


def test_a_process_ends_quietly_when_its_server_has_gone():
    command = [sys.executable, "-m", "hotfoot.live.worker", "0"]
    ended = subprocess.run(command, input=b"", capture_output=True, timeout=30, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")
