"""Other tools' files, as our creatures, decks and maps. docs/imports.md lists them."""

from .bundles import pictures_of, write_file
from .files import read_file

__all__ = ["pictures_of", "read_file", "write_file"]
