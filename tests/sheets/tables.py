"""A whole table's file, made with no server."""

import itertools
import random

from hotfoot.live.ledger import head_of
from hotfoot.live.transfer import pack
from hotfoot.store import Copy
from hotfoot.table import Context, dump_commit, dump_table, found


def context(seed=1):
    ids = itertools.count()
    return Context(0, random.Random(seed), lambda: f"id{next(ids)}", lambda: f"secret-{next(ids)}!")


def table_file(scenario=None):
    change = found(scenario, context())
    table = change.table
    logs = {table.chase_id: {0: dump_commit(change.commit)}}
    return b"".join(pack(Copy(head_of(table), dump_table(table), logs, {}, {})))
