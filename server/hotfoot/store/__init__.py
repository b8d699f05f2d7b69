"""Tables as opaque bytes: a log of commits for each chase, a snapshot, receipts and documents."""

from .base import Filing, Full, Head, Reading, Store, Unavailable, Write

__all__ = ["Filing", "Full", "Head", "Reading", "Store", "Unavailable", "Write"]
