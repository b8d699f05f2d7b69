"""The examples in docs/developing.md, added to a copy of the source as it says, and played."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from hotfoot.rules.engine import RULESETS

ROOT = Path(__file__).parents[2]
HOW_TO = (ROOT / "docs" / "developing.md").read_text(encoding="utf-8")

PLAY = """
from hotfoot.odds import Study, play_batch
from tests.support.game import Game

game = Game({"name": "Spy", "spells": ["Tailwind"]}, rules="sprint")
game.choose("Spy", "Tailwind")
game.choose("Wren", "dash")
game.roll("Wren", 11)
print(*game.log("spectator"), sep="\\n")
game.send("undo")
print(game.waiting)

study = Study(game.table.episode.chase)
orders = study.orders()
study.record(orders, play_batch(study.subject, orders))
print("runs:", study.tally(None).runs > 0)

game = Game(events="sewers")
game.hold_back("Spy", "Wren")
game.contest(Spy=1, Wren=20)
print(*game.log(), sep="\\n")
"""


def example(heading):
    return re.search(rf"### {heading}\n.*?```\w+\n(.*?)```", HOW_TO, re.DOTALL)[1]


def amend(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_spell_and_a_deck_take_only_data_and_a_ruleset_only_its_name(tmp_path):
    built = shutil.ignore_patterns("static", "__pycache__")
    server = shutil.copytree(ROOT / "server/hotfoot", tmp_path / "hotfoot", ignore=built)
    protocol = tmp_path / "hotfoot_protocol"
    shutil.copytree(ROOT / "protocol/hotfoot_protocol", protocol, ignore=built)

    amend(server / "content/data/spells.toml", "[Fly]", example("A spell") + "[Fly]")
    (server / "content/data/decks/sewers.toml").write_text(example("A deck"), encoding="utf-8")
    (server / "rules/sprint.py").write_text(example("A ruleset"), encoding="utf-8")
    amend(protocol / "terms.py", "RulesName = Literal[", 'RulesName = Literal["sprint", ')
    amend(server / "rules/engine.py", "from .state", "from .sprint import Sprint\nfrom .state")
    amend(server / "rules/engine.py", '"gap": Gap(),', '"gap": Gap(), "sprint": Sprint(),')

    env = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}", "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", PLAY]
    played = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert played.returncode == 0, played.stderr
    assert {
        "Spy moves 50 ft: gap 30 → 80 ft",
        "Wren gains 10 ft (Outflow): gap 15 → 5 ft",
        "Wren rolls a Constitution save for the sprint: 11, a failure",
        "Wren is at exhaustion 1",
        "['roll: Wren']",
        "runs: True",
    } <= set(played.stdout.splitlines()), played.stdout


def test_nothing_outside_the_rules_asks_which_ruleset_it_is():
    names = "|".join(RULESETS)
    asking = re.compile(rf"rules\b[^\n]{{0,3}}(?:[!=]==?|\bin\b) *[(\[{{]?\"(?:{names})\"")
    server = (ROOT / "server/hotfoot").rglob("*.py")
    files = [file for file in server if "rules" not in file.relative_to(ROOT).parts]
    files += (ROOT / "client_js/src").rglob("*.ts*")
    assert [file for file in files if asking.search(file.read_text(encoding="utf-8"))] == []
