"""Two chases that differ only in a secret tell players and spectators the same, ids aside."""

import json
import random
import re

import msgspec
import pytest

from hotfoot import table as tables
from hotfoot.rules.engine import RULESETS
from hotfoot.table import Actor
from hotfoot_protocol.frames import Refusal
from tests.support.game import GM, Game, refused
from tests.support.mischief import legal_answer, random_scenario, random_sheet

ID = re.compile(r"i\d{7}")
SEEDS = 6
PUBLIC = ("player", "spectator")


def round_limit(rng, scenario):
    return scenario | {"rounds": 40}, scenario | {"rounds": "10d6+40"}


def notes(rng, scenario):
    noted = [sheet | {"notes": "A doppelganger"} for sheet in scenario["quarry"]]
    return scenario, scenario | {"notes": "The bridge is out", "quarry": noted}


def hidden_creature(rng, scenario):
    side = rng.choice(["quarry", "pursuers"])
    lurker = random_sheet(rng, scenario[side][0]["name"])
    lurker |= {"control": "gm", "hidden": True, "head_start": rng.randint(-20, 20)}
    return scenario, scenario | {side: [lurker, *scenario[side]]}


def numbers_on_a_sheet(rng, scenario):
    """Those that no total in this chase depends on: a total is public."""
    ogre = {"name": "Ogre", "hp": 5000, "ac": 40, "abilities": {"int": 3}, "passive_perception": 1}
    other = ogre | {"hp": 7000, "ac": 50, "passive_perception": 2, "speeds": {"swim": 40}}
    return tuple(scenario | {"quarry": [*scenario["quarry"], one]} for one in (ogre, other))


class Steady:
    """Every die of a commit falls alike, so that a secret roll does not shift the public ones."""

    value = 0.5

    def random(self):
        return self.value


class Twin:
    def __init__(self, scenario):
        self.game = Game(start=False, gm_dice=False, **scenario)
        self.game.dice = Steady()
        self.aliases = {}

    def told(self, refusal=None):
        game = self.game
        public = [(game.view(role), tables.tell(game.table, game.commit, role)) for role in PUBLIC]
        text = msgspec.json.encode([public, refusal]).decode()
        return ID.sub(lambda id: self.aliases.setdefault(id[0], f"#{len(self.aliases)}#"), text)

    def send(self, by, aliased, luck):
        ids = {alias: id for id, alias in self.aliases.items()}
        self.game.dice.value = luck
        try:
            self.game.send(by=by, **json.loads(re.sub(r"#\d+#", lambda a: ids[a[0]], aliased)))
        except Refusal as refusal:
            return self.told((refusal.code, refusal.message))
        return self.told()

    def sides_in_sight(self):
        """Once only the hidden are left on a side, the chase going on shows that they are there."""
        view = self.game.view("player")
        return view.status != "ended" and not any(
            group.unseen or group.over for group in view.groups.values()
        )


@pytest.mark.parametrize("secret", [round_limit, notes, hidden_creature, numbers_on_a_sheet])
@pytest.mark.parametrize("rules", RULESETS)
def test_a_secret_changes_nothing_that_the_public_is_told(rules, secret):
    compared = 0
    for seed in range(SEEDS):
        rng = random.Random(seed)
        scenario = random_scenario(rng, rules)
        for side in ("quarry", "pursuers"):
            scenario[side] = [sheet | {"hidden": False} for sheet in scenario[side]]
        one, other = map(Twin, secret(rng, scenario))
        assert one.told() == other.told()
        by, intent = GM, {"type": "start"}
        for _ in range(40):
            aliased = ID.sub(lambda id, one=one: one.aliases[id[0]], json.dumps(intent))
            luck = rng.random()
            told = one.send(by, aliased, luck), other.send(by, aliased, luck)
            if not (one.sides_in_sight() and other.sides_in_sight()):
                break
            assert told[0] == told[1], seed
            compared += 1
            view = one.game.view()
            by = GM if rng.random() < 0.9 else Actor("player", "no seat")
            intent = legal_answer(rng, view) if view.prompts else {"type": "start"}
            intent = {"type": "undo"} if rng.random() < 0.05 else intent
    assert compared > 10 * SEEDS


def public_bytes(game):
    views = [game.view(role) for role in PUBLIC]
    told = [e for c in game.commits for role in PUBLIC for e in tables.tell(game.table, c, role)]
    return msgspec.json.encode([views, told]).decode()


def test_a_quarry_that_is_all_hidden_is_chased_without_being_named():
    game = Game({"name": "Xanathar", "hidden": True, "notes": "Xylophone"}, events="city")
    assert not game.view("player").prompts
    game.choose("Xanathar", "dash")
    game.hold_back("Wren")
    game.contest(Xanathar=20, Wren=1)
    game.send("end")
    told = public_bytes(game)
    assert "Someone unseen Dashes 15 ft: gap 30 → 45 ft" in told
    assert not [word for word in ("Xanathar", "Xylophone", game.id("Xanathar")) if word in told]


def test_a_hidden_creature_is_refused_like_one_that_does_not_exist():
    game = Game(["Spy", {"name": "Lurker", "hidden": True}], {"name": "Wren", "control": "player"})
    seat = game.seat("Wren")
    for id in (game.id("Lurker"), "nobody"):
        for intent in ({"type": "claim"}, {"type": "act", "option": "stop"}, {"type": "release"}):
            with refused("illegal", "There is no such creature in this chase."):
                game.send(by=seat, creature=id, **intent)


def test_the_next_event_and_the_tokens_are_the_gms_alone():
    game = Game(events="city", pursuers={"name": "Wren", "control": "player"})
    game.seat("Wren")
    before = public_bytes(game)
    game.send("redraw", card=3)
    assert public_bytes(game) == before
    assert "token-" not in before
    assert not [title for title in game.view().gm.deck.cards if title in before]


def test_a_roll_from_a_sheet_that_is_not_a_players_shows_its_total_alone_until_it_is_shown():
    game = Game({"name": "Spy", "abilities": {"dex": 16}})
    for shown, total in ((False, "12"), (True, "12 (9 + 3 Dex)")):
        game.edit("Spy", show_sheet=shown)
        game.hold_back("Spy", "Wren")
        game.roll("Spy", 9)
        (entry,) = tables.tell(game.table, game.commit, "player")
        assert (entry.text.split(": ")[1], bool(entry.roll.faces)) == (total, shown)
        game.roll("Wren", 12)


@pytest.mark.parametrize("rules", ["gap", "classic"])
def test_a_chase_among_the_hidden_alone_is_told_to_nobody(rules):
    lurker, stalker = ({"name": name, "hidden": True} for name in ("Lurker", "Stalker"))
    game = Game(["Spy", "Thief", lurker], ["Wren", stalker], rules=rules, cover="ask")
    if rules == "gap":
        game.lead("Spy")
    before, told = public_bytes(game), game.log("player")
    hidden = [game.id("Lurker"), game.id("Stalker")]
    game.send("regroup", creatures=hidden)
    game.choose("Lurker", "dash")
    game.hold_back("Stalker")
    if rules == "gap":
        game.contest(Lurker=20, Stalker=1)
    game.choose("Lurker", "no")
    assert public_bytes(game) == before
    game.send("regroup", creatures=hidden, into=game.group_id("Spy"))
    game.send("regroup", creatures=hidden)
    game.send("merge", group=game.group_id("Lurker"), into=game.group_id("Spy"))
    assert game.log("player") == told
