"""G9 and G10: splitting up, coming together, and teleports."""

import pytest

from tests.support.game import Game, refused


def follow(game, **ways):
    for pursuer, quarry in ways.items():
        game.choose(pursuer, quarry)


def split_in_two(**more):
    game = Game(["Spy", "Thief"], ["Wren", "Brom"], **more)
    game.act("Thief", "split")
    follow(game, Wren="Spy", Brom="Thief")
    return game


def test_g9_each_group_is_its_own_chase_with_its_own_gap_and_ending():
    game = split_in_two(gap=15)
    assert game.waiting == ["action: Spy", "action: Thief"]
    game.choose("Spy", "dash")
    game.hold_back("Thief")
    game.choose("Brom", "dash")
    assert (game.group("Spy").gap, game["Thief"].status) == (30, "caught")
    game.act("Wren", "stop")
    assert game.view().ending.headline == "Thief is caught; Spy escapes"


def test_g9_a_group_that_nobody_follows_escapes():
    game = Game(["Spy", "Thief"], ["Wren", "Brom"])
    game.act("Thief", "split")
    follow(game, Wren="Thief", Brom="Thief")
    assert game.fate("Spy") == ("escaped", "nobody followed")
    assert len(game.view().groups) == 1


def test_g9_groups_inherit_the_gap_the_round_spent_dashes_and_who_has_led():
    game = Game(["Spy", "Thief", "Fence"], ["Wren", "Brom", "Ilsa"])
    game.lead("Spy", "Wren")
    game.choose("Spy", "dash")
    game.hold_back("Wren")
    game.tie()
    game.act("Spy", "split", "Thief")
    follow(game, Wren="Spy and Thief", Brom="Spy and Thief", Ilsa="Fence")
    for name in ("Spy", "Fence"):
        assert (game.group(name).gap, game.group(name).dashes) == (45, {"quarry": 2, "pursuers": 3})
    assert game.round == 2
    assert game.group("Spy").leads == {"quarry": game.id("Thief"), "pursuers": game.id("Brom")}


def test_g9_groups_start_the_next_round_together():
    game = split_in_two()
    game.hold_back("Spy", "Wren")
    game.contest(Spy=10, Wren=10)
    assert (game.round, game.waiting) == (1, ["action: Thief"])
    game.quiet_round("Thief", "Brom")
    assert (game.round, game.waiting) == (2, ["action: Spy", "action: Thief"])


def test_g9_a_group_can_split_again():
    game = Game(["Spy", "Thief", "Fence"], ["Wren", "Brom", "Ilsa"])
    game.act("Spy", "split")
    follow(game, Wren="Spy", Brom="Thief and Fence", Ilsa="Thief and Fence")
    game.act("Fence", "split")
    follow(game, Brom="Thief", Ilsa="Fence")
    assert len(game.view().groups) == 3


def test_g9_it_is_too_late_to_split_once_the_quarry_has_acted():
    game = Game(["Spy", "Thief"])
    game.lead("Spy")
    game.choose("Spy", "dash")
    with refused("illegal", "Only before the quarry acts"):
        game.act("Thief", "split")


def test_g9_the_gm_splits_creatures_off_and_merges_groups():
    game = Game(["Spy", "Thief"], ["Wren", "Brom"])
    game.send("regroup", creatures=[game.id("Thief"), game.id("Brom")])
    game.choose("Thief", "dash")
    game.send("merge", group=game.group_id("Thief"), into=game.group_id("Spy"))
    assert (game.gap, game.group("Spy").dashes["quarry"]) == (30, 2)
    assert game.waiting == ["action: Spy"]


def test_g10_a_teleport_moves_the_gap_by_its_full_distance():
    game = Game(*({"name": name, "spells": ["Misty Step"]} for name in ("Spy", "Wren")), gap=20)
    game.choose("Spy", "Misty Step")
    assert game.gap == 50
    game.hold_back("Spy")
    game.choose("Wren", "Misty Step")
    assert game.gap == 20


def test_g10_those_who_teleport_beyond_long_range_escape_and_the_gap_stays_for_the_rest():
    game = Game([{"name": "Spy", "spells": ["Dimension Door"]}, "Thief", "Fence"])
    game.lead("Spy")
    game.choose("Spy", "Dimension Door", "Thief")
    assert game.fate("Spy") == game.fate("Thief") == ("escaped", "teleported away")
    assert (game["Fence"].status, game.gap) == ("running", 30)


def test_g10_a_pursuers_teleport_can_make_the_catch():
    game = Game(pursuers={"name": "Wren", "spells": ["Dimension Door"]}, gap=140)
    game.hold_back("Spy")
    game.choose("Wren", "Dimension Door")
    assert (game["Spy"].status, game.gap) == ("caught", 0)


@pytest.mark.parametrize("asked", ["Spy", "Thief"])
def test_k4_the_quarry_splits_in_a_classic_chase_too(asked):
    game = Game(["Spy", "Thief"], ["Wren", "Brom"], rules="classic")
    if asked == "Thief":
        game.choose("Spy", "dash")
    game.act(asked, "split")
    follow(game, Wren="Spy", Brom="Thief")
    first = "action: Wren" if asked == "Thief" else "action: Spy"
    assert sorted(game.waiting) == sorted([first, "action: Thief"])
