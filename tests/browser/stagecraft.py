"""Chases to look at, and ways to read what the overlay has drawn."""

import itertools
import re
import struct
import zlib


def runners(*names, **sheet):
    return [{"name": name, **sheet} for name in names]


def chase(**changes):
    """Two players' characters, so that nothing is rolled until a test gives the faces."""
    usual = {"title": "Stop, thief", "gap": 60, "rounds": 50, "events": "none", "cover": "never"}
    sides = {
        "quarry": runners("Magpie", control="player"),
        "pursuers": runners("Wren", control="player"),
    }
    return usual | sides | changes


def roll(gm, name, *faces):
    gm.do("roll", prompt=gm.step_to("roll", gm.creature(name)), faces=faces)


def set_gap(gm, feet, lane=0):
    gm.do("adjust_group", group=gm.view["lanes"][lane], gap=feet)


def split_off(gm, *names):
    gm.do("regroup", creatures=[gm.creature(name) for name in names])


def token(page, name):
    return page.get_by_role("img", name=re.compile(f"^{re.escape(name)}, "))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_clock(page, url):
    """Open a page whose timers and frames run only when `page.clock.run_for` says so."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(url)
    return page


def assert_legible(page, count, least=24):
    """There are `count` tokens, all in frame, none under `least` pixels, and none over another."""
    frame, boxes = page.evaluate(
        """() => {
          const box = (element) => element.getBoundingClientRect().toJSON();
          const tokens = [...document.querySelectorAll('.ov-token')];
          return [box(document.querySelector('.ov-field')), tokens.map(box)];
        }"""
    )
    assert len(boxes) == count
    for box in boxes:
        assert box["width"] >= least
        assert frame["left"] <= box["left"] <= box["right"] <= frame["right"]
        assert frame["top"] <= box["top"] <= box["bottom"] <= frame["bottom"]
    for one, other in itertools.combinations(boxes, 2):
        assert abs(complex(one["x"] - other["x"], one["y"] - other["y"])) >= one["width"]


def png(width, height):
    """A plain grey picture."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress((b"\0" + b"\x90" * width) * height))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")
