"""From a file's bytes to its keys and values, within limits."""

import json
import re
import tomllib

from .typed import Mistake, shown

MEGABYTE = 1024 * 1024
MAX_SCENARIO_BYTES = 2 * MEGABYTE
MAX_DEPTH = 40
_TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."
# tomllib takes quadratic time over a key of very many parts, so those are caught before it.
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,\[])[ \t]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.){{0,200}}+"|'[^'\n]{{0,200}}+')"""
    rf"""[ \t]*+\.[ \t]*+){{{MAX_DEPTH}}}""",
    re.MULTILINE,
)


def check_size(data: bytes, limit: int, what: str) -> None:
    if len(data) > limit:
        raise Mistake(f"It is too large: {what} may be at most {limit // MEGABYTE} MB.")


def as_text(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Mistake("It is not UTF-8 text. Save it again with the encoding set to UTF-8.")
    if not text.strip():
        raise Mistake("It is empty.")
    return text


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise Mistake(f"The key {shown(key)} is given twice.")
            seen.add(key)
    return table


def _shallow(document: object) -> object:
    level = [document]
    for _ in range(MAX_DEPTH + 1):
        tables = (one.values() if isinstance(one, dict) else one for one in level)
        level = [
            child
            for children in tables
            if not isinstance(children, str) and hasattr(children, "__iter__")
            for child in children
            if isinstance(child, dict | list)
        ]
        if not level:
            return document
    raise Mistake(_TOO_DEEP)


def parse(text: str, *, toml: bool) -> object:
    if toml and _DEEP_KEY.search(text):
        raise Mistake(_TOO_DEEP)
    try:
        return _shallow(
            tomllib.loads(text) if toml else json.loads(text, object_pairs_hook=_once_each)
        )
    except RecursionError:
        raise Mistake(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        form, cause = "JSON", f"{error.msg} (at line {error.lineno}, column {error.colno})"
    except tomllib.TOMLDecodeError as error:
        form, cause = "TOML", str(error)
    except ValueError:
        raise Mistake("It holds a number that is far too long.") from None
    raise Mistake(f"It is not valid {form}: {cause}.{_hint(text, cause)}")


def _hint(text: str, cause: str) -> str:
    """Quotes the line that the parser stopped at, with the likely reason."""
    at = re.search(r"at line (\d+), column (\d+)", cause)
    if not at:
        return ""
    line = text.split("\n")[int(at[1]) - 1]
    near = line[max(0, int(at[2]) - 30) :][:60].strip()
    if re.search("[“”‘’]", near):
        advice = ' Use straight quotes ("), not curly ones.'
    elif re.search(r"=\s*(?:[^\s\"'\[{+\d-]|[+-]?\d+ ?[a-z'])", near):
        advice = ' Anything but a plain number, true or false needs quotes, like "30 ft".'
    else:
        advice = ""
    return f" Look at: {near}{'.' if advice else ''}{advice}" if near else ""
