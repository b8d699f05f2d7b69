"""C1 to C6, C11 to C14: sides, rolls, exhaustion, speed, stopping, joining and the ending."""

import pytest

from tests.support.game import Game, refused


def test_c1_a_chase_needs_a_quarry_and_a_pursuer():
    game = Game(start=False)
    game.send("remove", creature=game.id("Spy"))
    with refused("illegal", "at least one quarry and one pursuer"):
        game.send("start")


def test_c1_no_rule_depends_on_which_side_the_players_are():
    logs = []
    for spy, wren in (("player", "gm"), ("gm", "player"), ("player", "player")):
        game = Game({"name": "Spy", "control": spy}, {"name": "Wren", "control": wren})
        game.choose("Spy", "dash")
        game.choose("Wren", "dash")
        game.contest(Spy=4, Wren=15)
        logs.append(game.log())
    assert logs[0] == logs[1] == logs[2]


def test_c2_half_of_speed_25_is_12():
    game = Game(pursuers={"name": "Brom", "speed": 25})
    game.hold_back("Spy")
    game.choose("Brom", "dash")
    assert game.gap == 18


@pytest.mark.parametrize(("face", "exhaustion"), [(7, 1), (8, 0)])
def test_c3_a_roll_succeeds_when_it_reaches_the_dc(face, exhaustion):
    game = Game({"name": "Spy", "saves": {"con": 2}})
    game.send("adjust_group", group=game.group_id("Spy"), dashes={"quarry": 0})
    game.choose("Spy", "dash")
    game.roll("Spy", face)
    assert game["Spy"].exhaustion == exhaustion


@pytest.mark.parametrize(("bonus", "face", "exhaustion"), [(9, 1, 0), (-11, 20, 1)])
def test_c3_a_natural_1_or_20_means_nothing_to_a_save(bonus, face, exhaustion):
    game = Game({"name": "Spy", "saves": {"con": bonus}})
    game.send("adjust_group", group=game.group_id("Spy"), dashes={"quarry": 0})
    game.choose("Spy", "dash")
    game.roll("Spy", face)
    assert game["Spy"].exhaustion == exhaustion


def test_c3_two_advantages_and_one_disadvantage_cancel():
    game = Game(quarry_edge="advantage")
    game.apply("Spy", {"type": "edge", "on": "contest", "edge": "advantage"})
    game.hold_back("Spy", "Wren")
    assert game.prompt("Spy").dice == (20, 20)
    game.apply("Spy", {"type": "edge", "on": "checks", "edge": "disadvantage"})
    assert game.prompt("Spy").dice == (20,)


@pytest.mark.parametrize(("edge", "total"), [("advantage", 15), ("disadvantage", 7)])
def test_c3_an_edge_keeps_one_of_two_dice(edge, total):
    game = Game(quarry_edge=edge)
    game.hold_back("Spy", "Wren")
    game.roll("Spy", 7, 15)
    assert f"{total} ({total}; {edge} from circumstance, rolled 7 and 15)" in game.log()[-1]


def test_c3_a_roll_is_logged_with_its_dice_its_modifiers_and_its_cause():
    game = Game(pursuers={"name": "Wren", "abilities": {"dex": 18}, "exhaustion": 1})
    game.hold_back("Spy", "Wren")
    game.roll("Wren", 13)
    assert game.log()[-1] == (
        "Wren rolls Dexterity (Athletics) for the contest: 15 (13 + 4 Dex − 2 exhaustion)"
    )


def test_c4_dexterity_athletics_swaps_strength_for_dexterity():
    ilsa = {"name": "Ilsa", "abilities": {"str": 16, "dex": 12}, "skills": {"athletics": 5}}
    game = Game(pursuers=ilsa)
    game.hold_back("Spy", "Ilsa")
    game.roll("Ilsa", 10)
    assert game.log()[-1].endswith("13 (10 + 1 Dex + 2 Athletics)")


@pytest.mark.parametrize(
    ("sheet", "passive"),
    [
        ({"abilities": {"wis": 15}}, 12),
        ({"abilities": {"wis": 15}, "skills": {"perception": 5}}, 15),
        ({"skills": {"perception": 5}, "passive_perception": 20}, 20),
    ],
)
def test_c4_passive_perception(sheet, passive):
    assert Game(pursuers={"name": "Wren"} | sheet)["Wren"].figures.passive_perception == passive


@pytest.mark.parametrize(
    ("edition", "level", "speed", "check", "save", "passive"),
    [
        ("2024", 1, 25, "−2 exhaustion", "−2 exhaustion", 10),
        ("2024", 4, 10, "−8 exhaustion", "−8 exhaustion", 10),
        ("2014", 1, 30, "+0, disadvantage (exhaustion)", "+0", 5),
        ("2014", 2, 15, "+0, disadvantage (exhaustion)", "+0", 5),
        ("2014", 3, 15, "+0, disadvantage (exhaustion)", "+0, disadvantage (exhaustion)", 5),
    ],
)
def test_c5_exhaustion_by_edition(edition, level, speed, check, save, passive):
    game = Game({"name": "Spy", "exhaustion": level}, edition=edition)
    assert (game["Spy"].figures.speed, game["Spy"].figures.passive_perception) == (speed, passive)
    game.send("adjust_group", group=game.group_id("Spy"), dashes={"quarry": 0})
    game.choose("Spy", "dash")
    assert game.prompt("Spy").detail == f"d20 {save}. Needs 10"
    game.roll("Spy", *[20] * len(game.prompt("Spy").dice))
    game.hold_back("Wren")
    assert game.prompt("Spy").detail == f"d20 {check}"


