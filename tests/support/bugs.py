"""Faults to plant in a server process, to show that they are contained or caught."""

import itertools

import msgspec

from hotfoot.live import room, scene
from hotfoot.store.redis import RedisStore


def rules_that_crash():
    """Naming the table "bad rule" crashes `decide`; "bad view" makes a state that cannot be shown."""
    decide, view = room.decide, scene.view

    def crashing_decide(table, actor, intent, *rest, **more):
        if getattr(intent, "name", None) == "bad rule":
            raise ZeroDivisionError("planted")
        return decide(table, actor, intent, *rest, **more)

    def crashing_view(table, role):
        if (seen := view(table, role)).table == "bad view":
            raise KeyError("planted")
        return seen

    room.decide, scene.view = crashing_decide, crashing_view


def forgetting_receipts():
    commit = RedisStore.commit

    def forgetful(store, table, write):
        return commit(store, table, msgspec.structs.replace(write, receipt=None))

    RedisStore.commit = forgetful


def acking_unsaved_commits():
    commit, count = RedisStore.commit, itertools.count(1)

    async def careless(store, table, write):
        if write.receipt and next(count) % 25 == 0:
            return True
        return await commit(store, table, write)

    RedisStore.commit = careless


def sending_empty_patches():
    diff, count = scene.diff, itertools.count(1)
    scene.diff = lambda old, new: {} if next(count) % 25 == 0 else diff(old, new)
