"""Steps and prompts are stored under their classes' names and fields, so those must not change."""

import hotfoot.rules.engine  # noqa: F401 (it imports every ruleset)
from hotfoot.rules.agenda import Stored

RELEASED = """
Act side
AskCover runners chosen
AttackRoll who target blow bonus edges close
CallContest who against
Carry fallen
Catch who quarry
Contest
ContestRoll who athletics against
DashNow who bonus
Deed who reply
Divide parts
EndTurn who
FallBehind
Follow who parts
GetAway
Hide
Hit who blow total
KeepFocus who against
LeadAction who bonus_used
Leads
Meet who
NextTurn
OpenTurn who
Opportunity who quarry
OweStrain strain
PickApproach who event
PickLead side
Recover side
Reopen action
Resist who blow damage
Ruling who event stunt
Run who move dash bonus
SettleCall who against
SettleContest
ShakeOff who condition attempt
Stealth who chosen
Strain who constitution against why
Stride who strides cause
Throw who targets blow
TrialRoll who event trial targets stunt
TurnAction who bonus_used
"""


def descendants(base):
    return {kind for child in base.__subclasses__() for kind in {child} | descendants(child)}


def test_every_step_and_prompt_that_a_release_may_have_stored_can_still_be_read():
    kinds = {kind.__struct_config__.tag: kind for kind in descendants(Stored)}
    for line in RELEASED.strip().splitlines():
        tag, *fields = line.split()
        now = kinds[tag].__struct_fields__
        required = now[: len(now) - len(kinds[tag].__struct_defaults__)]
        assert set(required) <= set(fields) <= set(now), tag


def test_a_new_one_is_added_to_the_list():
    listed = {line.split()[0] for line in RELEASED.strip().splitlines()}
    assert {kind.__name__ for kind in descendants(Stored) if not kind.__subclasses__()} == listed