def test_c5_the_tireless_never_roll():
    game = Game({"name": "Spy", "tireless": True})
    game.send("adjust_group", group=game.group_id("Spy"), dashes={"quarry": 0})
    game.choose("Spy", "dash")
    assert game.waiting == ["action: Wren"]


@pytest.mark.parametrize("rules", ["gap", "footrace", "classic"])
def test_c5_at_five_levels_a_quarry_collapses_and_a_pursuer_is_out(rules):
    game = Game(["Spy", "Thief"], ["Wren", "Brom"], rules=rules)
    game.edit("Thief", exhaustion=5)
    game.edit("Brom", exhaustion=5)
    assert game.fate("Thief") == ("caught", "collapsed from exhaustion")
    assert game.fate("Brom") == ("out", "collapsed from exhaustion")
    assert game.view().status == "running"


def test_c6_speed_is_flat_changes_then_scaling_then_exhaustion():
    game = Game({"name": "Spy", "exhaustion": 1})
    game.apply("Spy", {"type": "speed", "scale": "double"}, {"type": "speed", "feet": 10})
    assert game["Spy"].figures.speed == (30 + 10) * 2 - 5


def test_c6_the_gm_picks_the_speed_in_use():
    game = Game({"name": "Spy", "speeds": {"fly": 80}})
    game.edit("Spy", gait="fly")
    game.choose("Spy", "dash")
    assert game.gap == 70
    with refused("illegal", "Spy has no swim speed"):
        game.edit("Spy", gait="swim")


def test_c6_speed_stops_at_0_where_nobody_can_dash():
    game = Game({"name": "Spy", "speed": 10, "exhaustion": 3})
    assert game["Spy"].figures.speed == 0
    assert game.option("Spy", "dash").reason == "Speed 0: cannot Dash"
    with refused("illegal", "Speed 0: cannot Dash"):
        game.choose("Spy", "dash")


def test_c11_circumstance_bears_on_the_quarrys_checks_alone():
    game = Game()
    game.send("adjust", quarry_edge="disadvantage")
    game.send("adjust_group", group=game.group_id("Spy"), dashes={"quarry": 0})
    game.choose("Spy", "dash")
    assert game.prompt("Spy").dice == (20,)
    game.roll("Spy", 15)
    game.hold_back("Wren")
    assert (game.prompt("Spy").dice, game.prompt("Wren").dice) == ((20, 20), (20,))


def test_c11_the_gm_gives_an_edge_on_one_roll():
    game = Game()
    game.apply("Wren", {"type": "edge", "on": "any", "edge": "advantage", "once": True})
    game.hold_back("Spy", "Wren")
    game.contest(Spy=10, Wren=(3, 10))
    game.hold_back("Spy", "Wren")
    assert game.prompt("Wren").dice == (20,)


def test_c12_a_quarry_that_stops_is_caught_and_the_rest_run_on():
    game = Game(["Spy", "Thief"])
    game.act("Thief", "stop")
    assert game.fate("Thief") == ("caught", "stopped running")
    assert game.waiting == ["action: Spy"]


def test_c12_when_the_pursuers_stop_the_quarry_has_escaped():
    game = Game(pursuers=["Wren", "Brom"])
    game.send("stop", side="pursuers")
    assert game.fate("Spy") == ("escaped", "no pursuer left")
    assert game.view().ending.headline == "Spy escapes"


def test_c12_those_who_fell_behind_arrive_long_after():
    game = Game(gap=150)
    game.choose("Spy", "dash")
    game.hold_back("Wren")
    game.tie()
    assert [fate.arrives_late for fate in game.view().ending.fates] == [False, True]


@pytest.mark.parametrize("rules", ["gap", "footrace", "classic"])
def test_c13_joining_and_leaving_do_not_disturb_whose_turn_it_is(rules):
    game = Game(["Spy", "Thief"], rules=rules)
    if rules == "gap":
        game.lead("Thief")
    else:
        game.choose("Spy", "dash")
    prompt = game.prompt_id("Thief")
    game.send("add", side="pursuers", sheets=[{"name": "Hound", "initiative": 25}])
    game.send("remove", creature=game.id("Spy"))
    assert list(game.view().prompts) == [prompt]
    assert game["Hound"].position == game["Wren"].position


def test_c13_removing_the_one_whose_turn_it_is_passes_the_turn_once():
    game = Game(["Spy", "Thief", "Fence"], rules="footrace")
    gone = game.id("Spy")
    game.send("remove", creature=gone)
    assert game.waiting == ["action: Thief"]
    with refused("illegal", "no such creature"):
        game.send("edit", creature=gone, speed=5)


def test_c14_the_ending_is_ready_to_carry_into_combat():
    game = Game({"name": "Spy", "exhaustion": 1, "hp": 20}, ["Wren", "Brom"])
    game.edit("Spy", exhaustion=3)
    game.apply("Spy", {"type": "damage", "dice": "6"}, {"type": "hamper"})
    game.act("Brom", "stop")
    game.act("Spy", "stop")
    assert game.view().ending.text.splitlines() == [
        "Spy is caught. The chase lasted 1 round.",
        "Spy: Caught in round 1: stopped running. 30 ft from the pursuers. "
        "Exhaustion 3 (2 from the chase). Took 6 damage, 14 hp left. Affected by GM's ruling.",
        "Wren: Still standing. 30 ft from the quarry.",
        "Brom: Out in round 1: stopped running.",
    ]
