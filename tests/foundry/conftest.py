import pytest

from tests.foundry.hub import Hub, install
from tests.foundry.tabs import Game
from tests.foundry.world import ambush


@pytest.fixture(scope="session")
def module(server):
    return install(server)


@pytest.fixture
def game_of(own, module, server, open_page):
    """`game_of(world)`: the stand-in with the module installed, and a new table to pair it with."""

    def start(world=None, on=server):
        return Game(own(Hub(world or ambush(), module)), on.make_table(), open_page)

    return start


@pytest.fixture
def game(browser, game_of):
    return game_of()
