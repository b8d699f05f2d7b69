"""A harbour town from above, drawn here so that tests and pictures need nobody else's map."""

import random
from itertools import pairwise

WIDE, TALL = 2000, 1250
FEET_ACROSS = 500
# The streets are laid along these, so a route that follows one never crosses a roof.
HIGH_STREET = [
    (130, 760),
    (480, 760),
    (640, 500),
    (1040, 500),
    (1230, 740),
    (1580, 740),
    (1860, 470),
]
QUAYSIDE = [(130, 760), (480, 760), (700, 960), (1120, 960), (1230, 740), (1580, 740), (1880, 930)]
ALLEYS = [
    [(640, 500), (520, 0)],
    [(1040, 500), (1240, 240), (1240, 0)],
    [(1580, 740), (1540, 240), (1240, 240)],
]
SQUARE = (1230, 740, 120)
SHORE = 1040
ROOFS = ["#8a4636", "#9c5a3a", "#6f3d36", "#4f5866", "#7d5b3c", "#5c4a52"]


def _from_street(x, y):
    def from_leg(start, end):
        a, b, here = complex(*start), complex(*end), complex(x, y)
        along = max(0, min(1, ((here - a) / (b - a)).real))
        return abs(here - a - along * (b - a))

    streets = [HIGH_STREET, QUAYSIDE, *ALLEYS]
    legs = [from_leg(*leg) for street in streets for leg in pairwise(street)]
    return min(*legs, abs(complex(x - SQUARE[0], y - SQUARE[1])) - SQUARE[2] + 40)


def _house(x, y, dice):
    w, h = dice.randint(36, 43), dice.randint(26, 36)
    return (
        f'<g transform="translate({x} {y}) rotate({dice.choice([0, 90]) + dice.uniform(-5, 5)})">'
        f'<rect x="{-w}" y="{-h}" width="{2 * w}" height="{2 * h}" fill="{dice.choice(ROOFS)}"'
        ' stroke="#1c1412" stroke-width="2.5"/>'
        f'<rect x="{-w}" y="{-h}" width="{2 * w}" height="{2 * h}" fill="url(#tiles)"/>'
        f'<path d="M{-w} {h}L{-w + 20} 0H{w - 20}L{w} {h}z" opacity=".32"/>'
        f'<path d="M{-w} {-h}L{-w + 20} 0L{-w} {h}M{w} {-h}L{w - 20} 0L{w} {h}'
        f'M{-w + 20} 0H{w - 20}"'
        ' fill="none" stroke="#1c1412" stroke-width="2"/>'
        f'<rect x="{dice.randint(-18, 10)}" y="{-h + 7}" width="9" height="9" fill="#2a211f"'
        ' stroke="#a39486" stroke-width="2"/></g>'
    )


def _tree(x, y, dice):
    return "".join(
        f'<circle cx="{x + dice.uniform(-r, r)}" cy="{y + dice.uniform(-r, r)}"'
        f' r="{r}" fill="{green}"/>'
        for r, green in [(17, "#24402a")] * 7 + [(11, "#35582f")] * 6 + [(7, "#4c7239")] * 4
    )


def _svg():
    dice = random.Random(4)
    streets = "".join(
        f'<polyline points="{" ".join(f"{x},{y}" for x, y in street)}" stroke-width="{width}"/>'
        for street, width in [(HIGH_STREET, 92), (QUAYSIDE, 84), *((way, 56) for way in ALLEYS)]
    )
    plots = [
        (x + dice.randint(-4, 4), y) for x in range(20, WIDE, 88) for y in range(20, SHORE - 30, 84)
    ]
    built = "".join(
        (_house if room > 76 and dice.random() < 0.88 else _tree)(x, y, dice)
        for x, y in plots
        if (room := _from_street(x, y)) > 62
    )
    piers = "".join(
        f'<path d="M{x} {SHORE}v150" stroke="#6b4d30" stroke-width="40" stroke-dasharray="9 2"/>'
        f'<path d="M{x + 62} {SHORE + 24}q44 50 14 132h-28q-30-82 14-132z" fill="#5a3b24"'
        ' stroke="#21150e" stroke-width="4"/>'
        for x in range(330, WIDE, 370)
    )
    lamps = "".join(
        f'<circle cx="{x}" cy="{y - 34}" r="130" fill="url(#lamp)"/>'
        for x, y in {*HIGH_STREET, *QUAYSIDE}
    )
    x, y, radius = SQUARE
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDE} {TALL}">
      <pattern id="cobbles" width="18" height="14" patternUnits="userSpaceOnUse">
        <path d="M0 0h18v14H0z" fill="#6d6254"/>
        <path d="M0 0h18M0 7h18M4 0v7M13 0v7M0 7v7M9 7v7" stroke="#52483e"/></pattern>
      <pattern id="tiles" width="6" height="6" patternUnits="userSpaceOnUse">
        <path d="M0 0q3 7 6 0" fill="none" stroke="#0004"/></pattern>
      <pattern id="waves" width="70" height="34" patternUnits="userSpaceOnUse">
        <path d="M0 0h70v34H0z" fill="#1b3f52"/>
        <path d="M4 8q10 7 20 0M38 25q10 7 20 0" fill="none" stroke="#3f7186"/></pattern>
      <radialGradient id="lamp"><stop stop-color="#ffb552" stop-opacity=".5"/>
        <stop offset="1" stop-color="#ffb552" stop-opacity="0"/></radialGradient>
      <path d="M0 0H{WIDE}V{TALL}H0z" fill="#36382a"/>
      <g fill="none" stroke="url(#cobbles)" stroke-linecap="round" stroke-linejoin="round">
        {streets}<path d="M0 {SHORE - 20}H{WIDE}" stroke-width="50"/></g>
      <circle cx="{x}" cy="{y}" r="{radius}" fill="url(#cobbles)"/>
      <circle cx="{x + 34}" cy="{y - 62}" r="26" fill="#37708a" stroke="#a39486" stroke-width="8"/>
      <path d="M0 {SHORE}H{WIDE}V{TALL}H0z" fill="url(#waves)" stroke="#27211d" stroke-width="6"/>
      {lamps}<g filter="drop-shadow(7px 9px 4px #000a)">{piers}{built}</g></svg>"""


def add_town(table, page, width=WIDE):
    """Paint the town `width` pixels wide on a spare page, upload it, and return it as a map."""
    scale = width / WIDE
    height = round(TALL * scale)
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(f'<body style="margin: 0">{_svg()}')
    picture = page.screenshot(type="jpeg", quality=88)
    page.close()
    return {
        "image": table.request("POST", "/images", content=picture).json()["id"],
        "width": width,
        "height": height,
        "pixels_per_foot": width / FEET_ACROSS,
        "routes": [
            {"points": [(x * scale, y * scale) for x, y in street]}
            for street in (HIGH_STREET, QUAYSIDE)
        ],
    }
