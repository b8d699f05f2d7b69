"""What the table reads: every line says who, on whom, and to what effect."""

import pytest

from tests.support.game import Game

BREATH = {"name": "Breath", "range": 60, "save": "dex", "dc": 12, "damage": "4"}
SWAY = {"type": "edge", "on": "contest", "edge": "disadvantage", "once": True}


def deck_of(*effects):
    approach = {"label": "Duck", "success": effects}
    return {"name": "One", "cards": [{"title": "A gibbet", "text": "", "approaches": [approach]}]}


def test_the_last_of_a_side_to_lead_is_named_though_nobody_was_asked():
    game = Game(pursuers=["Wren", "Brom"])
    game.lead("Wren")
    game.quiet_round()
    assert game.log()[-2:] == ["Round 2", "Brom takes the lead"]


def test_an_area_attack_is_one_line():
    game = Game({"name": "Dragon", "attacks": [BREATH]}, ["Wren", "Brom"])
    game.lead("Wren")
    game.choose("Dragon", "Breath")
    assert [line for line in game.log() if "attacks" in line] == [
        "Dragon attacks Wren and Brom with Breath"
    ]


def test_a_spell_gives_its_range_and_names_its_target():
    game = Game({"name": "Spy", "spells": ["Ray of Frost"]})
    assert "Range 60 ft. Lasts 1 round" in game.option("Spy", "Ray of Frost").detail
    game.choose("Spy", "Ray of Frost")
    assert game.log()[-1] == "Spy casts Ray of Frost on Wren"


def test_a_card_says_how_it_affects_and_is_not_carried_into_combat():
    game = Game(events=deck_of(SWAY, {"type": "lose_sight"}))
    game.hold_back("Spy", "Wren")
    game.contest(Spy=20, Wren=1)
    assert "A gibbet affects Spy: disadvantage on the next contest" in game.log()
    assert game.effects("Spy") == ["A gibbet"]
    game.act("Spy", "stop")
    assert "gibbet" not in game.view().ending.text


def test_k3_with_no_contest_a_cards_edge_bears_on_the_next_event():
    game = Game(rules="classic", events=deck_of(SWAY))
    game.dice.will_show(2, sides=2)
    game.choose("Spy", "dash")
    assert "A gibbet affects Wren: disadvantage on the next event roll" in game.log()


def test_nobody_is_told_how_far_off_a_quarry_hid():
    game = Game({"name": "Spy", "skills": {"stealth": 30}}, cover="always")
    game.quiet_round()
    game.roll("Spy", 10)
    assert game.view().ending.text.splitlines()[-1] == "Wren: Still standing."


def test_after_a_split_plain_sight_says_whose():
    game = Game(["Spy", "Thief"], ["Wren", "Brom"], cover="ask")
    game.send("regroup", creatures=[game.id("Thief"), game.id("Brom")])
    game.hold_back("Spy", "Wren", "Thief", "Brom")
    game.tie()
    game.choose("Thief", "no")
    assert "No cover for Thief: still in plain sight" in game.log()


def test_an_effect_says_whether_it_is_a_bane():
    game = Game()
    for effect in (
        SWAY,
        SWAY | {"on": "attacked"},
        {"type": "speed", "feet": 10},
        {"type": "hold"},
    ):
        game.apply("Spy", effect)
    assert [effect.bane for effect in game["Spy"].effects] == [True, False, False, True]


def test_f1_the_order_of_turns_is_shown():
    game = Game(pursuers=["Wren", {"name": "Brom", "initiative": 12}], rules="footrace")
    assert game.group("Spy").turns == tuple(map(game.id, ("Brom", "Spy", "Wren")))
    assert Game().group("Spy").turns == ()


@pytest.mark.parametrize("along", [[], ["Ghost"], ["Brom"]])
def test_a_split_names_the_quarry_who_are_seen_to_break_away(along):
    game = Game(["Spy", "Thief", "Ghost"], ["Wren", "Brom"])
    game.edit("Ghost", hidden=True)
    game.send("regroup", creatures=[game.id(name) for name in ("Thief", *along)])
    assert "The quarry splits up, with Thief breaking away" in game.log("player")
