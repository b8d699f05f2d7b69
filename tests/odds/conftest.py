import pytest

from tests.odds.studies import EAGER
from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory, redis_server):
    with Server(tmp_path_factory.mktemp("server"), redis_server.url, constants=EAGER) as started:
        yield started
