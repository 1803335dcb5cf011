from contextlib import closing

import pytest
from servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("studio"), "--workers", 2)) as started:
        yield started


@pytest.fixture
def home(server):
    """The studio's address. Any jobs that the test leaves are deleted."""
    yield f"http://127.0.0.1:{server.port}/"
    for job in server.call("GET", "/v1/jobs").json:
        server.call("DELETE", f"/v1/jobs/{job['id']}")
