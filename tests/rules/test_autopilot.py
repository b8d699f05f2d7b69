"""A1 to A3: what autopilot does."""

import pytest

from tests.support.game import Game


def auto(name, **sheet):
    return {"name": name, "control": "auto"} | sheet


def test_a1_the_first_eligible_creature_as_listed_leads():
    game = Game([auto("Spy"), auto("Thief")])
    game.autopilot()
    assert game.waiting == ["action: Spy"]


@pytest.mark.parametrize(
    ("tactic", "free", "exhaustion", "dashes"),
    [
        ("careful", 1, 3, True),
        ("careful", 0, 1, True),
        ("careful", 0, 2, False),
        ("always", 0, 4, True),
        ("free", 1, 0, True),
        ("free", 0, 0, False),
        ("never", 3, 0, False),
    ],
)
def test_a1_it_dashes_as_its_sides_tactics_say(tactic, free, exhaustion, dashes):
    game = Game(auto("Spy", exhaustion=exhaustion), tactics={"quarry": tactic})
    game.send("adjust_group", group=game.group_id("Spy"), dashes={"quarry": free})
    game.autopilot()
    assert (game.gap > 30) == dashes


@pytest.mark.parametrize(("free", "gap"), [(2, 60), (1, 45)])
def test_a1_it_takes_a_bonus_dash_only_when_that_is_free(free, gap):
    game = Game(auto("Spy", bonus_dash=True))
    game.send("adjust_group", group=game.group_id("Spy"), dashes={"quarry": free})
    game.autopilot()
    assert game.gap == gap


@pytest.mark.parametrize(("acrobatics", "taken"), [(5, "Spy: Leap"), (-5, "Spy: Climb down")])
def test_a1_it_takes_the_approach_with_the_best_expected_ground(acrobatics, taken):
    leap = {"label": "Leap", "check": "acrobatics", "dc": 11}
    leap |= {
        "success": [{"type": "ground", "feet": 10}],
        "failure": [{"type": "ground", "feet": -10}],
    }
    card = {"title": "Alley", "approaches": [{"label": "Climb down"}, leap]}
    game = Game(
        auto("Spy", skills={"acrobatics": acrobatics}), events={"name": "T", "cards": [card]}
    )
    game.hold_back("Spy", "Wren")
    game.contest(Spy=20, Wren=1)
    game.autopilot()
    assert taken in game.log()


def test_a1_it_tries_stealth_whenever_it_has_cover():
    game = Game(auto("Spy"), cover="always")
    game.quiet_round()
    game.dice.will_show(20)
    game.autopilot()
    assert game["Spy"].status == "escaped"


def test_a1_it_leaves_those_who_cannot_run():
    game = Game([auto("Spy"), auto("Thief", speed=0)])
    game.autopilot()
    assert game.fate("Thief") == ("caught", "left behind")


@pytest.mark.parametrize("rules", ["footrace", "classic"])
def test_a2_a_quarry_dashes_and_a_pursuer_catches_the_nearest_when_a_move_reaches(rules):
    game = Game([auto("Spy", speed=10), auto("Thief")], auto("Wren", speed=50), rules=rules)
    for _ in range(3):
        game.autopilot()
    assert (game["Spy"].status, game["Thief"].position, game["Wren"].position) == ("caught", 90, 45)


def test_a2_a_pursuer_otherwise_dashes_and_calls_every_contest():
    game = Game(pursuers=auto("Wren"), rules="footrace")
    game.choose("Spy", "dash")
    game.autopilot()
    game.autopilot()
    assert (game["Wren"].position, game.waiting) == (60, ["roll: Wren", "roll: Spy"])


@pytest.mark.parametrize(("attack", "next_up"), [({}, "roll"), ({"range": 80}, "action")])
def test_a2_it_takes_an_opportunity_attack_if_it_has_a_melee_attack(attack, next_up):
    game = Game(pursuers=auto("Wren", attacks=[{"name": "Arms"} | attack]), rules="footrace", gap=5)
    game.choose("Spy", "dash")
    game.autopilot()
    assert game.waiting == [f"{next_up}: Wren"]


@pytest.mark.parametrize(("rules", "position"), [("footrace", 120), ("classic", 90)])
def test_a2_it_adds_a_bonus_dash_where_that_costs_nothing(rules, position):
    game = Game(auto("Spy", bonus_dash=True), rules=rules)
    game.autopilot()
    assert game["Spy"].position == position


def test_a3_it_never_casts_splits_or_stops():
    mage = {"spells": ["Dimension Door", "Hold Person"]}
    game = Game([auto("Spy", **mage), auto("Thief")], auto("Wren", **mage))
    while game.table.due is not None:
        game.autopilot()
    assert game.view().status == "ended"
    assert not [line for line in game.log() if any(w in line for w in ("casts", "splits", "stop"))]
