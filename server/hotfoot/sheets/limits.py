"""How much a file may hold. docs/imports.md states these."""

from hotfoot.content.documents import MEGABYTE

# A picture of 32 MB is 43 MB as the base64 inside a Universal VTT map.
FILE = 64 * MEGABYTE
PICTURE = 32 * MEGABYTE
TEXT = 2 * MEGABYTE
# Counted before JSON is parsed, since its memory goes by values and not by bytes.
VALUES = 2_000_000
CREATURES = 1000
