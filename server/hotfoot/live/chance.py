"""The clock and the randomness that the pure layers are lent."""

import base64
import secrets
import time

from hotfoot.rules.dice import Dice
from hotfoot.table import Context


def now() -> int:
    return time.time_ns() // 1_000_000


def new_id(length: int = 8) -> str:
    """Random letters and digits."""
    while True:
        text = base64.b64encode(secrets.token_bytes(length))[:length]
        if text.isalnum():
            return text.decode()


def new_token() -> str:
    """144 random bits."""
    return secrets.token_urlsafe(18)


def context(dice: Dice) -> Context:
    return Context(now=now(), dice=dice, new_id=new_id, new_token=new_token)
