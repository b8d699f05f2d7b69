"""JSON Merge Patch (RFC 7386), for documents that hold no nulls."""

from typing import Any

Document = dict[str, Any]


def diff(old: Document, new: Document) -> Document:
    """The patch that turns `old` into `new`."""
    patch: Document = dict.fromkeys(key for key in old if key not in new)
    for key, value in new.items():
        was = old.get(key)
        if was != value:
            patch[key] = diff(was, value) if type(was) is type(value) is dict else value
    return patch


def apply(document: Document, patch: Document) -> Document:
    """A patched copy, which shares whatever did not change."""
    result = dict(document)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        elif type(value) is dict:
            was = result.get(key)
            result[key] = apply(was if type(was) is dict else {}, value)
        else:
            result[key] = value
    return result
