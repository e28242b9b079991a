import pytest

from benchmarks.rig.processes import Postgres, Server, postgres_binaries
from tests.data import unavailable

DATABASES = ("sqlite", "postgres")


@pytest.fixture(scope="session")
def postgres():
    if not postgres_binaries():
        unavailable("Postgres's initdb was not found; on Debian, apt-get install postgresql")
    cluster = Postgres(durable=False)
    yield cluster
    cluster.close()


@pytest.fixture(params=DATABASES)
def database_url(request, sqlite_url):
    """An empty database of each kind."""
    return request.getfixturevalue("postgres").new_database() if request.param == "postgres" else sqlite_url


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/truetalent.db"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """An API and a worker on SQLite, shared by many tests."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('database')}/truetalent.db") as running:
        yield running


@pytest.fixture(scope="session")
def postgres_server(postgres):
    with Server(postgres.new_database()) as running:
        yield running


@pytest.fixture(params=["server", "postgres_server"], ids=DATABASES)
def each_server(request):
    """The shared server of each database."""
    return request.getfixturevalue(request.param)
