"""Tables as opaque bytes: a log of commits for each chase, a snapshot, receipts and documents."""

from .base import Copy, Filing, Full, Head, Reading, Store, Unavailable, Write

__all__ = ["Copy", "Filing", "Full", "Head", "Reading", "Store", "Unavailable", "Write"]
