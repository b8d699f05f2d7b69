"""The ready chases of the first page, and the catalogue that holds them."""

from functools import cache

from hotfoot.rules.engine import RULESETS
from hotfoot.rules.ruleset import Ruleset
from hotfoot_protocol.api import Catalog, ReadyChase, RulesetInfo

from .scenarios import as_scenario
from .shipped import DATA, EDITIONS, deck, deck_names, load, spells
from .typed import within


def _chases() -> dict[str, ReadyChase]:
    """A file is a scenario with a `blurb`. `1-demo.toml` is "demo", and comes first."""
    chases = {}
    for path in sorted((DATA / "chases").glob("*.toml")):
        document = load(path)
        with within(f"chases/{path.name}"):
            chase = ReadyChase(document.pop("blurb", ""), as_scenario(document))
        chases[path.stem.lstrip("0123456789-")] = chase
    return chases


def _described(rules: Ruleset) -> RulesetInfo:
    return RulesetInfo(*(getattr(rules, field) for field in RulesetInfo.__struct_fields__))


@cache
def catalog() -> Catalog:
    return Catalog(
        _chases(),
        {name: deck(name) for name in deck_names()},
        {edition: tuple(spells(edition).values()) for edition in EDITIONS},
        {name: _described(rules) for name, rules in RULESETS.items()},
    )
