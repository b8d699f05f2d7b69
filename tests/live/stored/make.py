"""`python -m tests.live.stored.make` plays a table into each store and keeps the files.

Run it once, when the stored format gets a new number. The folders of earlier formats never change.
"""

import json
import tempfile
from pathlib import Path

from hotfoot.table.commits import FORMAT
from tests.support.redis_server import RedisServer
from tests.support.scenarios import LONG_CHASE, PNG
from tests.support.server import Server

DECK = {"name": "Docks", "cards": [{"title": "Gulls", "text": "They mob {name}."}]}
LAST_INTENT = {"type": "adjust", "id": "the last", "title": "Renamed"}

HUNT = {
    "title": "The hunt",
    "rules": "classic",
    "edition": "2014",
    "gap": 60,
    "cover": "never",
    "quarry": [{"name": name, "hp": 40, "ac": 12} for name in ("Fox", "Hare", "Stoat")],
    "pursuers": [
        {"name": "Ada", "control": "player", "initiative": 20, "spells": ["Haste"]},
        {"name": "Bo", "control": "player", "mount": {"name": "Horse", "speed": 60}},
    ],
}


def facts(view):
    """What a view must say for ever. Wording may improve."""
    figures = ("name", "side", "control", "status", "exhaustion", "position")
    return {
        "status": view["status"],
        "round": view["round"],
        "title": view["title"],
        "creatures": {id: [c[key] for key in figures] for id, c in view["creatures"].items()},
        "gaps": {id: group["gap"] for id, group in view["groups"].items()},
        "prompts": [[p["kind"], p["creatures"], p["dice"]] for p in view["prompts"].values()],
    }


def hunt(gm):
    """A mount, a spell in effect, and a split."""
    gm.do("new_chase", scenario=HUNT, start=True)
    action = gm.step_to("action", gm.creature("Ada"))
    [haste] = (o for o in gm.view["prompts"][action]["options"] if "Haste" in o["label"])
    gm.do("choose", prompt=action, option=haste["id"], targets=[gm.creature("Ada")])
    gm.do("regroup", creatures=[gm.creature("Hare"), gm.creature("Bo")])
    assert len(gm.view["groups"]) == 2
    assert gm.view["creatures"][gm.creature("Ada")]["effects"]


def play(server):
    """On the shelf, a chase that has ended and many in mid-round; and one more in play."""
    table = server.make_table(LONG_CHASE)
    image = table.request("POST", "/images", content=PNG).json()["id"]
    table.request("PUT", "/library/decks/docks", json=DECK)
    table.request("PUT", "/library/scenarios/long", json=LONG_CHASE)
    seat, gm = table.seat("Ada"), table.start()
    seat.do("orders", creature=seat.creature("Ada"), roll_for_me=True)
    gm.do("configure", name="Thursdays", pace=10_000)
    gm.do("save_party", party=LONG_CHASE["pursuers"])
    gm.do("end")

    shelf = {gm.view["chase"]: facts(gm.view)}
    hunt(gm)
    ready = server.request("GET", "/api/catalog").json()["chases"].values()
    route = {"points": [[0, 0], [90.5, 20]], "closed": True}
    plan = {"image": image, "width": 99, "height": 99, "pixels_per_foot": 1, "routes": [route]}
    for scenario in [*(chase["scenario"] for chase in ready), LONG_CHASE | {"map": plan}]:
        shelf[gm.view["chase"]] = facts(gm.view)
        gm.do("new_chase", scenario=scenario, start=True)
        for _ in range(12):
            if gm.view["prompts"]:
                gm.step()
    gm.do("undo")
    gm.do("add", side="quarry", sheets=[{"name": "Lurker", "hidden": True}])
    gm.do("grant", holder="a tabletop's user", creatures=[gm.creature("Bo")])
    undone = facts(gm.view)
    return {
        "ack": gm.do(**LAST_INTENT),
        "table": {"id": table.id, "tokens": table.tokens},
        "seat": seat.token,
        "image": image,
        "views": {role: facts(table.view(role)) for role in table.tokens},
        "log": [[entry["seq"], entry["type"]] for entry in table.join().log],
        "undone": undone,
        "shelf": shelf,
    }


def main():
    kept = Path(__file__).with_name(f"format-{FORMAT}")
    kept.mkdir()
    with tempfile.TemporaryDirectory() as scratch, RedisServer(Path(scratch, "redis")) as redis:
        for store, url in {"sqlite": None, "redis": redis.url}.items():
            with Server(Path(scratch, f"on-{store}"), url, seed=1) as server:
                (kept / f"{store}.json").write_text(json.dumps(play(server)) + "\n")
                server.stop()
        (kept / "hotfoot.db").write_bytes(Path(scratch, "on-sqlite/hotfoot.db").read_bytes())
        (kept / "dump.rdb").write_bytes(redis.save())


if __name__ == "__main__":
    main()
