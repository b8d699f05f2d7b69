"""K1 to K4: the chase that most 5e tables know."""

import pytest

from tests.support.game import Game


def classic(quarry="Spy", pursuers="Wren", **more):
    return Game(quarry, pursuers, rules="classic", **more)


def test_k1_there_are_no_opportunity_attacks_contests_or_stamina_saves():
    hardy = {"abilities": {"con": 18}, "attacks": [{"name": "Sword"}]}
    game = classic({"name": "Spy", "speed": 35} | hardy, {"name": "Wren"} | hardy, gap=5)
    for _ in range(6):
        game.choose("Spy", "dash")
        game.choose("Wren", "dash")
    assert (game.round, game.gap, game.waiting) == (7, 65, ["action: Spy"])


@pytest.mark.parametrize(("con", "free"), [(10, 3), (15, 5), (3, 1)])
def test_k2_free_dashes_are_3_plus_the_constitution_modifier_and_at_least_1(con, free):
    game = classic({"name": "Spy", "abilities": {"con": con}})
    for _ in range(free):
        game.choose("Spy", "dash")
        game.hold_back("Wren")
    game.choose("Spy", "dash")
    assert game.waiting == ["roll: Spy"]


@pytest.mark.parametrize(("edition", "test", "exhaustion"), [(2014, "check", 1), (2024, "save", 0)])
def test_k2_a_later_dash_needs_a_check_or_a_save_by_edition(edition, test, exhaustion):
    game = classic({"name": "Spy", "saves": {"con": 5}}, edition=edition)
    game.edit("Spy", dashes=0)
    game.choose("Spy", "dash")
    assert game.prompt("Spy").text == f"Spy: Constitution {test} for an extra Dash"
    game.roll("Spy", 9)
    assert game["Spy"].exhaustion == exhaustion


@pytest.mark.parametrize(("coin", "position"), [(2, 10), (1, 0)])
def test_k3_at_even_chances_the_next_creature_meets_an_event_of_its_own(coin, position):
    ride = {"label": "Hop on", "success": [{"type": "ground", "feet": 10}]}
    events = {"name": "Test", "cards": [{"title": "Cart", "approaches": [ride]}]}
    game = classic(pursuers=["Wren", "Brom"], events=events)
    game.dice.will_show(coin, sides=2)
    game.hold_back("Spy")
    assert (game["Wren"].position, game["Brom"].position) == (position, 0)


def test_k4_the_quarry_may_try_stealth_at_the_end_of_each_round():
    game = classic(cover="always")
    game.hold_back("Spy", "Wren")
    game.roll("Spy", 10)
    game.hold_back("Spy", "Wren")
    game.roll("Spy", 11)
    assert game.fate("Spy") == ("escaped", "slipped away unseen")
